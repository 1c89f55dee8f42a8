// The slots of smart objects, and designers' spots. Whether one is taken is for Claims to say.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/action/detail/place_ids.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/core/inline_vector.hpp>
#include <wits/core/name.hpp>
#include <wits/core/result.hpp>
#include <wits/core/vec.hpp>
#include <wits/world/detail/body.hpp>

namespace wits::detail {

/// Known to users as places::Slot.
struct ObjectSlot {
  EntityId object{};  ///< The body that offers it, if any. The slot goes when the body does.
  Point place{};
  Vec3 facing{};  ///< Zero for any.
  InlineVector<Name, 4> tags{};
  float use_seconds = 0;  ///< At zero, the engine is asked: see places::Use.
  /// How long the engine may take over a use, as over a night in a bed. Only a watchdog heeds it.
  float longest_seconds = 0;

  bool has_tag(const Name& wanted) const {
    bool found = false;
    for (const Name& tag : tags) found = found || tag == wanted;
    return found;
  }

  WITS_FIELDS(object, place, facing, tags, use_seconds, longest_seconds)
};

/// Known to users as places::SlotState.
enum class SlotState : std::uint8_t { free, claimed, occupied, disabled };

/// Nothing here depends on the order in which an index finds things, which a load changes.
class ObjectSlots {
 public:
  struct Entry {
    EntityId id;
    bool enabled = true;
    ObjectSlot slot;
    WITS_FIELDS(id, enabled, slot)
  };

  explicit ObjectSlots(Memory* memory) : all_(memory), by_id_(memory), by_cell_(memory) {}

  bool empty() const { return all_.empty(); }
  const Array<Entry>& all() const { return all_; }

  const Entry* find(EntityId id) const {
    const std::uint32_t at = position(id);
    return at != none ? &all_[at] : nullptr;
  }

  /// Null unless it is enabled, and any object that it has `is_alive`.
  const ObjectSlot* usable(EntityId id, auto&& is_alive) const {
    const Entry* const one = find(id);
    return one != nullptr && one->enabled && (!one->slot.object || is_alive(one->slot.object))
               ? &one->slot
               : nullptr;
  }

  /// Calls `visit(entry)` on at least those within `radius`, in no order that may be relied on.
  void for_each_near(Point centre, float radius, auto&& visit) const {
    const float side = 2 * radius / cell_metres + 2;
    // Looking up a cell costs about as much as passing several slots.
    if (!(8 * side * side < static_cast<float>(all_.size()))) {
      for (const Entry& one : all_) visit(one);
      return;
    }
    for (std::int32_t y = column(centre.y - radius); y <= column(centre.y + radius); ++y) {
      for (std::int32_t x = column(centre.x - radius); x <= column(centre.x + radius); ++x) {
        by_cell_.find(cell(x, y), [&](std::uint32_t i) {
          if (CellOf{all_}(i) == cell(x, y)) visit(all_[i]);
          return false;
        });
      }
    }
  }

  /// Nobody, after misuse.
  EntityId add(const ObjectSlot& slot) {
    if (!expect(is_sound(slot), unsound)) return {};
    all_.push_back({EntityId(slot_ids | ++added_), true, slot});
    index(last());
    return all_.back().id;
  }

  /// Takes a copy of another system's slot, id and all, unless it has it already.
  void borrow(const ObjectSlots& from, EntityId id) {
    const Entry* const one = from.find(id);
    if (one == nullptr || find(id) != nullptr) return;
    all_.push_back(*one);
    added_ = from.added_;
    index(last());
  }

  bool enable(EntityId id, bool on) {
    const std::uint32_t at = position(id);
    if (at != none) all_[at].enabled = on;
    return at != none;
  }

  bool remove(EntityId id) {
    const std::uint32_t at = position(id);
    if (at == none) return false;
    unindex(at);
    if (at != last()) {
      unindex(last());
      all_[at] = all_.back();
      index(at);
    }
    all_.pop_back();
    return true;
  }

  /// Removes those whose objects have gone. It looks at no more than 256 on a tick.
  void tidy(std::uint32_t now, auto&& is_alive) {
    const std::size_t period = all_.size() / 256 + 1;
    for (std::size_t at = now % period; at < all_.size();) {
      if (all_[at].slot.object && !is_alive(all_[at].slot.object))
        remove(all_[at].id);
      else
        at += period;
    }
  }

  WITS_FIELDS(all_, added_)
  Result<> after_load() {
    by_id_.clear();
    by_cell_.clear();
    for (std::uint32_t i = 0; i < all_.size(); ++i) {
      const EntityId id = all_[i].id;
      if (!is_slot_id(id) || id.value() > (slot_ids | added_) || position(id) != none)
        return Error{"a slot's id is out of range, or is another's"};
      if (!is_sound(all_[i].slot)) return Error{unsound};
      index(i);
    }
    return {};
  }

 private:
  static constexpr float cell_metres = 8;
  static constexpr const char* unsound =
      "a slot needs a place in the world, a finite facing, and a use_seconds and longest_seconds "
      "of 0 or more";

  static bool is_sound(const ObjectSlot& slot) {
    return in_world(slot.place) && in_world(slot.facing) && finite(slot.use_seconds) &&
           slot.use_seconds >= 0 && slot.longest_seconds >= 0;
  }
  static std::int32_t column(float metres) { return floor_to_int(metres / cell_metres); }
  static std::uint64_t cell(std::int32_t x, std::int32_t y) {
    return std::uint64_t{static_cast<std::uint32_t>(x)} << 32U | static_cast<std::uint32_t>(y);
  }

  struct IdOf {
    const Array<Entry>& all;
    std::uint64_t operator()(std::uint32_t i) const { return all[i].id.value(); }
  };
  struct CellOf {
    const Array<Entry>& all;
    std::uint64_t operator()(std::uint32_t i) const {
      return cell(column(all[i].slot.place.x), column(all[i].slot.place.y));
    }
  };

  std::uint32_t last() const { return static_cast<std::uint32_t>(all_.size() - 1); }
  std::uint32_t position(EntityId id) const {
    return by_id_.find(id.value(), [&](std::uint32_t i) { return all_[i].id == id; });
  }
  void index(std::uint32_t i) {
    by_id_.insert(i, IdOf{all_});
    by_cell_.insert(i, CellOf{all_});
  }
  void unindex(std::uint32_t i) {
    by_id_.erase(i, IdOf{all_});
    by_cell_.erase(i, CellOf{all_});
  }

  Array<Entry> all_;
  std::uint32_t added_ = 0;
  HashIndex by_id_;
  HashIndex by_cell_;
};

}  // namespace wits::detail
