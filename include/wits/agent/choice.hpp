// Choice: what a creature's `choose_action` is given to pick its action with.
#pragma once

#include <optional>
#include <type_traits>
#include <wits/action/behavior_queue.hpp>
#include <wits/action/terms.hpp>
#include <wits/agent/detail/chooser.hpp>

namespace wits {

/// The first attempt that succeeds is the creature's own choice. Nothing runs until
/// `choose_action` returns. A think always passes a `Choice<Creature>`, whoever is watching.
template <class Creature, class Watcher = Observer>
class Choice {
 public:
  /// For asking a creature by hand. `rival` is the top of its queue, if it has one.
  Choice(const Creature& creature, const Context& context, Watcher& observer, const Command* rival,
         bool own_choice_runs)
      : creature_(creature),
        by_hand_(ByHand{detail::observer_ref(observer),
                        {.rival = rival != nullptr ? std::optional(rival->priority) : std::nullopt,
                         .commanded = !own_choice_runs}}),
        core_(creature.blackboard(), detail::Brain::actions(creature), context, by_hand_->observer,
              by_hand_->queue) {}
  WITS_DETAIL_INLINE Choice(const Creature& creature, const Context& context,
                            const detail::ObserverRef& observer, const detail::QueueView& queue)
      : creature_(creature),
        core_(creature.blackboard(), detail::Brain::actions(creature), context, observer, queue) {}

  /// False if a key that the action needs is unset, if its `can_start` says no, if it has just
  /// failed, if an order or an instinct outranks `priority`, or if an earlier attempt succeeded.
  template <class A>
  WITS_DETAIL_INLINE bool attempt(const A& action, Priority priority = Priority::choice) {
    return attempt(action, detail::no_terms, priority);
  }

  /// Also false during its cooldown.
  template <class A>
  WITS_DETAIL_INLINE bool attempt(const A& action, const choosing::Terms& terms,
                                  Priority priority = Priority::choice) {
    return core_.attempt(action, core_.template next_key<A>(terms), terms, priority);
  }

  /// The last resort, so it may need no key. With nothing below it, it never steps aside.
  template <class A>
  WITS_DETAIL_INLINE void otherwise(const A& action) {
    static_assert(
        std::is_same_v<detail::NeedsOf<A>, Needs<>>,
        "wits: `otherwise` takes an action that needs no key; use `attempt` for this one");
    attempt(action, last_resort);
  }

  const Creature& creature() const { return creature_; }

 private:
  friend struct detail::Facade;
  static constexpr choosing::Terms last_resort{.retry_seconds = 0};

  struct ByHand {
    detail::ObserverRef observer;
    detail::QueueView queue;
  };

  const Creature& creature_;
  std::optional<ByHand> by_hand_;
  detail::ChooserOf<detail::BoardOf<Creature>, detail::StoreOf<Creature>> core_;
};

}  // namespace wits
