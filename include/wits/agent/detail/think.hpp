// One creature's think: perceive, analyze, choose, execute.
#pragma once

#include <span>
#include <utility>
#include <wits/agent/detail/contract.hpp>
#include <wits/perception/detail/perceive.hpp>

namespace wits::detail {

template <class C, class W, class Watcher>
class CommandedThink;

template <class C, class W, class Watcher>
class Think {
  using Module = Inside<ModuleOf<C>>;
  using Chosen = Inside<Choice<C, Watcher>>;

 public:
  /// A Think is only references: rare paths take a copy, so that the common one can keep it in
  /// registers.
  WITS_DETAIL_INLINE Think(C& creature, Context& context, const W& world, Watcher& observer)
      : creature_(creature), context_(context), world_(world), observer_(observer) {}

  /// Binds the creature to the context until `end`.
  WITS_DETAIL_INLINE void start() const {
    Roots& roots = Brain::roots(creature_);
    thinking().elapsed = context_.clock().now - roots.last_think;
    thinking().home = &roots.home;
    thinking().timer = &timer();
    roots.last_think = context_.clock().now;
    roots.context = &context_;
  }
  WITS_DETAIL_INLINE void end() const { Brain::roots(creature_).context = nullptr; }

  /// `look(perceiver)` fills the percepts, from a scan or by searching.
  WITS_DETAIL_INLINE void perceive_and_analyze(const Neighbours<W>& neighbours,
                                               const auto& horizons,
                                               std::span<const Sighting> noises,
                                               auto&& look) const {
    const Tick now = Brain::roots(creature_).last_think;
    Inside<BoardOf<C>>::expire(board(), horizons);
    Percepts seen;
    Inside<Percepts>::set_noises(seen, noises);
    const auto veto = [&]([[maybe_unused]] const Sighting& sighting) WITS_DETAIL_INLINE_LAMBDA {
      if constexpr (HasVeto<C>)
        return std::as_const(creature_).ignores(sighting, kinds_of(world_, sighting.id));
      else
        return false;
    };
    look(Perceiver<W, decltype(veto)>{neighbours, context_.id(), *thinking().body,
                                      senses_of(creature_), acuity_of(creature_), now, veto, seen});
    observer_.perceived(context_, std::as_const(creature_), std::as_const(seen));
    creature_.analyze_world(seen);
    BoardOf<C>::for_each_key([&]<class K>(K /*key*/) WITS_DETAIL_INLINE_LAMBDA {
      if constexpr (IsSightingKey<K>) {
        const Sighting* const known = board().template get<K>();
        if (known != nullptr && known->time != now && vanished(*known)) [[unlikely]]
          board().template clear<K>();
      }
    });
  }

  /// Choose and execute, when the creature's own choice is all that its queue would hold.
  WITS_DETAIL_INLINE void decide() const {
    Choice<C, Watcher> choice(creature_, context_, observer_, nullptr, true);
    std::as_const(creature_).choose_action(choice);
    run_choice(choice, true);
    observer_.thought(context_, std::as_const(creature_));
  }

  Context& context() const { return context_; }

  /// Ends the running action from outside: dormancy, death or removal.
  WITS_DETAIL_INLINE void halt(ExitReason reason) const {
    module().stop(context_, reason, observer_);
  }

 private:
  friend class CommandedThink<C, W, Watcher>;

  ThinkState& thinking() const { return Inside<Context>::of(context_); }
  auto& board() const { return Brain::board(creature_); }
  auto& module() const { return Brain::module(creature_); }
  ActionTimer& timer() const { return Module::timer(module()); }

  bool vanished(const Sighting& sighting) const {
    return sighting.id && !alive(world_, sighting.id);
  }

  /// Counts the hold down. Call it once a think.
  WITS_DETAIL_INLINE bool holds() const {
    std::uint16_t& left = timer().held_ticks;
    if (left == 0) [[likely]]
      return false;
    left = static_cast<std::uint16_t>(left - lesser<Tick>(left, thinking().elapsed));
    return left != 0;
  }

  /// Executes the running action as it is. False if none is running or it lacks a key.
  WITS_DETAIL_NOINLINE bool execute_running(Status& status) const { return with_running(&status); }

  /// Whether the running action has all that it needs.
  WITS_DETAIL_INLINE bool needs_met() const { return with_running(nullptr); }

  /// Both of the above, as one piece of code for each action: it executes if given a `status`.
  WITS_DETAIL_INLINE bool with_running(Status* status) const {
    bool met = false;
    Module::visit_index(timer().running, [&]<class A>(Tag<A>) WITS_DETAIL_INLINE_LAMBDA {
      met = try_execute<A>(thinking().target, status);
    });
    return met;
  }

  template <class A>
  WITS_DETAIL_INLINE bool try_execute(const Sighting* target, Status* status) const {
    return with_needs(
        NeedsOf<A>{}, board(), target,
        [&](const auto&... values) WITS_DETAIL_INLINE_LAMBDA {
          if (status != nullptr)
            *status = Module::template execute<A>(module(), context_, observer_, values...);
          return true;
        },
        lacking);
  }
  static bool lacking(std::string_view /*key*/) { return false; }

  /// Runs the own choice, unless the running action holds (if `heed_hold`) or hysteresis keeps it.
  WITS_DETAIL_INLINE void run_choice(const Choice<C, Watcher>& choice,
                                     bool heed_hold = false) const {
    const std::uint8_t wanted = Chosen::chosen(choice);
    const bool held = heed_hold && holds();
    if (wanted == no_action) [[unlikely]] {
      make_way(creature_, context_, world_, observer_, wanted, held);
    }
    Module::visit_index(wanted, [&]<class A>(Tag<A>) WITS_DETAIL_INLINE_LAMBDA {
      const A& action = Chosen::template action<A>(choice);
      if (module().template running<A>()) [[likely]] {
        Module::template current<A>(module()).retune(action);
      } else {
        const Way way = make_way(creature_, context_, world_, observer_, wanted, held);
        if (!way.made) return;
        Module::start(module(), Run<A>{action}, context_, observer_);
        timer().previous = way.displaced;
      }
      Status status{};
      try_execute<A>(nullptr, &status);
    });
  }

  struct Way {
    bool made = false;  ///< False if a hold or hysteresis ran the old action instead.
    std::uint8_t displaced = no_action;  ///< The old action, if it could have gone on.
  };

  WITS_DETAIL_NOINLINE static Way make_way(C& creature, Context& context, const W& world,
                                           Watcher& observer, std::uint8_t wanted, bool held) {
    return Think(creature, context, world, observer).make_way(wanted, held);
  }

  /// Exits the running action for the own choice `wanted`.
  WITS_DETAIL_INLINE Way make_way(std::uint8_t wanted, bool held) const {
    const std::uint8_t was = timer().running;
    const bool able = needs_met();
    const bool flickers = context_.action_seconds() < C::hysteresis_seconds &&
                          wanted == timer().previous && wanted != no_action;
    if (able && (held || flickers)) {
      Module::visit_index(wanted, [&]<class A>(Tag<A>) {
        observer_.considered(context_,
                             Candidate{.action = name_of<A>, .verdict = Verdict::held_off});
      });
      Status status{};
      execute_running(status);
      return {};
    }
    module().stop(context_, able ? ExitReason::preempted : ExitReason::failed, observer_);
    return {true, able ? was : no_action};
  }

  C& creature_;
  Context& context_;
  const W& world_;
  Watcher& observer_;
};

}  // namespace wits::detail
