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
  using Room = typename detail::ChooserOf<Creature>::Room;

 public:
  /// For asking a creature by hand. `rival` is the top of its queue, if it has one.
  Choice(const Creature& creature, const Context& context, Watcher& observer, const Command* rival,
         bool own_choice_runs)
      : creature_(creature),
        by_hand_(std::in_place, creature, context, detail::observer_ref(observer), rival,
                 own_choice_runs),
        core_(creature.blackboard(), detail::Brain::actions(creature), by_hand_->context,
              by_hand_->room) {}
  /// \private
  WITS_DETAIL_INLINE Choice(const Creature& creature, const Context& context, Room& room,
                            const auto& running)
      : creature_(creature), core_(creature.blackboard(), running, context, room) {}

  /// Makes this action the creature's choice, if it can run. False if a key that the action needs
  /// is unset, if its `can_start` says no, if it has just failed, if an order or an instinct
  /// outranks `priority`, or if an earlier attempt succeeded.
  template <class A>
  WITS_DETAIL_INLINE bool attempt(const A& action, Priority priority = Priority::choice) {
    return attempt(action, detail::no_terms, priority);
  }

  /// Attempts an option with terms. It is also false during the option's cooldown.
  template <class A>
  WITS_DETAIL_INLINE bool attempt(const A& action, const choosing::Terms& terms,
                                  Priority priority = Priority::choice) {
    return core_.attempt(action, core_.next_key(action, terms), terms, priority);
  }

  /// The last resort, so it may need no key. With nothing below it, it never steps aside.
  template <class A>
  WITS_DETAIL_INLINE void otherwise(const A& action) {
    static_assert(
        std::is_same_v<detail::NeedsOf<A>, Needs<>>,
        "wits: `otherwise` takes an action that needs no key; use `attempt` for this one");
    attempt(action, detail::last_resort);
  }

  /// The creature that is choosing.
  const Creature& creature() const { return creature_; }

 private:
  friend struct detail::Facade;

  /// What a think would have set up.
  struct ByHand {
    ByHand(const Creature& creature, const Context& lent, detail::ObserverRef observer,
           const Command* rival, bool own_choice_runs)
        : context(detail::core_of(lent)), run(detail::Brain::actions(creature).state) {
      detail::ThinkState& think = detail::core_of(context);
      think.observer = observer;
      think.run = &run;
      think.queue = {.commanded = !own_choice_runs};
      if (rival != nullptr) think.queue.rival = rival->priority;
      think.guarded = true;
    }

    Context context;
    detail::RunState run;
    Room room;
  };

  const Creature& creature_;
  std::optional<ByHand> by_hand_;
  detail::ChooserOf<Creature> core_;
};

}  // namespace wits
