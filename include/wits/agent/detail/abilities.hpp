// A creature's actions and keys behind a table, for the code that all species share.
#pragma once

#include <cstdint>
#include <string_view>
#include <wits/action/any_action.hpp>
#include <wits/agent/ai_player.hpp>
#include <wits/agent/instinct_rule.hpp>

namespace wits::detail {

/// Whether an action or a key is ready.
struct Eligibility {
  Verdict verdict = Verdict::eligible;
  /// The first sighting that the action would be given, or else the target.
  const Sighting* subject = nullptr;
  std::string_view unset_key{};
};

/// Keys share bits, so a set bit only means that a key may be set. Bit zero is no key's.
constexpr std::uint64_t key_bit(std::uint64_t name_hash) {
  return std::uint64_t{2} << (name_hash % 63);
}

/// Species with the same keys and actions have the same.
struct Repertoire {
  const ActionCode* const* codes;  ///< Ends with null.
  const Gather* gathers;
  std::uint64_t (*key_bits)(const void* board);     ///< Of those that are set.
  Eligibility (*key)(const void* board, KeyId id);  ///< `unknown` if it has none.

  /// The position of an action, or `no_action`.
  std::uint8_t find(TypeId action) const {
    for (std::uint8_t i = 0; codes[i] != nullptr; ++i) {
      if (codes[i]->type->id == action) return i;
    }
    return no_action;
  }
};

template <class... K>
struct KeyCode {
  static std::uint64_t bits([[maybe_unused]] const void* board) {
    return ((get<K>(board) != nullptr ? key_bit(name_hash<K>) : 0) | ... | 0);
  }
  static Eligibility find([[maybe_unused]] const void* board, [[maybe_unused]] KeyId id) {
    Eligibility found{Verdict::unknown};
    static_cast<void>(((id.hash == name_hash<K> &&
                        (id.type == 0 || id.type == type_id<K>)&&(found = judge<K>(board), true)) ||
                       ...));
    if constexpr (((former_name<K> != name_of<K>) || ...)) {
      static_cast<void>(
          ((found.verdict == Verdict::unknown && id.type == 0 &&
            id.hash == hash_text(former_name<K>) && (found = judge<K>(board), true)) ||
           ...));
    }
    return found;
  }

 private:
  template <class One>
  WITS_DETAIL_TRIVIAL static auto get(const void* board) {
    return static_cast<const Blackboard<K...>*>(board)->template get<One>();
  }
  template <class One>
  WITS_DETAIL_TRIVIAL static Eligibility judge(const void* board) {
    if (get<One>(board) == nullptr) return {Verdict::key_unset, nullptr, name_of<One>};
    if constexpr (IsSightingKey<One>) return {.subject = get<One>(board)};
    return {};
  }
};

template <class Board, class Store>
struct RepertoireOf;
template <class... K, class... A>
struct RepertoireOf<Blackboard<K...>, ActionStore<A...>> {
  static constexpr Gather gathers[] = {gatherer<Blackboard<K...>>(NeedsOf<A>{})..., nullptr};
  static constexpr Repertoire value{ActionStore<A...>::codes, gathers, &KeyCode<K...>::bits,
                                    &KeyCode<K...>::find};
};

/// What one creature can do with what it now knows.
struct Abilities {
  const Repertoire& repertoire;
  const void* board;

  /// Fills `values` for one of its actions. Returns the first need that is unset, or `all_met`.
  std::size_t gather(std::uint8_t action, const Sighting* target, const void** values) const {
    return repertoire.gathers[action](board, target, values);
  }

  /// Whether the creature has this action, and the action all that it needs.
  Eligibility can_run(const AnyAction& action, const Sighting* target) const {
    const void* values[max_needs];
    return supply(repertoire.find(core_of(action).id()), target, values);
  }

  /// Whether its `can_start` agrees too.
  Eligibility can_start(const AnyAction& action, const Sighting* target,
                        const Context& self) const {
    const void* values[max_needs];
    const std::uint8_t index = repertoire.find(core_of(action).id());
    Eligibility found = supply(index, target, values);
    if (found.verdict != Verdict::eligible) return found;
    const auto ask = repertoire.codes[index]->can_start;
    if (ask != nullptr && !ask(core_of(action).bytes, self, values))
      found.verdict = Verdict::cannot_start;
    return found;
  }

 private:
  Eligibility supply(std::uint8_t action, const Sighting* target, const void** values) const {
    if (action == no_action) return {Verdict::unknown, target};
    const ActionCode& code = *repertoire.codes[action];
    if (const std::size_t unset = gather(action, target, values); unset != all_met)
      return {Verdict::key_unset, target, code.type->needs[unset]};
    return {.subject = code.first_sighting != max_needs
                           ? static_cast<const Sighting*>(values[code.first_sighting])
                           : target};
  }
};

template <class C>
WITS_DETAIL_INLINE Abilities abilities_of(const C& creature) {
  return {RepertoireOf<BoardOf<C>, StoreOf<C>>::value, &creature.blackboard()};
}

}  // namespace wits::detail
