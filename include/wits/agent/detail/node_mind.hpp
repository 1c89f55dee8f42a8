// What a creature in a tree has that a lone one does not.
#pragma once

#include <wits/action/behavior_queue.hpp>
#include <wits/agent/instinct.hpp>

namespace wits::detail {

/// The part of a node that its creature's think uses.
struct NodeMind {
  BehaviorQueue queue;
  InstinctModule instincts;
  FormationSlot posting{};
  /// It only lends a queue to a creature that is in no tree, and goes when that has no more to do.
  bool hidden = false;

  bool has_order() const {
    bool found = false;
    for (const Command& command : queue) found = found || command.source == Source::order;
    return found;
  }

  // A think would otherwise spend most of its time waiting for these.
  WITS_DETAIL_INLINE void prefetch_self() const {
    core_of(queue).prefetch_self();
    core_of(instincts).prefetch_self();
  }
  WITS_DETAIL_INLINE void prefetch_lists() const {
    core_of(queue).prefetch_commands();
    core_of(instincts).prefetch_instincts();
  }

  WITS_FIELDS(queue, instincts, posting, hidden)
};

}  // namespace wits::detail
