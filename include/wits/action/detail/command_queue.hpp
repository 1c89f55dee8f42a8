// The queue behind a BehaviorQueue, which also knows what became of the command that is running.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <wits/action/command.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/core/result.hpp>

namespace wits::detail {

class CommandQueue {
 public:
  /// A cache, so that most thinks need not fetch the commands: before `until`, the order at `index`
  /// is running and on top, no order expires, and none has a target to lose.
  struct Steady {
    Tick until = 0;
    std::uint16_t index = 0;
    Priority priority{};
  };

  CommandQueue() = default;
  CommandQueue(std::uint32_t capacity, Memory* memory) : commands_(memory), capacity_(capacity) {}

  std::size_t capacity() const { return capacity_; }
  void set_capacity(std::uint32_t capacity) { capacity_ = capacity; }
  const Array<Command>& commands() const { return commands_; }
  Array<Command>& commands_to_change() {
    steady_ = {};
    return commands_;
  }

  Command* find(Source source, std::uint32_t id) {
    for (Command& command : commands_) {
      if (command.source == source && command.id == id) return &command;
    }
    return nullptr;
  }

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
      erase(*lowest);
    }
    commands_to_change().push_back(command);
    return true;
  }

  WITS_DETAIL_NOINLINE void erase(const Command& command) {
    if (is_running(command)) parting_target_ = command.target;
    commands_to_change().erase(static_cast<std::size_t>(&command - commands_.begin()));
  }

  void remove_if(auto&& ends) {
    for (std::size_t i = 0; i < commands_.size();) {
      if (ends(commands_[i]))
        erase(commands_[i]);
      else
        ++i;
    }
  }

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

  // The running command

  void set_running(const Command* command) {
    running_source_ = command != nullptr ? command->source : Source::choice;
    running_id_ = command != nullptr ? command->id : 0;
    parting_target_.reset();
    steady_ = {};
  }
  bool is_running(const Command& command) const {
    return command.source == running_source_ && command.id == running_id_;
  }
  /// Who asked for the running action, even if that command has since left the queue.
  Source running_source() const { return running_source_; }
  std::uint32_t& running_id() { return running_id_; }
  /// Null for an own choice, and for a command that has left the queue.
  Command* running() { return find(running_source_, running_id_); }
  /// Of a command that left the queue while it ran: its action needs it for a hold, and to exit.
  const std::optional<Sighting>& parting_target() const { return parting_target_; }

  /// An empty queue, which the running command has just left.
  CommandQueue emptied() {
    CommandQueue rest(capacity_, commands_.memory());
    rest.running_source_ = running_source_;
    rest.running_id_ = running_id_;
    rest.parting_target_ = running() != nullptr ? running()->target : parting_target_;
    return rest;
  }

  // Speed

  const Steady& steady() const { return steady_; }
  Command& steady_order() { return commands_[steady_.index]; }
  /// `top` must be running.
  void settle(const Command& top) {
    Tick until = top.source == Source::order ? never : 0;
    for (const Command& command : commands_) {
      if (command.source == Source::order)
        until = command.target ? 0 : lesser(until, command.expires);
    }
    steady_ = {until, static_cast<std::uint16_t>(&top - commands_.begin()), top.priority};
  }

  WITS_DETAIL_INLINE void prefetch_self() const { prefetch(&commands_); }
  WITS_DETAIL_INLINE void prefetch_commands() const {
    if (steady_.until != 0 && commands_.size() == 1) return;
    for (const Command& command : commands_) {
      prefetch(&command.source);
      prefetch(reinterpret_cast<const char*>(&command + 1) - 1);
    }
  }

  WITS_FIELDS(commands_, capacity_, running_source_, running_id_, parting_target_)
  Result<> after_load() {
    steady_ = {};
    return {};
  }

 private:
  std::optional<Sighting> parting_target_;
  Array<Command> commands_;
  std::uint32_t capacity_ = 4;
  Source running_source_ = Source::choice;
  std::uint32_t running_id_ = 0;
  Steady steady_;
};

}  // namespace wits::detail
