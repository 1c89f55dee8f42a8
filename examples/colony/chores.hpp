// The rules of the game: what each use of an object takes, and what it does.
#pragma once

#include <cstdint>
#include <string_view>
#include <wits/core/fields.hpp>

namespace colony {

enum class Load : std::uint8_t { nothing, log, berries, new_axe };

struct Kit {
  Load load = Load::nothing;
  std::uint32_t axe_life = 0;  ///< The trees that it can still fell.
  WITS_FIELDS(load, axe_life)
};

/// The hamlets hold their goods in common.
struct Store {
  std::uint32_t logs = 0;
  std::uint32_t meals = 0;
  std::uint32_t axes = 0;
  std::uint64_t delivered = 0;
  WITS_FIELDS(logs, meals, axes, delivered)
};

/// A slot's tag names one of these.
struct Chore {
  std::string_view tag;
  float seconds = 0;
  /// False, changing nothing, if what it needs is not there.
  bool (*finish)(Kit&, Store&) = [](Kit&, Store&) { return true; };
  float regrow_seconds = 0;  ///< For which the slot is then out of use.
};

inline bool take_one(std::uint32_t& stock) {
  if (stock == 0) return false;
  --stock;
  return true;
}

inline bool trade(Kit& kit, Load from, Load to) {
  if (kit.load != from) return false;
  kit.load = to;
  return true;
}

template <Load Goods, std::uint32_t Store::*Stock, std::uint32_t Worth = 1>
bool deposit(Kit& kit, Store& store) {
  if (!trade(kit, Goods, Load::nothing)) return false;
  store.*Stock += Worth;
  ++store.delivered;
  return true;
}

inline constexpr Chore chores[] = {
    {"sleep", 45},  // Six hours. One who wakes before it is time to rise turns over.
    {"sit", 10},
    {"eat", 5, [](Kit&, Store& store) { return take_one(store.meals); }},
    {"take an axe", 1,
     [](Kit& kit, Store& store) {
       if (!take_one(store.axes)) return false;
       kit.axe_life = 5;
       return true;
     }},
    {"chop", 6,
     [](Kit& kit, Store&) {
       return kit.axe_life > 0 && trade(kit, Load::nothing, Load::log) && take_one(kit.axe_life);
     },
     30},
    {"stack a log", 1, deposit<Load::log, &Store::logs>},
    {"pick", 7, [](Kit& kit, Store&) { return trade(kit, Load::nothing, Load::berries); }, 25},
    {"store berries", 1, deposit<Load::berries, &Store::meals, 2>},
    {"take a log", 1,
     [](Kit& kit, Store& store) {
       return store.logs > 0 && trade(kit, Load::nothing, Load::log) && take_one(store.logs);
     }},
    {"forge", 10, [](Kit& kit, Store&) { return trade(kit, Load::log, Load::new_axe); }},
    {"hang an axe", 1, deposit<Load::new_axe, &Store::axes>},
};

/// Null if there is none.
inline const Chore* find_chore(std::string_view tag) {
  for (const Chore& chore : chores) {
    if (chore.tag == tag) return &chore;
  }
  return nullptr;
}

}  // namespace colony
