// A creature's lanes during one think, for the code that all species share.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <wits/agent/detail/mind.hpp>
#include <wits/routine/detail/lanes.hpp>
#include <wits/routine/detail/marks.hpp>

namespace wits::detail {

/// What a species' lanes have in common.
struct LaneCode {
  using Question = bool (*)(const void* action, const Context&, Values);

  unsigned count;
  std::size_t stride;
  const std::uint8_t* layers_of;  ///< For each action.
  const Question* already_done;   ///< Likewise.
};

struct Stage final : LayerRules {
  using Definition = routines::Definition;

  const Mind head;  ///< Runs what the first layer chose or was ordered, which may be a routine.
  const LaneCode& code;
  RoutineCursor& cursor;
  routines::NodeIndex* tips;
  const std::span<const Definition> definitions;
  routines::Marks marks;
  const bool is_from_file;
  bool walking = false;
  /// The Node or Method that an observer is being told was passed over.
  mutable const void* refused = nullptr;

  /// It lends itself to the context for as long as it lasts.
  template <class... A>
  WITS_DETAIL_INLINE Stage(const Mind& mind, const LaneCode& lane_code, RunLanes<A...>& lanes,
                           std::span<const Definition> known, bool from_file)
      : head(mind),
        code(lane_code),
        cursor(lanes),
        tips(lanes.tips),
        definitions(known),
        marks(mind.runner.context),
        is_from_file(from_file),
        states_(reinterpret_cast<std::byte*>(&lanes.lanes[0].state)),
        rooms_(lanes.lanes[0].room.bytes) {
    think().stage = this;
    if constexpr (RunLanes<A...>::lane_count > 1) think().layers = this;
  }
  Stage(const Stage&) = delete;
  Stage& operator=(const Stage&) = delete;
  WITS_DETAIL_INLINE ~Stage() {
    think().stage = nullptr;
    think().layers = nullptr;
  }

  WITS_DETAIL_INLINE Context& context() const { return head.runner.context; }
  WITS_DETAIL_INLINE ThinkState& think() const { return head.think(); }
  WITS_DETAIL_INLINE void* creature() const { return const_cast<void*>(think().creature); }

  WITS_DETAIL_INLINE RunState& state(unsigned lane) const {
    return *reinterpret_cast<RunState*>(states_ + lane * code.stride);
  }
  WITS_DETAIL_INLINE bool is_led(unsigned lane) const { return (cursor.led >> lane & 1U) != 0; }
  void set_led(unsigned lane, bool led) const {
    cursor.led = static_cast<std::uint8_t>((cursor.led & ~(1U << lane)) | unsigned{led} << lane);
  }

  /// Calls `use(runner)` with the context turned to one lane.
  WITS_DETAIL_INLINE auto in_lane(unsigned lane, auto&& use) {
    const Runner runner{head.runner.codes, state(lane), head.runner.exits,
                        rooms_ + lane * code.stride, context()};
    const ScopedValue run(think().run, &runner.state);
    if (lane == think().turn.layer) return use(runner);
    const LayerVisit visit(*this, lane);
    return use(runner);
  }

  /// Calls `use(mind)` for a lane as if it were a lone creature.
  void as_mind(unsigned lane, auto&& use) {
    in_lane(lane, [&](const Runner& runner) {
      const ScopedValue<NodeMind*> node(think().node, nullptr);
      const ScopedValue queue(think().queue, QueueView{});
      use(Mind{runner, head.abilities, head.hysteresis_seconds});
    });
  }

  /// Exits a lane's action, if it has one.
  WITS_DETAIL_NOINLINE void vacate(unsigned lane, ExitReason reason) {
    const bool led = is_led(lane);
    set_led(lane, false);
    if (state(lane).running == no_action) return;
    if (!led) return as_mind(lane, [&](const Mind& mind) { mind.leave(reason); });
    in_lane(lane, [&](const Runner& runner) {
      runner.finish(reason);
      context().stop();
    });
  }
  void vacate_leaves(unsigned layers, ExitReason reason) {
    for (unsigned lane = 0; lane < code.count; ++lane) {
      if ((layers >> lane & 1U) != 0 && is_led(lane)) vacate(lane, reason);
    }
  }

