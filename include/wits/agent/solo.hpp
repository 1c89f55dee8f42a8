// Solo: one creature that thinks when told to, with no AISystem. For unit tests and small tools.
#pragma once

#include <cstdint>
#include <wits/agent/deliver.hpp>
#include <wits/agent/think.hpp>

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
    step(world, observer, [](auto& think, const auto& neighbours) WITS_DETAIL_INLINE_LAMBDA {
      think.perceive_and_analyze(
          neighbours, detail::Inside<detail::BoardOf<Creature>>::horizons(think.context().clock()),
          {}, [](const auto& eyes) WITS_DETAIL_INLINE_LAMBDA {
            eyes.search(eyes.acuity.interests.bits);
          });
      think.decide();
    });
  }

  /// Only chooses and executes, from the blackboard as it stands.
  template <class W, class Watcher = Observer>
  WITS_DETAIL_INLINE void decide(W& world, Watcher&& observer = {}) {
    step(world, observer,
         [](auto& think, const auto& /*neighbours*/) WITS_DETAIL_INLINE_LAMBDA { think.decide(); });
  }

  /// Calls `use(context)` in place of a think, to try an action or an ActionModule by hand.
  template <class W>
  void with_context(W& world, auto&& use) {
    Observer nobody;
    step(world, nobody, [&](auto& think, const auto& /*neighbours*/) WITS_DETAIL_INLINE_LAMBDA {
      use(think.context());
    });
  }

  void answer(Ticket ticket, MoveStatus status) { slot_.answer(ticket, status); }

 private:
  template <class W, class Watcher>
  WITS_DETAIL_INLINE void step(W& world, Watcher& observer, auto&& work) {
    if constexpr (World<W> && detail::valid_creature<Creature>) {
      const detail::ViewOf<W> view({world, nullptr, detail::default_max_loudness});
      const detail::Frame frame{clock_, seed_, &view};
      const bool alive = detail::alive(world, slot_.id);
      const detail::Body body =
          alive ? detail::body_of(world, slot_.id) : detail::Body{creature_.home(), {}};
      detail::LetterWriter writer{outbox_};
      {
        Context context({&frame, &slot_, &body, &writer});
        detail::Think<Creature, W, Watcher> think(creature_, context, world, observer);
        think.start();
        alive ? work(think, view.neighbours) : think.halt(ExitReason::died);
        think.end();
      }
      ++clock_.now;
      detail::deliver_slot(world, slot_);
      if (writer.chunk != nullptr) deliver_letters(world);
    }
  }

  template <class W>
  void deliver_letters(W& world) {
    outbox_.for_each(
        0, [&](const detail::Letter& letter, std::uint32_t /*address*/) WITS_DETAIL_INLINE_LAMBDA {
          if (!detail::is_message(letter)) {
            detail::deliver_letter(world, slot_.id, letter);
          }
        });
    outbox_.clear();
  }

  Creature creature_;
  detail::Slot slot_;
  Clock clock_;
  std::uint64_t seed_;
  detail::Outbox outbox_{std::pmr::get_default_resource()};
};

}  // namespace wits
