// AIPlayer: the base of every creature. It is the brain; the engine keeps the body.
#pragma once

#include <concepts>
#include <cstdlib>
#include <optional>
#include <string_view>
#include <wits/action/action_module.hpp>
#include <wits/blackboard/blackboard.hpp>

namespace wits {
namespace detail {

struct Brain;

}  // namespace detail

/// Only the specialisation for `Keys<...>` and `Actions<...>` can be used.
template <class Creature, class KeyList, class ActionList>
class AIPlayer {
  static_assert(
      sizeof(KeyList) == 0,
      "wits: a creature derives from AIPlayer<Itself, Keys<...>, Actions<...>>, in that order");
};

/// A creature is a copyable value that derives from `AIPlayer<Itself, Keys<...>, Actions<...>>` and
/// has:
///
///     static constexpr Senses senses{...};        // Or a data member, or `senses() const`.
///     void analyze_world(const Percepts& seen);   // Sightings to blackboard.
///     void choose_action(auto& choice) const;     // Blackboard to action: see Choice.
///
/// It may also have:
///
///     bool ignores(const Sighting&, Kinds) const;  // A veto on perceiving one body.
///     void roll_stats(Random&);                    // Called on spawn.
///     static constexpr float hysteresis_seconds = ...;
///     using Events = wits::Events<...>;            // What it can be told.
///     static constexpr auto routines();            // Its trees and plans: see Routine.
template <class Creature, class... K, class... A>
class AIPlayer<Creature, Keys<K...>, Actions<A...>> {
 public:
  /// For this long after one own choice displaces another, the first cannot displace it in turn.
  /// So a creature on a threshold does not flicker, yet reacts to anything new at once.
  static constexpr float hysteresis_seconds = 0.5F;

  /// Sets a key. It fades after the key's `memory_seconds`.
  template <class Which>
  WITS_DETAIL_INLINE void remember(const typename Which::Value& value) {
    // Between thinks it is dated after the last, so that the next sees it however late that comes.
    if constexpr (check_key<Which>())
      board_.template set<Which>(value, mind_.last_think + Tick{mind_.context == nullptr});
  }
  /// Null leaves the old value to fade.
  template <class Which, std::same_as<typename Which::Value> Value>
  WITS_DETAIL_INLINE void remember(const Value* value) {
    if (value != nullptr) remember<Which>(*value);
  }
  /// `std::nullopt` leaves the old value to fade.
  template <class Which, class Value>
  void remember(const std::optional<Value>& value) {
    if (value) remember<Which>(*value);
  }

  /// The value of a key, or null while it is unset. A sighting is where the body was, not where it
  /// is.
  template <class Which>
  const typename Which::Value* recall() const {
    if constexpr (check_key<Which>()) return board_.template get<Which>();
    return nullptr;
  }

  /// Unsets a key. A running action that needs it then exits as `failed`.
  template <class Which>
  void forget() {
    if constexpr (check_key<Which>()) board_.template clear<Which>();
  }

  /// How long ago a key was set, or `forever` while it is unset. Only during a think.
  template <class Which>
  float age_seconds() const {
    if constexpr (check_key<Which>()) {
      if (recall<Which>() != nullptr)
        return context().clock().seconds_since(board_.template time<Which>());
    }
    return forever;
  }

  /// Whether an action of this type is running, on any layer and whoever asked for it.
  template <class Which>
  bool running() const {
    return module_.any_run(
        [](const detail::RunState& run) { return run.running == wits_position<Which>(); });
  }
  /// Whether it is running as the option of this name.
  template <class Which>
  bool running(std::string_view option) const {
    return module_.any_run([&](const detail::RunState& run) {
      return run.running == wits_position<Which>() &&
             run.option.is(detail::OptionKey::of_name(option));
    });
  }
  /// The name of the running action's type, or empty. With several layers, that of the first which
  /// runs anything.
  std::string_view running_name() const { return module_.leading_name(); }

  /// How an action last ended, whoever asked for it. Nothing if it never has. Give a name to ask
  /// about one option, which can be done only during a think.
  template <class Which>
  std::optional<ExitReason> last_exit(std::string_view option = {}) const {
    const std::optional<detail::Ending> last = wits_last_ending(wits_position<Which>(), option);
    return last ? std::optional(last->reason) : std::nullopt;
  }
  /// The time since `last_exit`, or `forever`. Only during a think.
  template <class Which>
  float seconds_since(std::string_view option = {}) const {
    const std::optional<detail::Ending> last = wits_last_ending(wits_position<Which>(), option);
    return last ? context().clock().seconds_since(last->time) : forever;
  }

  /// All its keys, for code that visits each.
  const Blackboard<K...>& blackboard() const { return board_; }

  /// Where it was spawned, unless set since.
  Point home() const { return mind_.home; }
  /// Moves the place that ReturnHome, WanderSimple and leashes refer to.
  void set_home(Point home) { mind_.home = home; }
  /// In metres. Only during a think.
  float distance_from_home() const { return distance(context().position(), mind_.home); }

  /// Its body, the time and the queries that every creature has. Calling it outside a think is
  /// misuse, and aborts even if the assert hook returns.
  const Context& context() const {
    if (!detail::expect(mind_.context != nullptr,
                        "a creature asked about the world outside its think"))
      std::abort();
    return *mind_.context;
  }

 private:
  friend struct detail::Brain;

  template <class Which>
  static constexpr bool check_key() {
    return detail::require_key<Creature, Which, detail::is_one_of<Which, K...>>();
  }

  // These are prefixed so that they hide no function of the game's from a creature's own code.
  template <class Which>
  static constexpr std::uint8_t wits_position() {
    static_assert(detail::is_one_of<Which, A...>,
                  "wits: this action is not one of the creature's; add it to its Actions<...>");
    return detail::index_of<Which, A...>;
  }

  std::optional<detail::Ending> wits_last_ending(std::uint8_t action,
                                                 std::string_view option) const {
    if (option.empty()) return module_.exits[action].ending();
    return detail::core_of(context()).last_ending(action, detail::OptionKey::of_name(option));
  }

  detail::MindState mind_;
  detail::ActionStore<A...> module_;
  Blackboard<K...> board_;
};

/// The library's way into a creature.
struct detail::Brain {
  template <class C, class K, class A>
  static MindState& state(AIPlayer<C, K, A>& creature) {
    return creature.mind_;
  }
  template <class C, class K, class A>
  static auto& actions(AIPlayer<C, K, A>& creature) {
    return creature.module_;
  }
  template <class C, class K, class A>
  static auto& board(AIPlayer<C, K, A>& creature) {
    return creature.board_;
  }
  template <class C, class K, class A>
  static const MindState& state(const AIPlayer<C, K, A>& creature) {
    return creature.mind_;
  }
  template <class C, class K, class A>
  static const auto& actions(const AIPlayer<C, K, A>& creature) {
    return creature.module_;
  }

  // For decltype only.
  template <class C, class K, class A>
  static A action_list(const AIPlayer<C, K, A>&);
  template <class C, class K, class A>
  static C* named_creature(const AIPlayer<C, K, A>&);
};

namespace detail {

template <class T>
concept IsCreature = requires(const T& creature) { Brain::action_list(creature); };

template <class C>
using ActionsOf = decltype(Brain::action_list(std::declval<C&>()));
template <class C>
using BoardOf = std::remove_reference_t<decltype(Brain::board(std::declval<C&>()))>;
template <class C>
using StoreOf = std::remove_reference_t<decltype(Brain::actions(std::declval<C&>()))>;

}  // namespace detail
}  // namespace wits
