// BehaviorQueue: the bounded priority queue of what a node has been asked to do.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <wits/action/any_action.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/core/result.hpp>

namespace wits {

/// Who is told how an order ended.
enum class Issuer : std::uint8_t { game, parent, self };

/// An order or a firing instinct, waiting or running.
struct Command {
  AnyAction action{};
  Source source = Source::order;
  Priority priority = Priority::order;
  Issuer issuer = Issuer::game;
  bool started = false;
  /// The order's or the instinct's number. With `source`, unique in a queue.
  std::uint32_t id = 0;
  Tick expires = detail::never;
  std::optional<Sighting> target{};

  WITS_FIELDS(source, id, priority, issuer, started, expires, target, action)
};

/// Holds commands in the order that they came.
class BehaviorQueue {
 public:
  BehaviorQueue() = default;
  explicit BehaviorQueue(std::uint32_t capacity,
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : commands_(memory), capacity_(capacity) {}

  std::size_t capacity() const { return capacity_; }
  std::size_t size() const { return commands_.size(); }
  bool empty() const { return commands_.empty(); }
  const Command* begin() const { return commands_.begin(); }
  const Command* end() const { return commands_.end(); }

  /// Null if it is not in the queue.
  Command* find(Source source, std::uint32_t id) {
    for (Command& command : commands_) {
      if (command.source == source && command.id == id) return &command;
    }
    return nullptr;
  }

  /// A command that is already here keeps its one slot. A full queue makes room only for one that
  /// outranks another: the latest of the lowest goes, and is passed to `dropped`. Returns whether
  /// the command is now in the queue.
  bool push(const Command& command, auto&& dropped) {
    if (find(command.source, command.id) != nullptr) return true;
    if (commands_.size() >= capacity_) {
      const Command* lowest = nullptr;
      for (const Command& other : commands_) {
        if (other.priority < command.priority &&
            (lowest == nullptr || other.priority <= lowest->priority))
          lowest = &other;
      }
      if (lowest == nullptr) return false;
      dropped(*lowest);
      erase(static_cast<std::size_t>(lowest - begin()));
    }
    commands_.push_back(command);
    steady_ = {};
    return true;
  }

  /// Removes each command for which `ends(command)` is true.
  void remove_if(auto&& ends) {
    for (std::size_t i = 0; i < commands_.size();) {
      if (ends(commands_[i]))
        erase(i);
      else
        ++i;
    }
  }

  /// The highest. On a tie the running command stays, and else the first to come. Null if empty.
  Command* top() {
    Command* best = nullptr;
    for (Command& command : commands_) {
      if (best == nullptr || command.priority > best->priority ||
          (command.priority == best->priority && is_running(command))) {
        best = &command;
      }
    }
    return best;
  }

  /// Says which command is running, or with null that none is.
  void set_running(const Command* command) {
    running_source_ = command != nullptr ? command->source : Source::choice;
    running_id_ = command != nullptr ? command->id : 0;
    parting_target_.reset();
    steady_ = {};
  }
  bool is_running(const Command& command) const {
    return command.source == running_source_ && command.id == running_id_;
  }

  WITS_FIELDS(commands_, capacity_, running_source_, running_id_, parting_target_)
  Result<> after_load() {
    steady_ = {};
    return {};
  }

 private:
  friend struct detail::Inside<BehaviorQueue>;

  WITS_DETAIL_NOINLINE void erase(std::size_t index) {
    if (is_running(commands_[index])) parting_target_ = commands_[index].target;
    commands_.erase(index);
    steady_ = {};
  }

  /// A cache, so that most thinks need not fetch the commands: before `until`, the order at `index`
  /// is running and on top, no order expires, and none has a target to lose.
  struct Steady {
    Tick until = 0;
    std::uint16_t index = 0;
    Priority priority{};
  };

  // Of a command that left the queue while it ran: its action needs it for a hold, and to exit.
  std::optional<Sighting> parting_target_;
  detail::Array<Command> commands_;
  std::uint32_t capacity_ = 4;
  Source running_source_ = Source::choice;
  std::uint32_t running_id_ = 0;
  Steady steady_;
};

template <>
struct detail::Inside<BehaviorQueue> {
  /// True even if that command has since left the queue.
  static bool runs_a_command(const BehaviorQueue& queue) {
    return queue.running_source_ != Source::choice;
  }
  static Command* running(BehaviorQueue& queue) {
    return queue.find(queue.running_source_, queue.running_id_);
  }
  /// Of the running command, once it has left the queue.
  static const std::optional<Sighting>& parting_target(const BehaviorQueue& queue) {
    return queue.parting_target_;
  }
  static bool runs_an_order(const BehaviorQueue& queue) {
    return queue.running_source_ == Source::order;
  }
  static Array<Command>& commands(BehaviorQueue& queue) {
    queue.steady_ = {};
    return queue.commands_;
  }

  static const auto& steady(const BehaviorQueue& queue) { return queue.steady_; }
  static Command* steady_order(BehaviorQueue& queue) {
    return &queue.commands_[queue.steady_.index];
  }
  /// `top` must be running.
  static void settle(BehaviorQueue& queue, const Command& top) {
    Tick until = top.source == Source::order ? never : 0;
    for (const Command& command : queue) {
      if (command.source == Source::order)
        until = command.target ? 0 : lesser(until, command.expires);
    }
    queue.steady_ = {until, static_cast<std::uint16_t>(&top - queue.begin()), top.priority};
  }

  WITS_DETAIL_INLINE static void prefetch_self(const BehaviorQueue& queue) {
    prefetch(&queue.commands_);
  }
  WITS_DETAIL_INLINE static void prefetch_commands(const BehaviorQueue& queue) {
    if (queue.steady_.until != 0 && queue.size() == 1) return;
    for (const Command& command : queue) {
      prefetch(&command.source);
      prefetch(reinterpret_cast<const char*>(&command + 1) - 1);
    }
  }
};

}  // namespace wits
