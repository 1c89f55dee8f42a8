// Checks a creature's type against the contract, and finds its optional hooks.
#pragma once

#include <concepts>
#include <type_traits>
#include <wits/agent/choice.hpp>

namespace wits::detail {

template <class C>
concept HasSensesFunction = requires(const C& creature) {
  { creature.senses() } -> std::convertible_to<Senses>;
};
template <class C>
concept HasSensesMember = requires(const C& creature) {
  { creature.senses } -> std::convertible_to<Senses>;
};
/// The first test keeps a data member from the second, where g++ would make it an error.
template <class C>
concept HasFixedSenses = std::is_same_v<decltype(&C::senses), const Senses*> && requires {
  typename std::integral_constant<std::uint32_t, C::senses.interests.bits>;
};

template <class C>
concept HasVeto = requires(const C& creature, const Sighting& sighting) {
  { creature.ignores(sighting, Kinds{}) } -> std::convertible_to<bool>;
};
template <class C>
concept RollsStats = requires(C& creature, Random& random) { creature.roll_stats(random); };

template <class C>
concept TriesToVeto =
    WITS_DETAIL_HAS(C, ignores) || WITS_DETAIL_HAS(C, ignore) || WITS_DETAIL_HAS(C, Ignores) ||
    WITS_DETAIL_HAS(C, should_ignore) || WITS_DETAIL_HAS(C, veto);
template <class C>
concept TriesToRoll = WITS_DETAIL_HAS(C, roll_stats) || WITS_DETAIL_HAS(C, roll_stat) ||
                      WITS_DETAIL_HAS(C, rollStats) || WITS_DETAIL_HAS(C, RollStats);

template <class... E>
EventList<E...> as_event_list(EventList<E...>*);

/// A member called Events that is anything else is the game's own affair.
template <class C>
constexpr auto events_of() {
  if constexpr (requires { as_event_list(static_cast<typename C::Events*>(nullptr)); })
    return typename C::Events{};
  else
    return EventList<>{};
}
template <class C>
using EventsOf = decltype(events_of<C>());

template <class C>
Senses senses_of(const C& creature) {
  if constexpr (HasSensesFunction<C>)
    return creature.senses();
  else
    return creature.senses;
}

template <class... T>
constexpr bool names_differ() {
  constexpr std::uint64_t hashes[] = {name_hash<T>..., 0};
  for (std::size_t i = 1; i < sizeof...(T); ++i) {
    for (std::size_t j = 0; j < i; ++j) {
      if (hashes[i] == hashes[j]) return false;
    }
  }
  return true;
}

template <class Creature>
constexpr bool check_actions(Actions<> /*actions*/) {
  return true;
}

/// Stops at the first fault, so that there is one error.
template <class Creature, class First, class... Rest>
constexpr bool check_actions(Actions<First, Rest...> /*actions*/) {
  if constexpr (!Action<First>)
    return check_action<First, true>(NeedsOf<First>{});
  else if constexpr (!check_needs<Creature, First, BoardOf<Creature>>(NeedsOf<First>{}))
    return false;
  else
    return check_actions<Creature>(Actions<Rest...>{});
}

template <class... K, class... A>
constexpr bool member_names_differ(Tag<Blackboard<K...>> /*keys*/, Actions<A...> /*actions*/) {
  return names_differ<K...>() && names_differ<A...>();
}

template <class... E>
constexpr bool events_fit(EventList<E...> /*events*/) {
  return sizeof...(E) <= Inboxes::most_types && names_differ<E...>() &&
         ((std::is_trivially_copyable_v<E> && sizeof(E) <= Event::max_size) && ...);
}

template <class... K>
constexpr bool all_keys(Tag<Blackboard<K...>> /*keys*/) {
  return (IsKey<K> && ...);
}

/// A key holds no data, so a member that is not static is a mistake too.
template <class... K>
constexpr bool keys_well_spelt(Tag<Blackboard<K...>> /*keys*/) {
  return (std::is_empty_v<K> && ...) && !(requires { K::memory; } || ...) &&
         !(requires { K::memory_time; } || ...);
}

/// False, after one compile error that says what to change, if `Creature` breaks the contract.
template <class Creature>
constexpr bool check_creature() {
  constexpr bool wrong = sizeof(Creature) == 0;
  if constexpr (!IsCreature<Creature>) {
    static_assert(wrong,
                  "wits: a creature must derive publicly from wits::AIPlayer<Itself, Keys<...>, "
                  "Actions<...>>");
  } else if constexpr (!std::is_base_of_v<std::remove_pointer_t<decltype(Brain::named_creature(
                                              std::declval<Creature&>()))>,
                                          Creature>) {
    static_assert(wrong, "wits: the first argument of AIPlayer must be the creature itself");
  } else if constexpr (!all_keys(Tag<BoardOf<Creature>>{})) {
    static_assert(wrong,
                  "wits: everything in a creature's Keys<...> must derive from wits::Key<Value>");
  } else if constexpr (!std::is_copy_constructible_v<Creature>) {
    static_assert(wrong, "wits: a creature and its actions must be copyable, to be snapshotted");
  } else if constexpr (!HasSensesFunction<Creature> && !HasSensesMember<Creature>) {
    static_assert(wrong,
                  "wits: a creature needs a public `static constexpr wits::Senses senses{...};`");
  } else if constexpr (!requires(Creature& creature, const Percepts& seen) {
                         creature.analyze_world(seen);
                       }) {
    static_assert(wrong,
                  "wits: a creature needs a public `void analyze_world(const wits::Percepts&)`");
  } else if constexpr (!requires(const Creature& creature, Choice<Creature>& choice) {
                         creature.choose_action(choice);
                       }) {
    static_assert(wrong,
                  "wits: a creature needs a public `void choose_action(auto& choice) const`");
  } else if constexpr (TriesToVeto<Creature> && !HasVeto<Creature>) {
    static_assert(wrong,
                  "wits: a creature's veto must be public and spelt `bool ignores(const "
                  "wits::Sighting&, wits::Kinds) const`");
  } else if constexpr (TriesToRoll<Creature> && !RollsStats<Creature>) {
    static_assert(wrong,
                  "wits: a creature's hook on spawn must be public and spelt `void "
                  "roll_stats(wits::Random&)`");
  } else if constexpr (!keys_well_spelt(Tag<BoardOf<Creature>>{})) {
    static_assert(wrong, "wits: a key's lifetime is spelt `static constexpr float memory_seconds`");
  } else if constexpr (!member_names_differ(Tag<BoardOf<Creature>>{}, ActionsOf<Creature>{})) {
    static_assert(
        wrong, "wits: two of a creature's keys or actions have one name; give one a `stable_name`");
  } else if constexpr (!events_fit(EventsOf<Creature>{})) {
    static_assert(wrong,
                  "wits: a creature may list 64 Events, with different names, each trivially "
                  "copyable and of at most 64 bytes");
  } else {
    return check_actions<Creature>(ActionsOf<Creature>{});
  }
  return false;
}

template <class C>
inline constexpr bool valid_creature = check_creature<C>();

}  // namespace wits::detail
