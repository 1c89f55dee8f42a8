// The creatures that a tracer follows.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <wits/core/detail/spin_lock.hpp>
#include <wits/debug/detail/trace_mind.hpp>

namespace wits::detail {

/// Lets the threads that think share a resource. Their records stop growing after a few ticks.
class LockedMemory final : public Memory {
 public:
  explicit LockedMemory(Memory* upstream) : upstream_(upstream) {}

 private:
  void* do_allocate(std::size_t bytes, std::size_t alignment) override {
    const LockGuard guard(lock_);
    return upstream_->allocate(bytes, alignment);
  }
  void do_deallocate(void* block, std::size_t bytes, std::size_t alignment) override {
    const LockGuard guard(lock_);
    upstream_->deallocate(block, bytes, alignment);
  }
  bool do_is_equal(const Memory& other) const noexcept override { return this == &other; }

  Memory* upstream_;
  SpinLock lock_;
};

struct MessageNote {
  Label name;
  Tick tick = 0;
};

struct Traced {
  explicit Traced(Memory* memory) : thought(memory), events(memory), written(memory) {}

  EntityId id;
  std::uint32_t body = none;  ///< Its number in the trace.
  Label species;
  std::string_view state;  ///< Empty while it is awake.
  bool departed = false;   ///< It is dropped once its last events are written.
  ThinkRecord thought;
  Goal goal;
  std::optional<ActionNote> running;
  std::optional<ActionNote> ended;
  std::optional<MessageNote> order;
  std::optional<MessageNote> report;

  bool thought_unwritten = false;
  Array<ActionNote> events;  ///< Not yet written.
  TraceMind written;

  void enter(const ActionNote& note) { running = events.push_back(note); }
  void exit(const ActionNote& note) {
    ended = events.push_back(note);
    running.reset();
    goal = {};
  }

  /// The running action, or the one that ran to its end in this tick.
  Label ran(Tick now) const {
    return running ? running->action : ended && ended->tick == now ? ended->action : Label();
  }
};

/// Threads may look creatures up at once. Adding or removing one moves the rest.
class TracedSet {
 public:
  explicit TracedSet(Memory* memory) : all_(memory), index_(memory) {}

  std::size_t size() const { return all_.size(); }
  Traced* begin() { return all_.begin(); }
  Traced* end() { return all_.end(); }

  const Traced* find(EntityId id) const {
    const std::uint32_t at =
        index_.find(id.value(), [&](std::uint32_t i) { return all_[i].id == id; });
    return at != none ? &all_[at] : nullptr;
  }
  Traced* find(EntityId id) { return const_cast<Traced*>(std::as_const(*this).find(id)); }

  void add(EntityId id) {
    if (find(id) != nullptr) return;
    all_.push_back(Traced(all_.memory())).id = id;
    index_.insert(last(), key_of());
  }

  void drop_departed() {
    for (auto i = static_cast<std::uint32_t>(all_.size()); i-- != 0;) {
      if (!all_[i].departed) continue;
      index_.erase(i, key_of());
      if (i != last()) {
        index_.erase(last(), key_of());
        all_[i] = std::move(all_.back());
        index_.insert(i, key_of());
      }
      all_.pop_back();
    }
  }

 private:
  struct KeyOf {
    const Array<Traced>& all;
    std::uint64_t operator()(std::uint32_t i) const { return all[i].id.value(); }
  };
  KeyOf key_of() const { return {all_}; }
  std::uint32_t last() const { return static_cast<std::uint32_t>(all_.size() - 1); }

  Array<Traced> all_;
  HashIndex index_;
};

}  // namespace wits::detail
