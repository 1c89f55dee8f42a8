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

  bool has_order() const {
    bool found = false;
    for (const Command& command : queue) found = found || command.source == Source::order;
    return found;
  }

  // A think would otherwise spend most of its time waiting for these.
  WITS_DETAIL_INLINE void prefetch_self() const {
    Inside<BehaviorQueue>::prefetch_self(queue);
    Inside<InstinctModule>::prefetch_self(instincts);
  }
  WITS_DETAIL_INLINE void prefetch_lists() const {
    Inside<BehaviorQueue>::prefetch_commands(queue);
    Inside<InstinctModule>::prefetch_instincts(instincts);
  }

  WITS_FIELDS(queue, instincts, posting)
};

}  // namespace wits::detail
