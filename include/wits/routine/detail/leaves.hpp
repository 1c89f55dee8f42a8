// Asks and runs the actions of a tree or a plan, through the runner of their lane.
#pragma once

#include <bit>
#include <cstdint>
#include <string_view>
#include <wits/action/any_action.hpp>
#include <wits/routine/detail/stage.hpp>

namespace wits::detail::routines {

/// Why something was passed over. Empty if it was not.
struct Refusal {
  std::string_view why{};
  std::string_view detail{};
};

/// A leaf's action, as it is tuned now.
class Tuning {
 public:
  WITS_DETAIL_INLINE Tuning(const Stage& stage, const Node& leaf) : action_(leaf.call.data) {
    if (leaf.call.function == nullptr) return;
    leaf.call(stage.creature(), run_);
    action_ = run_;
    made_ = stage.head.runner.codes[leaf.action]->type;
  }
  Tuning(const Tuning&) = delete;
  Tuning& operator=(const Tuning&) = delete;
  WITS_DETAIL_INLINE ~Tuning() {
    if (made_ != nullptr) made_->destroy(run_);
  }

  const void* action() const { return action_; }

 private:
  const void* action_;
  const ActionType* made_ = nullptr;
  alignas(ActionBox::alignment) std::byte run_[ActionBox::capacity];
};

WITS_DETAIL_INLINE unsigned lane_of(const Node& leaf) {
  return static_cast<unsigned>(std::countr_zero(leaf.layers));
}

WITS_DETAIL_INLINE bool is_running(const Stage& stage, const Node& leaf) {
  return stage.is_led(lane_of(leaf)) && stage.state(lane_of(leaf)).running == leaf.action;
}

WITS_DETAIL_INLINE std::size_t gather(const Stage& stage, const Node& leaf, const void** values) {
  return stage.head.abilities.gather(leaf.action, stage.think().target, values);
}

/// `running` if the leaf can start, `done` if its work is done already, and else `failed`.
inline Status readiness(const Stage& stage, const Node& leaf, Refusal& refusal) {
  const void* values[max_needs];
  const ActionCode& code = *stage.head.runner.codes[leaf.action];
  if (const std::size_t unset = gather(stage, leaf, values); unset != all_met) {
    refusal = {"a key is unset", code.type->needs[unset]};
    return Status::failed;
  }
  if (code.can_start == nullptr) return Status::running;
  const Tuning tuning(stage, leaf);
  if (code.can_start(tuning.action(), stage.context(), values)) return Status::running;
  if (stage.code.already_done[leaf.action](tuning.action(), stage.context(), values))
    return Status::done;
  refusal = {"not ready to start"};
  return Status::failed;
}

/// Executes a leaf whose keys are in `values`, and exits it if that ends it.
WITS_DETAIL_INLINE Status perform(Stage& stage, const Node& leaf, Values values, bool enters) {
  const unsigned lane = lane_of(leaf);
  const Tuning tuning(stage, leaf);
  if (enters) {
    stage.vacate(lane, ExitReason::preempted);
    stage.set_led(lane, true);
  }
  const Status status = stage.in_lane(lane, [&](const Runner& runner) WITS_DETAIL_INLINE_LAMBDA {
    enters ? runner.start(leaf.action, tuning.action()) : runner.retune(tuning.action());
    return runner.execute(values);
  });
  if (status != Status::running) stage.vacate(lane, reason_for(status));
  return status;
}

/// Enters and executes a leaf. While a layer's own choice holds a layer that it needs, it waits.
inline Status start(Stage& stage, const Node& leaf) {
  const void* values[max_needs];
  // A service may just have taken a key away.
  if (gather(stage, leaf, values) != all_met) return Status::failed;
  return stage.holds_off(leaf.action) ? Status::running : perform(stage, leaf, values, true);
}

/// Enters, executes and exits an action at once.
inline void run_once(Stage& stage, const Node& leaf) {
  const void* values[max_needs];
  if (gather(stage, leaf, values) != all_met) return;
  perform(stage, leaf, values, true);
  stage.vacate(lane_of(leaf), ExitReason::preempted);
}

/// Tells an observer of one part of a routine: see Candidate.
inline void report(const Stage& stage, std::string_view branch, const Refusal& refusal,
                   unsigned depth = 0) {
  const ObserverRef& observer = stage.think().observer;
  observer.code->considered(
      observer.object, stage.context(),
      {.action = "Routine",
       .verdict = refusal.why.empty() ? Verdict::eligible : Verdict::cannot_start,
       .branch = branch,
       .depth = depth,
       .why = refusal.why,
       .detail = refusal.detail});
}

inline std::string_view action_name(const Stage& stage, const Node& leaf) {
  return stage.head.runner.codes[leaf.action]->type->name;
}

/// Exits a running leaf that lacks its need at position `unset`. An observer hears why first.
WITS_DETAIL_NOINLINE inline void lose_key(Stage& stage, const Node& leaf, std::size_t unset) {
  if (const ObserverRef& observer = stage.think().observer; observer.code != nullptr) {
    const std::string_view key = stage.head.runner.codes[leaf.action]->type->needs[unset];
    stage.refused = &leaf;
    observer.code->considered(observer.object, stage.context(),
                              {.action = "Routine",
                               .verdict = Verdict::key_unset,
                               .unset_key = key,
                               .branch = action_name(stage, leaf),
                               .why = "it lost a key",
                               .detail = key});
  }
  stage.vacate(lane_of(leaf), ExitReason::failed);
}

}  // namespace wits::detail::routines
