// All the code that is compiled for one species, as a table. It depends on no world or observer.
#pragma once

#include <cstddef>
#include <new>
#include <type_traits>
#include <utility>
#include <wits/agent/detail/contract.hpp>
#include <wits/agent/detail/guest_context.hpp>
#include <wits/agent/detail/mind.hpp>

namespace wits::detail {

inline constexpr std::size_t max_keys = 255;

template <class C>
using CellsOf = std::remove_reference_t<decltype(core_of(std::declval<BoardOf<C>&>()))>;

struct SpeciesType {
  std::size_t size = 0;
  // Null if its bytes are enough.
  void (*copy)(void* to, const void* from) = nullptr;
  void (*destroy)(void* creature) = nullptr;

  const Repertoire* repertoire = nullptr;
  std::span<const TypeId> events{};
  /// Creatures with the same value here are likely to think alike: see ByAction.
  const std::uint8_t& (*activity)(const void* creature) = nullptr;
  Point (*home)(const void* creature) = nullptr;
  const PreparedSenses* fixed_senses = nullptr;  ///< Null if they can change.
  const PreparedSenses& (*own_senses)(const void* creature, PreparedSenses& room,
                                      const Guest&) = nullptr;
  /// Among those of `creatures` that are `used`, who are numbered from `first`. With `own_senses`.
  float (*keenest_hearing)(const void* creatures, const Slot*, std::uint64_t used, const Frame&,
                           std::uint32_t first) = nullptr;
  bool (*ignores)(const void* creature, const Sighting&, Kinds) = nullptr;  ///< Null with no veto.

  void (*horizons)(const Clock&, Tick* earliest) = nullptr;
  /// Binds the creature to the context, and lets its memories fade. Null if perceiving calls none
  /// of its hooks: then `think` does this too, which saves a call.
  void (*begin_think)(void* creature, Context&, const Tick* horizons) = nullptr;
  /// Analyzes, chooses and executes.
  void (*think)(void* creature, Context&, const Tick* horizons, Percepts&) = nullptr;
  /// Binds the creature to the context, and ends its action.
  void (*halt)(void* creature, Context&, ExitReason) = nullptr;

