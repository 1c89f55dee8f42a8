// Solo: one creature that thinks when told to, with no AISystem. For unit tests and small tools.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <wits/agent/detail/by_action.hpp>
#include <wits/agent/detail/deliver.hpp>
#include <wits/agent/detail/solo_extras.hpp>
#include <wits/agent/detail/think.hpp>
#include <wits/agent/species.hpp>

namespace wits {

/// Each think takes one tick and hands its intents to the world at once. It has no players, a
/// claim that nobody else holds is granted at once, and its own noises and reports go nowhere.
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
      detail::awaken(creature_, detail::position_of(world, slot_.id), clock.now);
      if constexpr (detail::RollsStats<Creature>) {
        const detail::ViewOf<W> view({world, nullptr, detail::default_max_loudness});
        const detail::Ledger blank(std::pmr::get_default_resource());
        detail::roll_stats<Creature>(&creature_, {{clock, seed, &view, &blank}, slot_.id});
      }
    }
  }

  /// The creature.
  Creature& operator*() { return creature_; }
  /// The creature, as in `solo->running<Forage>()`.
  Creature* operator->() { return &creature_; }
  /// Move `now` on to let time pass between thinks.
  Clock& clock() { return clock_; }

  /// Perceives, analyzes, chooses and executes. If the body has died, its action exits instead.
  template <class W, class Watcher = Observer>
  void think(W& world, Watcher&& observer = {}) {
    step({this, 1}, world, observer, [&](Creature& creature, Context& context, const auto& around) {
      detail::SoloExtras* const extras = extras_.get();
      const detail::SpeciesType& type = detail::SpeciesCode<Creature>::type;
      Tick horizons[detail::CellsOf<Creature>::count + 1] = {};
      type.horizons(context.clock(), horizons);
      detail::PreparedSenses room;
      detail::think_once(
          type, &creature, context, around, horizons, room,
          extras != nullptr ? extras->hearing(context) : detail::Hearing{},
          [](const auto& eyes) { return detail::Unsettled{eyes.acuity.interests.bits}; });
      if (extras != nullptr) extras->sounds.clear();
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

  /// Says how a move is going, as `AISystem::answer` does.
  void answer(Ticket ticket, MoveStatus status) { slot_.answer(ticket, status); }

  /// It hears this in its next `think`, however far off or faint it is.
  void hear(const Noise& noise) {
    if (is_idle()) extras_.made().sounds.push_back(noise);
  }

  // In the game's place, as with an AISystem

  /// Says whether the body is in a jump, a ladder or a door: see Context::in_link.
  void set_in_link(bool in_link) {
    detail::Control control = ledger().control(0);
    control.in_link = in_link;
    ledger().set_control(0, control, clock_.now);
  }

  /// Answers a request. False if the ticket is stale.
  bool answer(detail::RequestId ticket, detail::Reply reply) {
    return ledger().requests.answer(0, ticket, reply);
  }

  /// Puts an event in its inbox, to be read in its next think.
  template <class Event>
  detail::Delivery tell(const Event& event) {
    return ledger().inboxes.deliver(0, detail::SpeciesCode<Creature>::type.events,
                                    detail::Event::of(event), detail::Inboxes::default_capacity);
  }
  /// Calls `visit(recipient, event)` for each of this type that its latest think told another.
  template <class Event>
  void for_each_told(auto&& visit) {
    for (const detail::Mail& mail : ledger().mail) {
      if (mail.event.type == detail::type_id<Event>) visit(mail.to, mail.event.as<Event>());
    }
  }

  /// Thinks during the stun, or while it is suspended, only move the clock on.
  template <class W>
  void interrupt(W& world, float stun_seconds = 0) {
    detail::Control control = ledger().control(0);
    control.stunned_until =
        detail::greater(control.stunned_until, clock_.now + clock_.ticks(stun_seconds));
    halt(world, ExitReason::preempted, control);
  }
  /// Exits its action as `dormant`. Until `resume`, thinks only move the clock on.
  template <class W>
  void suspend(W& world) {
    detail::Control control = ledger().control(0);
    control.suspended = true;
    halt(world, ExitReason::dormant, control);
    slot_.set(detail::Slot::asleep);
  }
  /// Ends a `suspend`.
  void resume() {
    detail::Control control = ledger().control(0);
    control.suspended = false;
    ledger().set_control(0, control, clock_.now);
  }

  /// Replaces any order that it has. An empty action only cancels.
  void order(const AnyAction& action, const std::optional<Sighting>& target = {},
             Priority priority = Priority::order) {
    detail::SoloExtras& extras = extras_.made();
    if (!is_idle()) return;
    extras.commands = &detail::node_commands;
    extras.node.queue.remove_if([](const Command& /*old*/) { return true; });
    if (!action) return;
    extras.node.queue.push(
        {.action = action, .priority = priority, .id = ++extras.last_order, .target = target},
        [](const Command& /*dropped*/) {});
  }

  /// Offers a smart object's slot, and returns the id to reserve it by.
  EntityId add_slot(const detail::ObjectSlot& slot) { return ledger().slots.add(slot); }

  /// Reserves something for a rival. False if `limit` others hold it.
  bool reserve(EntityId holder, EntityId what, std::uint32_t limit = 1) {
    return ledger().claims.request(
        {.holder = holder, .target = what, .tenure = detail::Tenure::game, .limit = limit});
  }
  /// Takes something for a rival, even from the creature.
  void seize(EntityId holder, EntityId what) {
    ledger().claims.seize({holder, what, detail::Tenure::game}, [](EntityId /*evicted*/) {});
  }
  /// Ends a claim or a reservation. False if there was none.
  bool release(EntityId holder, EntityId what) { return ledger().claims.release(holder, what); }
  /// Whether `holder`, which may be the creature's body, has claimed or reserved it.
  bool holds_claim(EntityId holder, EntityId what) { return ledger().claims.holds(holder, what); }
  /// Whether fewer than `limit` hold it.
  bool is_free(EntityId what, std::uint32_t limit = 1) {
    return !ledger().claims.is_full(what, limit);
  }

  /// Makes teams hostile to one another, or ends that.
  void set_hostile(Kinds a, Kinds b, bool hostile = true) {
    set_hostile_towards(a, b, hostile);
    set_hostile_towards(b, a, hostile);
  }
  /// As `set_hostile`, in one direction only.
  void set_hostile_towards(Kinds from, Kinds to, bool hostile = true) {
    ledger().hostility.set(from, to, hostile);
  }

 private:
  detail::Ledger& ledger() { return extras_.made().ledger; }

  WITS_DETAIL_INLINE bool is_idle() const {
    return detail::expect(detail::Brain::state(creature_).context == nullptr,
                          "a Solo was made to think, or was ordered, from inside its own think");
  }

  /// It takes no tick.
  template <class W>
  void halt(W& world, ExitReason reason, const detail::Control& control) {
    if (!is_idle()) return;
    Observer nobody;
    ledger().controls.clear(0);
    const detail::ScopeExit over{[&, now = clock_.now] {
      clock_.now = now;
      ledger().set_control(0, control, now);
    }};
    step({this, 1}, world, nobody,
         [&](Creature& creature, Context& context, const auto& /*around*/) {
           detail::SpeciesCode<Creature>::type.halt(&creature, context, reason);
         });
  }

  /// Returns whether it is to think.
  WITS_DETAIL_NOINLINE bool lend_extras(const auto& world, detail::Frame& frame,
                                        detail::ThinkState& think) {
    detail::SoloExtras& extras = extras_.made();
    extras.ledger.mail.clear();
    extras.ledger.sweep(clock_.now, [&](EntityId id) { return detail::is_living_body(world, id); });
    frame.ledger = &extras.ledger;
    frame.commands = extras.commands;
    think.turn_to_node(extras.commands != nullptr ? &extras.node : nullptr);
    think.guarded = true;
    if (extras.ledger.control(0).stops_thinking(clock_.now)) return false;
    think.waking = (slot_.flags & detail::Slot::asleep) != 0;
    slot_.unset(detail::Slot::asleep);
    return true;
  }

  WITS_DETAIL_INLINE static void bind(Creature& creature, Context& context) {
    detail::core_of(detail::Brain::board(creature))
        .redate_news(detail::bind(creature, context), context.clock().now);
  }

  template <class W, class Watcher>
  static void step(std::span<Solo> all, W& world, Watcher& observer, auto&& work) {
    if constexpr (World<W> && detail::valid_creature<Creature>) {
      const detail::ViewOf<W> view({world, nullptr, detail::default_max_loudness});
      const detail::Ledger blank(std::pmr::get_default_resource());
      detail::Frame frame{{}, 0, &view, &blank};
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
            if (!solo.is_idle()) return;
            const EntityId id = solo.slot_.id;
            const bool alive = detail::alive(world, id);
            body = alive ? detail::body_of(world, id) : detail::Body{solo.creature_.home(), {}};
            frame.clock = solo.clock_;
            frame.seed = solo.seed_;
            think.turn_to(&solo.slot_, &body, 0);
            const bool has_extras = solo.extras_.get() != nullptr;
            const bool thinks = !has_extras || solo.lend_extras(world, frame, think);
            if (thinks && alive) [[likely]] {
              work(solo.creature_, context, view.neighbours);
            } else if (thinks) {
              detail::SpeciesCode<Creature>::type.halt(&solo.creature_, context, ExitReason::died);
            }
            think.unbind();
            if (has_extras) [[unlikely]] {
              frame.ledger = &blank;
              think.turn_to_node(nullptr);
              think.waking = think.guarded = false;
            }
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
      const auto enter = letter.type->enter;
      if (enter != nullptr ? enter(ledger(), {0, slot_.id, clock_.now - 1, 1}, letter)
                           : !letter.is<Noise>() && !detail::is_for_tree(letter)) {
        detail::deliver_letter(world, slot_.id, letter);
      }
    });
    writer.outbox.clear();
    writer.chunk = nullptr;
  }

  Creature creature_;
  detail::Slot slot_;
  Clock clock_;
  std::uint64_t seed_;
  detail::Lazy<detail::SoloExtras> extras_;
};

}  // namespace wits
