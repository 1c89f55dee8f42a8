// What a creature in a tree has that a lone one does not.
#pragma once

#include <wits/action/behavior_queue.hpp>
#include <wits/agent/instinct.hpp>

namespace wits::detail {

/// The part of a node that its creature's think uses.
struct Duties {
  BehaviorQueue queue;
  InstinctModule instincts;
  Posting posting{};

  bool has_order() const {
    bool found = false;
    for (const Command& command : queue) found = found || command.source == Source::order;
    return found;
  }

  WITS_FIELDS(queue, instincts, posting)
};

}  // namespace wits::detail
