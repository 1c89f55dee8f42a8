// The creatures that a tracer follows.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <wits/core/detail/spin_lock.hpp>
#include <wits/debug/detail/order_book.hpp>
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
  static constexpr std::string_view dead = "dead";
  static constexpr std::string_view removed = "removed";

  explicit Traced(Memory* memory)
      : thought(memory), queue(memory), events(memory), written(memory) {}

  EntityId id;
  Label species;
  std::string_view state;  ///< Empty while it is awake.
  Tick state_since = 0;
  bool departed = false;  ///< It is dropped at the end of the tick.
  ThinkRecord thought;
  Goal goal;
  std::size_t layers = 1;
  std::array<std::optional<ActionNote>, routines::max_layers> running;
  std::optional<ActionNote> ended;  ///< On the first layer.
  Array<CommandNote> queue;
  std::optional<MessageNote> order;
  std::optional<MessageNote> report;

  // The news since the last tick ended.
  bool just_thought = false;
  Array<ActionNote> events;

  // What a trace knows of it.
  std::uint32_t body = none;
  TraceMind written;

  bool has_left() const { return state == dead || state == removed; }

  void enter(const ActionNote& note) { running[note.layer] = events.push_back(note); }
  void exit(const ActionNote& note) {
    events.push_back(note);
    running[note.layer].reset();
    if (note.layer != 0) return;
    ended = note;
    goal = {};
  }

  /// The first layer's running action, or the one that ran to its end in this tick.
  Label ran(Tick now) const {
    return running[0] ? running[0]->action : ended && ended->tick == now ? ended->action : Label();
  }
};

/// All that is kept of a creature that has died or been removed.
struct Departure {
  EntityId id;
  Label species;
  Tick tick = 0;  ///< The first that began without it.
  bool died = false;
};

/// Threads may look creatures up at once. Adding or removing one moves the rest.
class TracedSet {
 public:
  explicit TracedSet(Memory* memory) : all_(memory), index_(memory), departures_(memory) {}

  std::size_t size() const { return all_.size(); }
  Traced* begin() { return all_.begin(); }
  Traced* end() { return all_.end(); }
  const Traced* begin() const { return all_.begin(); }
  const Traced* end() const { return all_.end(); }

  const Traced* find(EntityId id) const {
    const std::uint32_t at =
        index_.find(id.value(), [&](std::uint32_t i) { return all_[i].id == id; });
    return at != none ? &all_[at] : nullptr;
  }
  Traced* find(EntityId id) { return const_cast<Traced*>(std::as_const(*this).find(id)); }

  /// Null unless it is among the last `most_departures` to have left.
  const Departure* departure(EntityId id) const {
    for (std::size_t back = 1; back <= departures_.size(); ++back) {
      const Departure& one = departures_[(departed_ - back) % most_departures];
      if (one.id == id) return &one;
    }
    return nullptr;
  }

  void add(EntityId id) {
    if (find(id) != nullptr) return;
    all_.push_back(Traced(all_.memory())).id = id;
    index_.insert(last(), key_of());
  }

  void drop_departed() {
    for (auto i = static_cast<std::uint32_t>(all_.size()); i-- != 0;) {
      if (!all_[i].departed) continue;
      note_departure(all_[i]);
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
  static constexpr std::size_t most_departures = 1024;

  void note_departure(const Traced& one) {
    if (!one.has_left()) return;
    departures_.resize(lesser(departed_ + 1, most_departures));
    departures_[departed_++ % most_departures] = {one.id, one.species, one.state_since,
                                                  one.state == Traced::dead};
  }

  struct KeyOf {
    const Array<Traced>& all;
    std::uint64_t operator()(std::uint32_t i) const { return all[i].id.value(); }
  };
  KeyOf key_of() const { return {all_}; }
  std::uint32_t last() const { return static_cast<std::uint32_t>(all_.size() - 1); }

  Array<Traced> all_;
  HashIndex index_;
  Array<Departure> departures_;  // A ring.
  std::size_t departed_ = 0;
};

}  // namespace wits::detail
