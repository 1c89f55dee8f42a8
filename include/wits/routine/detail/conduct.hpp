// What the hooks of Routine do: they start, walk and stop a definition.
#pragma once

#include <cstdint>
#include <cstdio>
#include <wits/routine/detail/walker.hpp>

namespace wits::detail::routines {

WITS_DETAIL_INLINE const Definition* find(std::span<const Definition> all,
                                          std::uint32_t Definition::*key, std::uint32_t wanted) {
  for (const Definition& one : all) {
    if (one.*key == wanted) return &one;
  }
  return nullptr;
}

inline std::string_view label_of(const Context& self, std::uint32_t id) {
  const Stage* const stage = core_of(self).stage;
  const Definition* const found =
      stage != nullptr ? find(stage->definitions, &Definition::id, id) : nullptr;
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
  const Definition* const wanted = find(stage->definitions, &Definition::id, id);
  // A node's instinct may have outlived a routine of a creature file.
  if (wanted == nullptr && !(stage->is_from_file && stage->think().node != nullptr))
    report_unknown(*stage);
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
      find(stage.definitions, &Definition::shape, std::exchange(stage.cursor.shape, 0));
  if (running != nullptr) Walker(stage, *running).abort(0, reason);
  stage.vacate_leaves(~0U, reason);
  for (NodeIndex& tip : std::span(stage.tips, stage.code.count)) tip = 0;
}

WITS_DETAIL_NOINLINE inline void change_to(Stage& stage, const Definition& wanted) {
  stop(stage, ExitReason::preempted);
  stage.cursor.shape = wanted.shape;
  stage.marks.sweep([&](std::uint32_t shape) {
    return find(stage.definitions, &Definition::shape, shape) != nullptr;
  });
}

/// A new order starts from the top.
inline void enter(Context& self, std::uint32_t id) {
  Stage* const stage = stage_of(self);
  if (stage == nullptr || self.source() != Source::order || self.resuming()) return;
  if (const Definition* const wanted = find(stage->definitions, &Definition::id, id))
    Walker(*stage, *wanted).forget_progress();
}

/// Whether the guards on the way to a node would let a walk through to it: see Node::gate.
WITS_DETAIL_INLINE bool gates_stand(const Node* nodes, unsigned at, void* creature,
                                    const ThinkState& think) {
  // They are asked last first, so if one draws a random number, the walk must do it again.
  const ScopedValue dice(think.dice, think.dice);
  const ScopedValue seeded(think.turn.seeded, false);
  unsigned gate = nodes[at].gate;
  while (gate < no_short_cut && (nodes[gate].call(creature) != 0) == (at < nodes[gate].end))
    gate = nodes[gate].gate;
  return gate == no_node && !think.turn.seeded;
}

/// Goes on from a leaf that the short cut has executed, and that has ended.
WITS_DETAIL_NOINLINE inline Status conclude_leaf(Stage& stage, const Definition& definition,
                                                 Status ended) {
  const ScopedValue walking(stage.walking, true);
  stage.vacate(0, reason_for(ended));
  const Status status = Walker(stage, definition).tick_after(ended);
  stage.think().run->held_ticks = stage.hold_of_leaves(~0U);
  return status;
}

inline Status execute(Context& self, std::uint32_t id) {
  Stage* const found = stage_of(self);
  if (found == nullptr) return Status::failed;
  Stage& stage = *found;
  const bool held = stage.count_down_leaves();
  const Definition* wanted =
      held ? find(stage.definitions, &Definition::shape, stage.cursor.shape) : nullptr;
  if (wanted == nullptr) wanted = find(stage.definitions, &Definition::id, id);
  if (wanted == nullptr) return Status::failed;
  if (wanted->shape != stage.cursor.shape) [[unlikely]]
    change_to(stage, *wanted);
  const ScopedValue walking(stage.walking, true);
  Walker walker(stage, *wanted);
  const Status status = walker.tick(0);
  if (stage.think().observer.code != nullptr) walker.report_paths();
  stage.think().run->held_ticks = stage.hold_of_leaves(~0U);
  return status;
}

}  // namespace wits::detail::routines
