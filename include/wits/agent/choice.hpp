// Choice: what a creature's `choose_action` is given to pick its action with.
#pragma once

#include <new>
#include <string_view>
#include <wits/action/behavior_queue.hpp>
#include <wits/agent/ai_player.hpp>

namespace wits {

/// The first attempt that succeeds is the creature's own choice. Nothing runs until
/// `choose_action` returns.
template <class Creature, class Watcher = Observer>
class Choice {
  using Module = detail::Inside<detail::ModuleOf<Creature>>;

 public:
  /// `rival` is the top of the creature's queue, if it has one.
  Choice(const Creature& creature, const Context& context, Watcher& observer, const Command* rival,
         bool own_choice_runs)
      : creature_(creature),
        context_(context),
        observer_(observer),
        rival_(rival),
        own_choice_runs_(own_choice_runs) {}
  Choice(const Choice&) = delete;
  Choice& operator=(const Choice&) = delete;
  ~Choice() {
    if constexpr (!std::is_trivially_destructible_v<detail::ModuleOf<Creature>>) {
      Module::visit_index(chosen_, [&]<class A>(detail::Tag<A>)
                                       WITS_DETAIL_INLINE_LAMBDA { room_.template as<A>().~A(); });
    }
  }

  /// False if a key that the action needs is unset, if its `can_start` says no, if an order or an
  /// instinct outranks `priority`, or if an earlier attempt succeeded.
  template <class A>
  WITS_DETAIL_INLINE bool attempt(const A& action, Priority priority = Priority::choice) {
    if constexpr (listed<A>()) {
      Candidate candidate{.action = name_of<A>,
                          .priority = priority,
                          .needs = detail::names_of(detail::NeedsOf<A>{})};
      candidate.verdict = judge(action, priority, candidate.unset_key);
      observer_.considered(context_, candidate);
      if (candidate.verdict != Verdict::eligible) return false;
      new (room_.bytes) A(action);
      chosen_ = Module::template index<A>;
    }
    return true;
  }

  /// The last resort, so it may need no key.
  template <class A>
  WITS_DETAIL_INLINE void otherwise(const A& action) {
    static_assert(
        std::is_same_v<detail::NeedsOf<A>, Needs<>>,
        "wits: `otherwise` takes an action that needs no key; use `attempt` for this one");
    attempt(action);
  }

  const Creature& creature() const { return creature_; }

 private:
  friend struct detail::Inside<Choice>;

  template <class UnlistedAction>
  static constexpr bool listed() {
    constexpr bool has = detail::ModuleOf<Creature>::template has_action<UnlistedAction>;
    static_assert(has,
                  "wits: this action is not one of the creature's; add it to its Actions<...>");
    return has;
  }

  template <class A>
  WITS_DETAIL_INLINE Verdict judge(const A& action, Priority priority,
                                   std::string_view& unset_key) const {
    const auto continues = [&] { return own_choice_runs_ && creature_.template running<A>(); };
    return detail::with_needs(
        detail::NeedsOf<A>{}, creature_.blackboard(), nullptr,
        [&](const auto&... values) WITS_DETAIL_INLINE_LAMBDA {
          if (chosen_ != detail::no_action) return Verdict::outranked;
          if (rival_ != nullptr &&
              (priority < rival_->priority || (priority == rival_->priority && !continues()))) {
            return Verdict::outranked;
          }
          return detail::can_start(action, context_, values...) || continues()
                     ? Verdict::eligible
                     : Verdict::cannot_start;
        },
        [&](std::string_view key) WITS_DETAIL_INLINE_LAMBDA {
          unset_key = key;
          return Verdict::key_unset;
        });
  }

  const Creature& creature_;
  const Context& context_;
  Watcher& observer_;
  const Command* rival_;
  bool own_choice_runs_;
  std::uint8_t chosen_ = detail::no_action;
  typename Module::Room room_;
};

template <class Creature, class Watcher>
struct detail::Inside<Choice<Creature, Watcher>> {
  static std::uint8_t chosen(const Choice<Creature, Watcher>& choice) { return choice.chosen_; }
  template <class A>
  static const A& action(const Choice<Creature, Watcher>& choice) {
    return choice.room_.template as<A>();
  }
};

}  // namespace wits
