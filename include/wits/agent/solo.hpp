// Solo: one creature that thinks when told to, with no AISystem. For unit tests and small tools.
#pragma once

#include <cstdint>
#include <span>
#include <wits/agent/detail/by_action.hpp>
#include <wits/agent/detail/deliver.hpp>
#include <wits/agent/detail/think.hpp>

namespace wits {

/// Each think takes one tick and hands its intents to the world at once. It has no players, every
/// claim is granted, and noises and reports go nowhere.
template <class Creature>
class Solo {
 public:
  /// Spawns `creature` as the brain of `body`.
  template <class W>
  Solo(const W& world, typename W::Handle body, Creature creature = {}, Clock clock = {},
       std::uint64_t seed = 0)
      : creature_(std::move(creature)), clock_(clock), seed_(seed) {
    if constexpr (detail::check_world<W, true>() && detail::valid_creature<Creature>) {
      slot_.id = from_engine<W>(body);
      detail::awaken(creature_, slot_.id, detail::position_of(world, slot_.id), seed, clock.now);
    }
  }

  Creature& operator*() { return creature_; }
  Creature* operator->() { return &creature_; }
  /// Move `now` on to let time pass between thinks.
  Clock& clock() { return clock_; }

  /// Perceives, analyzes, chooses and executes. If the body has died, its action exits instead.
  template <class W, class Watcher = Observer>
  void think(W& world, Watcher&& observer = {}) {
    step({this, 1}, world, observer, [](const auto& think, const auto& neighbours) {
      const auto horizons =
          detail::Inside<detail::BoardOf<Creature>>::horizons(think.context().clock());
      think.perceive_and_analyze(neighbours, horizons, {},
                                 [](const auto& eyes) { eyes.search(eyes.acuity.interests.bits); });
      think.decide();
    });
  }

  /// Only chooses and executes, from the blackboard as it stands: for one that the game fills
  /// itself.
  template <class W, class Watcher = Observer>
  void decide(W& world, Watcher&& observer = {}) {
    decide_all({this, 1}, world, observer);
  }

  /// `decide` for each, at about half the cost, in an order that depends only on their actions.
  template <class W, class Watcher = Observer>
  static void decide_all(std::span<Solo> all, W& world, Watcher&& observer = {}) {
    step(all, world, observer,
         [](const auto& think, const auto& /*neighbours*/)
             WITS_DETAIL_INLINE_LAMBDA { think.decide(); });
  }

  /// Calls `use(context)` in place of a think, to try an action or an ActionModule by hand.
  template <class W>
  void with_context(W& world, auto&& use) {
    Observer nobody;
    step({this, 1}, world, nobody,
         [&](const auto& think, const auto& /*neighbours*/) { use(think.context()); });
  }

  void answer(Ticket ticket, MoveStatus status) { slot_.answer(ticket, status); }

 private:
  template <class W, class Watcher>
  static void step(std::span<Solo> all, W& world, Watcher& observer, auto&& work) {
    if constexpr (World<W> && detail::valid_creature<Creature>) {
      const detail::ViewOf<W> view({world, nullptr, detail::default_max_loudness});
      detail::Frame frame{{}, 0, &view};
      detail::Body body;
      detail::Outbox outbox(std::pmr::get_default_resource());
      detail::LetterWriter writer{outbox};
      Context context({&frame, nullptr, &body, &writer});
      detail::ByAction::for_each(
          all, [](const Solo& solo) -> const Creature& { return solo.creature_; },
          [&](Solo& solo) WITS_DETAIL_INLINE_LAMBDA {
            const EntityId id = solo.slot_.id;
            const bool alive = detail::alive(world, id);
            body = alive ? detail::body_of(world, id) : detail::Body{solo.creature_.home(), {}};
            frame.clock = solo.clock_;
            frame.seed = solo.seed_;
            detail::Inside<Context>::of(context).turn_to(&solo.slot_, &body, 0);
            const detail::Think<Creature, W, Watcher> think(solo.creature_, context, world,
                                                            observer);
            think.start();
            alive ? work(think, view.neighbours) : think.halt(ExitReason::died);
            think.end();
            ++solo.clock_.now;
            detail::deliver_slot(world, solo.slot_);
            if (writer.chunk == nullptr) [[likely]]
              return;
            outbox.for_each(0, [&](const detail::Letter& letter, std::uint32_t /*address*/) {
              if (!detail::is_message(letter)) detail::deliver_letter(world, id, letter);
            });
            outbox.clear();
            writer.chunk = nullptr;
          });
    }
  }

  Creature creature_;
  detail::Slot slot_;
  Clock clock_;
  std::uint64_t seed_;
};

}  // namespace wits