  /// Returns whether any leaf still holds.
  WITS_DETAIL_INLINE bool count_down_leaves() const {
    if (hold_of_leaves(~0U) == 0) return false;
    for (unsigned lane = 0; lane < code.count; ++lane) {
      if (is_led(lane)) state(lane).count_down_hold(think().elapsed);
    }
    return hold_of_leaves(~0U) != 0;
  }

  /// The longest that a leaf on one of these layers still holds for.
  WITS_DETAIL_INLINE std::uint16_t hold_of_leaves(unsigned layers) const {
    std::uint16_t longest = 0;
    for (unsigned left = layers & cursor.led & ((1U << code.count) - 1); left != 0;
         left &= left - 1)
      longest = greater(longest, state(static_cast<unsigned>(std::countr_zero(left))).held_ticks);
    return longest;
  }

  /// The layers that the own choice of `layer` cannot have.
  unsigned taken_before(unsigned layer) const {
    unsigned taken = occupied_by(head.runner.state);
    for (unsigned lane = 0; lane < code.count; ++lane)
      taken |= lane < layer || is_led(lane) ? occupied_by(state(lane)) : 0;
    return taken;
  }

  void make_way(const RunState& run, std::uint8_t action) override {
    // Any other is that of an ActionModule inside an action.
    if (&run != &head.runner.state && &run != &state(think().turn.layer)) return;
    for (unsigned lane = 0; lane < code.count; ++lane) {
      if ((occupied_by(state(lane)) & code.layers_of[action]) != 0)
        vacate(lane, ExitReason::preempted);
    }
  }

  /// Later layers have not yet counted down in this think.
  bool holds_off(std::uint8_t action) const override {
    for (unsigned lane = think().turn.layer + 1U; lane < code.count; ++lane) {
      if (!is_led(lane) && state(lane).held_ticks > think().elapsed &&
          (occupied_by(state(lane)) & code.layers_of[action]) != 0) {
        return true;
      }
    }
    return false;
  }

  bool is_taken(std::uint8_t action) const override {
    const unsigned layer = think().turn.layer;
    return layer != 0 && (taken_before(layer) & code.layers_of[action]) != 0;
  }

  bool may_aim() const override {
    const RunState& own = state(think().turn.layer);
    return (occupied_by(own.running != no_action ? own : head.runner.state) & 2U) != 0;
  }

 private:
  /// Gives the context another layer's claims and requests. Only the first layer moves the body, so
  /// what this one does to the move is undone.
  class LayerVisit {
   public:
    LayerVisit(Stage& stage, unsigned layer)
        : stage_(stage), former_(stage.think().turn.layer), slot_(*stage.think().slot) {
      stage.turn_to(layer);
    }
    LayerVisit(const LayerVisit&) = delete;
    LayerVisit& operator=(const LayerVisit&) = delete;
    ~LayerVisit() {
      stage_.turn_to(former_);
      Slot& slot = *stage_.think().slot;
      slot_.set(slot.flags & (Slot::dealing | Slot::aim_cleared));
      // Not the whole slot, since another thread may be reading its id.
      slot.destination = slot_.destination;
      slot.speed = slot_.speed;
      slot.ticket = slot_.ticket;
      slot.status = slot_.status;
      slot.flags = slot_.flags;
    }

   private:
    Stage& stage_;
    unsigned former_;
    Slot slot_;
  };

  unsigned occupied_by(const RunState& run) const {
    return run.running != no_action ? code.layers_of[run.running] : 0U;
  }

  void turn_to(unsigned layer) {
    Dealings& current = think().turn;
    dealings_[current.layer] = current;
    current = dealings_[layer];
    if (current.layer == layer) return;
    const auto first = static_cast<std::uint16_t>(layer * requests_a_layer);
    current = {first, first, false, static_cast<std::uint8_t>(layer)};
  }

  std::byte* states_;
  std::byte* rooms_;
  Dealings dealings_[routines::max_layers]{};
};

}  // namespace wits::detail
