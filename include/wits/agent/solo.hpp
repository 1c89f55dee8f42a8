// Solo: one creature that thinks when told to, with no AISystem. For unit tests and small tools.
#pragma once

#include <cstdint>
#include <span>
#include <wits/agent/detail/by_action.hpp>
#include <wits/agent/detail/deliver.hpp>
#include <wits/agent/detail/think.hpp>
#include <wits/agent/species.hpp>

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
    step({this, 1}, world, observer, [](Creature& creature, Context& context, const auto& around) {
      const detail::SpeciesType& type = detail::SpeciesCode<Creature>::type;
      Tick horizons[detail::max_keys];
      type.horizons(context.clock(), horizons);
      detail::PreparedSenses room;
      detail::think_once(type, &creature, context, around, horizons, room, {},
                         [](const auto& eyes) { eyes.search(eyes.acuity.interests.bits); });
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
         [](Creature& creature, Context& context, const auto& /*around*/)
             WITS_DETAIL_INLINE_LAMBDA {
               bind(creature, context);
               detail::decide(creature, context);
             });
  }

  /// Calls `use(context)` in place of a think, to try an action or an ActionModule by hand.
  template <class W>
  void with_context(W& world, auto&& use) {
    Observer nobody;
    step({this, 1}, world, nobody,
         [&](Creature& creature, Context& context, const auto& /*around*/) {
           bind(creature, context);
           use(context);
         });
  }

  void answer(Ticket ticket, MoveStatus status) { slot_.answer(ticket, status); }

 private:
  WITS_DETAIL_INLINE static void bind(Creature& creature, Context& context) {
    detail::core_of(detail::Brain::board(creature))
        .redate_news(detail::bind(creature, context), context.clock().now);
  }

  template <class W, class Watcher>
  static void step(std::span<Solo> all, W& world, Watcher& observer, auto&& work) {
    if constexpr (World<W> && detail::valid_creature<Creature>) {
      const detail::ViewOf<W> view({world, nullptr, detail::default_max_loudness});
      const detail::Ledger blank(std::pmr::get_default_resource());
      detail::Frame frame{{}, 0, &view};
      detail::Body body;
      detail::Outbox outbox(std::pmr::get_default_resource());
      detail::LetterWriter writer{outbox};
      Context context({&frame, nullptr, &body, &writer, detail::observer_ref<Creature>(observer)});
      detail::ThinkState& think = detail::core_of(context);
      const detail::ScopeExit even_if_it_throws{[&] { think.unbind(); }};
      detail::ByAction::for_each(
          all,
          [](const Solo& solo) { return detail::Brain::actions(solo.creature_).state.running; },
          [&](Solo& solo) WITS_DETAIL_INLINE_LAMBDA {
            if (!detail::expect(detail::Brain::state(solo.creature_).context == nullptr,
                                "a Solo was made to think from inside its own think")) {
              return;
            }
            const EntityId id = solo.slot_.id;
            const bool alive = detail::alive(world, id);
            body = alive ? detail::body_of(world, id) : detail::Body{solo.creature_.home(), {}};
            frame.clock = solo.clock_;
            frame.seed = solo.seed_;
            frame.ledger = solo.ledger_.empty() ? &blank : solo.ledger_.data();
            think.turn_to(&solo.slot_, &body, 0);
            alive ? work(solo.creature_, context, view.neighbours)
                  : detail::SpeciesCode<Creature>::type.halt(&solo.creature_, context,
                                                             ExitReason::died);
            think.unbind();
            ++solo.clock_.now;
            detail::deliver_slot(world, solo.slot_);
            if (writer.chunk != nullptr) [[unlikely]]
              solo.deliver(world, writer);
          });
    }
  }

  template <class W>
  WITS_DETAIL_NOINLINE void deliver(W& world, detail::LetterWriter& writer) {
    writer.outbox.for_each(0, [&](const detail::Letter& letter, std::uint32_t /*address*/) {
      if (!detail::is_message(letter)) return detail::deliver_letter(world, slot_.id, letter);
      ledger_.resize(1);
      ledger_[0].take(letter, 1);
    });
    writer.outbox.clear();
    writer.chunk = nullptr;
  }

  Creature creature_;
  detail::Slot slot_;
  Clock clock_;
  std::uint64_t seed_;
  detail::Array<detail::Ledger> ledger_;  // Empty until it has something to keep.
};

}  // namespace wits
