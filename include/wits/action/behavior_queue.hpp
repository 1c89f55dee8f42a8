// BehaviorQueue: the bounded priority queue of what a node has been asked to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/action/detail/command_queue.hpp>

namespace wits {

/// Holds commands in the order that they came.
class BehaviorQueue {
 public:
  /// A queue to assign to or load into.
  BehaviorQueue() = default;
  /// An empty queue with room for `capacity` commands.
  explicit BehaviorQueue(std::uint32_t capacity,
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : core_(capacity, memory) {}

  /// The most commands that it holds.
  std::size_t capacity() const { return core_.capacity(); }
  /// How many commands are waiting or running.
  std::size_t size() const { return core_.commands().size(); }
  /// Whether no command is waiting or running.
  bool empty() const { return core_.commands().empty(); }
  /// The command that came first, which need not be the `top`.
  const Command* begin() const { return core_.commands().begin(); }
  /// One past the command that came last.
  const Command* end() const { return core_.commands().end(); }

  /// The command with this source and number, or null.
  Command* find(Source source, std::uint32_t id) { return core_.find(source, id); }

  /// Adds a command. A command that is already here keeps its one slot. A full queue makes room
  /// only for one that outranks another: the latest of the lowest goes, and is passed to `dropped`.
  /// Returns whether the command is now in the queue.
  bool push(const Command& command, auto&& dropped) { return core_.push(command, dropped); }

  /// Removes each command for which `ends(command)` is true.
  void remove_if(auto&& ends) { core_.remove_if(ends); }

  /// The command with the highest priority, or null. On a tie the running command stays, and else
  /// the first to come.
  Command* top() { return core_.top(); }

  /// Says which command is running, or with null that none is.
  void set_running(const Command* command) { core_.set_running(command); }
  /// Whether this is the command that `set_running` last named.
  bool is_running(const Command& command) const { return core_.is_running(command); }

  WITS_DETAIL_FIELDS_OF_CORE
  /// Refuses a loaded queue that is damaged.
  Result<> after_load() { return core_.after_load(); }

 private:
  friend struct detail::Facade;
  detail::CommandQueue core_;
};

}  // namespace wits
