// UseObject: finds a slot of a smart object, reserves it, walks there, faces it and uses it.
#pragma once

#include <cstdint>
#include <wits/action/requests.hpp>
#include <wits/actions/timers.hpp>
#include <wits/actions/travel.hpp>
#include <wits/places/query.hpp>

namespace wits {

/// Takes the free slot nearest to it, or to the target of its order, and cannot start without one.
/// One that another creature gets first, or that the engine finds no way to, is passed over for the
/// next, as is, unless it is under orders, one that lies in a danger that it has fled. It fails if
/// none is left, if the slot is taken away, or if the engine refuses the use.
struct UseObject {
  Name tag{};          ///< What the slot must be for, such as "sleep".
  float radius = 50;   ///< How far it looks for a slot, in metres.
  float speed = 1.5F;  ///< In metres a second.
  float reach = 0.4F;  ///< How near counts as at the slot, in metres.

  /// The parts of one use, in order.
  enum class Phase : std::uint8_t {
    finding,    ///< It has no slot.
    reserving,  ///< It has asked for one, and is on its way.
    walking,    ///< The slot is its own.
    facing,     ///< It is there, and turns the slot's way.
    in_use,     ///< For the slot's `use_seconds`, or until the engine answers.
  };

  /// Its slot, and how far the use has got.
  struct State {
    EntityId slot{};               ///< Nobody while it has none.
    Phase phase = Phase::finding;  ///< What it is doing now.
    float seconds = 0;             ///< In this phase.
    RequestId ticket{};            ///< Of its `Request<places::Use>`, once that is sent.
    WITS_FIELDS(slot, phase, seconds, ticket)
  };

  /// A choice asks this in every think, so one that has its slot does not search again.
  bool can_start(const Context& self) const {
    bool has_one = false;
    detail::core_of(self).frame->ledger->claims.for_each_of(
        self.id(), [&](const detail::Claim& own) {
          const places::Slot* const slot = self.find_slot(own.target);
          has_one = has_one || (own.role == role && slot != nullptr && slot->has_tag(tag) &&
                                self.holds_claim(own.target));
        });
    return has_one || nearest_free(self);
  }

  /// An interrupted order has lost its slot, and looks again.
  static void enter(Context& /*self*/, State& state) { state = {}; }

  /// Goes through each Phase.
  Status execute(Context& self, State& state) const {
    // A use may be the end of its object, as when a tree is felled.
    if (self.reply(state.ticket) == Reply::done) return Status::done;
    action_kit::count_up(self, state.seconds);
    const places::Slot* slot = self.find_slot(state.slot);
    if (state.phase == Phase::reserving && self.holds_claim(state.slot))
      begin(state, Phase::walking);
    if (state.phase >= Phase::walking && (slot == nullptr || !self.holds_claim(state.slot)))
      return Status::failed;
    if (state.phase <= Phase::reserving || !slot->has_tag(tag)) {
      if (state.phase == Phase::in_use) action_kit::expect_wait(self, 0);
      state = {nearest_free(self), Phase::reserving};
      slot = self.find_slot(state.slot);
      if (slot == nullptr) return Status::failed;
      self.stop();
    }
    if (state.phase <= Phase::walking) walk(self, state, *slot);
    if (state.phase == Phase::finding) return Status::running;
    if (state.phase == Phase::facing && has_turned(self, state, *slot)) {
      begin(state, Phase::in_use);
      action_kit::expect_wait(self,
                              slot->use_seconds > 0 ? slot->use_seconds : slot->longest_seconds);
    }
    self.reserve(state.slot, {.role = role, .occupies = state.phase == Phase::in_use});
    return state.phase == Phase::in_use ? use(self, state, *slot) : Status::running;
  }

  /// As one step of a Sequence, it ends before the action does.
  static void exit(Context& self, State& state, ExitReason /*reason*/) {
    if (state.slot) self.release(state.slot);
    if (state.ticket != RequestId{}) self.abandon(state.ticket);
    if (state.phase >= Phase::facing) self.clear_aim();
    if (state.phase == Phase::in_use) action_kit::expect_wait(self, 0);
  }

  WITS_FIELDS(tag, radius, speed, reach)

 private:
  static constexpr Name role = "object";

  static void begin(State& state, Phase phase) {
    state.phase = phase;
    state.seconds = 0;
  }

  EntityId nearest_free(const Context& self) const {
    const bool wary = !self.notes().empty() && self.source() != Source::order;
    const places::Results found = places::find_now(
        self, {.generator = places::Generator::slots,
               .around = self.target() != nullptr ? places::Anchor::target : places::Anchor::self,
               .pick = wary ? places::Pick::all : places::Pick::best,
               .radius = radius,
               .tag = tag,
               .tests = {{.measure = places::Measure::free, .min = 1}}});
    for (const places::Place& one : found) {
      if (!wary || !action_kit::leads_into_danger(self, one.position)) return one.id;
    }
    return {};
  }

  /// It sets off before its reservation is confirmed, so as not to hesitate.
  void walk(Context& self, State& state, const places::Slot& slot) const {
    const Status status =
        action_kit::travel(self, slot.place, reach, {.speed = speed, .pathfind = true});
    if (status == Status::running || (status == Status::done && state.phase == Phase::reserving))
      return;
    self.stop();
    if (status == Status::done) return begin(state, Phase::facing);
    self.pass_over({state.slot, slot.place}, 30);
    self.release(state.slot);
    state = {};
  }

  /// An engine that does not turn bodies, or a layer that cannot aim, costs it a second.
  static bool has_turned(Context& self, const State& state, const places::Slot& slot) {
    const Vec3 way = normalized(slot.facing);
    if (way == Vec3{}) return true;
    self.aim(self.position() + way * 10);
    return dot(self.facing(), way) > 0.95F || state.seconds >= 1;
  }

  Status use(Context& self, State& state, const places::Slot& slot) const {
    if (slot.use_seconds > 0)
      return action_kit::run_out(self, slot.use_seconds - state.seconds) ? Status::done
                                                                         : Status::running;
    if (self.reply(state.ticket) == Reply::lost)
      state.ticket = self.request(places::Use{slot.object, state.slot, tag});
    const Reply reply = self.reply(state.ticket);
    return reply == Reply::pending ? Status::running
           : reply == Reply::done  ? Status::done
                                   : Status::failed;
  }
};

}  // namespace wits
