// What the hooks of Routine do: they start, walk and stop a definition.
#pragma once

#include <cstdint>
#include <cstdio>
#include <wits/routine/detail/walker.hpp>

namespace wits::detail::routines {

WITS_DETAIL_INLINE const Definition* find(const Stage& stage, std::uint32_t Definition::*key,
                                          std::uint32_t wanted) {
  for (const Definition& one : stage.definitions) {
    if (one.*key == wanted) return &one;
  }
  return nullptr;
}

inline std::string_view label_of(const Context& self, std::uint32_t id) {
  const Stage* const stage = core_of(self).stage;
  const Definition* const found = stage != nullptr ? find(*stage, &Definition::id, id) : nullptr;
  return found != nullptr ? found->nodes[0].label : std::string_view();
}

/// Null after misuse.
WITS_DETAIL_INLINE Stage* stage_of(const Context& self) {
  Stage* const stage = core_of(self).stage;
  return expect(stage != nullptr && !stage->walking,
                "a Routine runs only in the think of a creature that lists it in its Actions<...>, "
                "and not inside another's leaf")
             ? stage
             : nullptr;
}

WITS_DETAIL_NOINLINE inline void report_unknown(const Stage& stage) {
  char message[256] = "a creature chose a Routine by a name that it does not have. It has:";
  std::size_t size = std::string_view(message).size();
  for (const Definition& one : stage.definitions) {
    if (size + 1 < sizeof message) message[size++] = ' ';
    size += one.nodes[0].label.copy(message + size, sizeof message - 1 - size);
  }
  on_assert(message);
}

/// Whether the routine is running, or would start anything.
inline bool can_start(const Context& self, std::uint32_t id) {
  Stage* const stage = stage_of(self);
  if (stage == nullptr) return false;
  const Definition* const wanted = find(*stage, &Definition::id, id);
  if (wanted == nullptr) report_unknown(*stage);
  if (wanted == nullptr || wanted->shape == stage->cursor.shape) return wanted != nullptr;
  // The cursor is another routine's.
  NodeIndex nowhere[max_layers] = {};
  const ScopedValue tips(stage->tips, +nowhere);
  const ScopedValue walking(stage->walking, true);
  return Walker(*stage, *wanted).ask(0) == Status::running;
}

/// If its definition has gone, as after a reload, its leaves exit all the same.
WITS_DETAIL_NOINLINE inline void stop(Stage& stage, ExitReason reason) {
  const ScopedValue walking(stage.walking, true);
  const Definition* const running =
      find(stage, &Definition::shape, std::exchange(stage.cursor.shape, 0));
  if (running != nullptr) Walker(stage, *running).abort(0, reason);
  stage.vacate_leaves(~0U, reason);
  for (NodeIndex& tip : std::span(stage.tips, stage.code.count)) tip = 0;
}

WITS_DETAIL_NOINLINE inline void change_to(Stage& stage, const Definition& wanted) {
  stop(stage, ExitReason::preempted);
  stage.cursor.shape = wanted.shape;
  stage.marks.sweep(
      [&](std::uint32_t shape) { return find(stage, &Definition::shape, shape) != nullptr; });
}

/// A new order starts from the top.
inline void enter(Context& self, std::uint32_t id) {
  Stage* const stage = stage_of(self);
  if (stage == nullptr || self.source() != Source::order || self.resuming()) return;
  if (const Definition* const wanted = find(*stage, &Definition::id, id))
    Walker(*stage, *wanted).forget_progress();
}

inline Status execute(Context& self, std::uint32_t id) {
  Stage* const found = stage_of(self);
  if (found == nullptr) return Status::failed;
  Stage& stage = *found;
  bool held = false;
  for (unsigned lane = 0; lane < stage.code.count; ++lane) {
    if (stage.is_led(lane) && stage.state(lane).count_down_hold(stage.think().elapsed)) held = true;
  }
  const Definition* wanted = held ? find(stage, &Definition::shape, stage.cursor.shape) : nullptr;
  if (wanted == nullptr) wanted = find(stage, &Definition::id, id);
  if (wanted == nullptr) return Status::failed;
  if (wanted->shape != stage.cursor.shape) [[unlikely]]
    change_to(stage, *wanted);
  const ScopedValue walking(stage.walking, true);
  Walker walker(stage, *wanted);
  const Status status = walker.tick(0);
  if (stage.think().observer.code != nullptr) [[unlikely]]
    walker.report_paths();
  stage.think().run->held_ticks = stage.hold_of_leaves(~0U);
  return status;
}

}  // namespace wits::detail::routines