  /// The answer may be put in `room`.
  WITS_DETAIL_INLINE const PreparedSenses& senses(const void* creature, PreparedSenses& room,
                                                  const Guest& guest) const {
    return fixed_senses != nullptr ? *fixed_senses : own_senses(creature, room, guest);
  }
};

template <class C>
bool veto_of(const void* creature, const Sighting& sighting, Kinds kinds) {
  return static_cast<const C*>(creature)->ignores(sighting, kinds);
}

template <class C>
Eyes eyes_of(const void* creature) {
  Eyes eyes{senses_of(*static_cast<const C*>(creature)), {nullptr, creature}};
  if constexpr (HasVeto<C>) eyes.veto.ignores = &veto_of<C>;
  return eyes;
}

/// Lends a creature a context until `ThinkState::unbind`.
template <class C>
WITS_DETAIL_INLINE void attach(C& creature, Context& context) {
  ThinkState& think = core_of(context);
  think.mind = &Brain::state(creature);
  think.creature = &creature;
  think.eyes = &eyes_of<C>;
  think.run = &Brain::actions(creature).state;
  Brain::state(creature).context = &context;
}

/// The same for a think. Returns when it last thought.
template <class C>
WITS_DETAIL_INLINE Tick bind(C& creature, Context& context) {
  const Tick last_think = Brain::state(creature).last_think;
  core_of(context).elapsed = context.clock().now - last_think;
  Brain::state(creature).last_think = context.clock().now;
  attach(creature, context);
  return last_think;
}

template <class C>
WITS_DETAIL_INLINE void begin_think(void* at, Context& context, const Tick* horizons) {
  C& creature = *static_cast<C*>(at);
  const Tick last_think = bind(creature, context);
  core_of(Brain::board(creature)).expire(horizons, last_think + 1);
  core_of(Brain::board(creature)).redate_news(last_think, context.clock().now);
}

/// What a creature with lanes does in place of `decide_first` and `Mind::halt`: see routine/.
template <class C>
struct Director;

/// Retunes and executes the own choice that is running.
template <class C>
WITS_DETAIL_INLINE Status resume(C& creature, const void* tuning, Context& context) {
  if constexpr (StoreOf<C>::lane_count != 0) {
    if (Status status{}; Director<C>::takes_short_cut(creature, tuning, context, status))
      return status;
  }
  return Brain::actions(creature).resume(tuning, Brain::board(creature), context);
}

/// Chooses and executes, on the first layer.
template <class C>
WITS_DETAIL_INLINE void decide_first(C& creature, Context& context) {
  const ThinkState& think = core_of(context);
  if (think.node != nullptr) think.frame->commands->review(mind_of(creature, context));
  typename ChooserOf<C>::Room tuning;
  Choice<C> choice(creature, context, tuning, Brain::actions(creature));
  static_cast<const C&>(creature).choose_action(choice);
  // Most thinks choose what is running, and the arbiter's answer to that is always to retune.
  if (core_of(choice).repeats()) [[likely]] {
    const Status status = detail::resume(creature, tuning.bytes, context);
    if (status != Status::running) [[unlikely]]
      mind_of(creature, context).conclude(status);
  } else {
    mind_of(creature, context).act(core_of(choice).close(), tuning.bytes);
    if constexpr (StoreOf<C>::lane_count <= 1) mind_of(creature, context).report_thought();
  }
}

template <class C>
WITS_DETAIL_INLINE void decide(C& creature, Context& context) {
  if constexpr (StoreOf<C>::lane_count != 0)
    Director<C>::decide(creature, context);
  else
    decide_first(creature, context);
}

/// Starts a creature's life at its body's position.
template <class C>
void awaken(C& creature, Point at, Tick now) {
  core_of(Brain::board(creature)).redate_news(Brain::state(creature).last_think, now + 1);
  Brain::state(creature) = {nullptr, in_world(at) ? at : Point{}, now};
  // A copy of a living creature must not exit what it never entered.
  Brain::actions(creature) = {};
}

template <class C>
void roll_stats(void* at, const Guest& guest) {
  C& creature = *static_cast<C*>(at);
  // No tick has this number.
  Random random(guest.frame.seed, guest.id.value(), std::uint64_t{1} << 32U);
  {
    GuestContext lent(guest);
    attach(creature, lent.context);
    creature.roll_stats(random);
  }
  // What it remembered is news to its first think.
  const Tick now = guest.frame.clock.now;
  if (now != 0) core_of(Brain::board(creature)).redate_news(now - 1, now + 1);
}

template <class C>
inline constexpr PreparedSenses fixed_senses_of = prepared(C::senses);

/// A creature file's species keeps them ready, unless the game has hidden its `senses`.
template <class C>
concept HasPreparedSenses = requires(const C& creature) { prepared_senses(creature, &C::senses); };

/// From inside or outside its think.
template <class C>
WITS_DETAIL_INLINE Senses ask_senses(const C& creature, const Guest& guest) {
  if (!HasSensesFunction<C> || HasPreparedSenses<C> || Brain::state(creature).context != nullptr)
    return senses_of(creature);
  GuestContext lent(guest);
  attach(const_cast<C&>(creature), lent.context);
  return senses_of(creature);
}

template <class C>
const PreparedSenses& own_senses(const void* at, [[maybe_unused]] PreparedSenses& room,
                                 [[maybe_unused]] const Guest& guest) {
  const C& creature = *static_cast<const C*>(at);
  if constexpr (HasPreparedSenses<C>)
    return prepared_senses(creature, &C::senses);
  else
    return room = prepared(ask_senses(creature, guest));
}

template <class C>
float keenest_hearing(const void* creatures, const Slot* slots, std::uint64_t used,
                      const Frame& frame, std::uint32_t first) {
  float keenest = 0;
  for_each_bit(used, [&](unsigned i) WITS_DETAIL_INLINE_LAMBDA {
    const C& creature = static_cast<const C*>(creatures)[i];
    const float hearing = ask_senses(creature, {frame, slots[i].id, first + i}).hearing;
    keenest = greater(keenest, clamp(hearing, 0.0F, 1.0e6F));
  });
  return keenest;
}

/// The commit empties it, whatever the creature makes of what is there.
template <class... E>
WITS_DETAIL_INLINE Inbox open_inbox(Context& context, EventList<E...> /*listed*/) {
  const ThinkState& think = core_of(context);
  const Inbox inbox{think.frame->ledger->inboxes.first(think.sender),
                    {EventList<E...>::ids, sizeof...(E)}};
  if (inbox.first) context.send(InboxReadLetter{});
  return inbox;
}

template <class... K>
WITS_DETAIL_INLINE void forget_vanished([[maybe_unused]] Blackboard<K...>& board,
                                        [[maybe_unused]] const ThinkState& think) {
  [[maybe_unused]] const auto visit = [&]<class One>(Tag<One>) WITS_DETAIL_INLINE_LAMBDA {
    if constexpr (IsSightingKey<One>) {
      const Sighting* const known = board.template get<One>();
      if (known != nullptr && known->time != think.frame->clock.now && think.has_vanished(*known))
        board.template clear<One>();
    }
  };
  (visit(Tag<K>{}), ...);
}

template <class C>
inline constexpr bool has_perception_hooks = HasVeto<C> || !HasFixedSenses<C>;

template <class C>
constexpr SpeciesType make_species_type() {
  static_assert(alignof(C) <= 64, "wits: a creature may be aligned to at most 64 bytes");
  static_assert(CellsOf<C>::count <= max_keys, "wits: a creature can have at most 255 keys");
  SpeciesType type{.size = sizeof(C), .repertoire = &RepertoireOf<BoardOf<C>, StoreOf<C>>::value};
  if constexpr (!std::is_trivially_copyable_v<C>) {
    type.copy = [](void* to, const void* from) { new (to) C(*static_cast<const C*>(from)); };
    type.destroy = [](void* creature) { static_cast<C*>(creature)->~C(); };
  }
  type.events = {EventsOf<C>::ids, sizeof EventsOf<C>::ids / sizeof(TypeId) - 1};
  type.activity = [](const void* creature) -> const std::uint8_t& {
    if constexpr (StoreOf<C>::lane_count != 0)
      return Brain::actions(*static_cast<const C*>(creature)).activity;
    else
      return Brain::actions(*static_cast<const C*>(creature)).state.running;
  };
  type.home = [](const void* creature) {
    return Brain::state(*static_cast<const C*>(creature)).home;
  };
  if constexpr (HasFixedSenses<C>) {
    type.fixed_senses = &fixed_senses_of<C>;
  } else {
    type.own_senses = &own_senses<C>;
    type.keenest_hearing = &keenest_hearing<C>;
  }
  if constexpr (HasVeto<C>) type.ignores = &veto_of<C>;
  type.horizons = &CellsOf<C>::horizons;
  if constexpr (has_perception_hooks<C>) type.begin_think = &begin_think<C>;
  type.think = [](void* at, Context& context, [[maybe_unused]] const Tick* horizons,
                  Percepts& seen) {
    C& creature = *static_cast<C*>(at);
    if constexpr (!has_perception_hooks<C>) begin_think<C>(at, context, horizons);
    [[maybe_unused]] Inbox inbox{};
    if constexpr (!std::is_same_v<EventsOf<C>, EventList<>>)
      core_of(seen).inbox = &(inbox = open_inbox(context, EventsOf<C>{}));
    if (const ObserverRef& observer = core_of(context).observer; observer.code != nullptr)
        [[unlikely]]
      observer.code->perceived(observer.object, context, at, seen);
    creature.analyze_world(static_cast<const Percepts&>(seen));
    forget_vanished(Brain::board(creature), core_of(context));
    decide(creature, context);
  };
  type.halt = [](void* at, Context& context, ExitReason reason) {
    C& creature = *static_cast<C*>(at);
    core_of(Brain::board(creature)).redate_news(bind(creature, context), context.clock().now + 1);
    if constexpr (StoreOf<C>::lane_count != 0)
      Director<C>::halt(creature, context, reason);
    else
      mind_of(creature, context).halt(reason);
  };
  return type;
}

/// A class, so that a game can have it instantiated in one file only: see WITS_DEFINE_SPECIES.
template <class C>
struct SpeciesCode {
  static const SpeciesType type;
};
template <class C>
const SpeciesType SpeciesCode<C>::type = [] {
  if constexpr (valid_creature<C>)
    return make_species_type<C>();
  else
    return SpeciesType{};
}();

}  // namespace wits::detail
