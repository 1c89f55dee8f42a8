// Numbers the bodies in a trace, and writes how they change.
#pragma once

#include <cmath>
#include <cstdint>
#include <wits/core/detail/hash_index.hpp>
#include <wits/debug/detail/trace_log.hpp>
#include <wits/world/detail/body.hpp>

namespace wits::detail {

class TraceBodies {
 public:
  /// A body as the reader knows it.
  struct Entry {
    EntityId id;               ///< Nobody, while the number is free.
    std::uint64_t visit = 0;   ///< Differs each time that a body joins the trace.
    std::uint64_t wanted = 0;  ///< The line in which it was last asked for.
    Body body = {};
    Kinds kinds = {};
    // A restart forgets the rest.
    std::uint64_t written = 0;
    bool declared = false;
    std::int64_t species = TraceLog::nothing;
    std::int64_t state = TraceLog::nothing;
    std::int64_t x = 0, y = 0, z = 0, degrees = 0;
  };

  explicit TraceBodies(Memory* memory) : entries_(memory), free_(memory), index_(memory) {}

  std::size_t size() const { return index_.size(); }
  const Entry& operator[](std::uint32_t number) const { return entries_[number]; }

  std::uint32_t find(EntityId id) const {
    return index_.find(id.value(), [&](std::uint32_t i) { return entries_[i].id == id; });
  }

  /// For a column that may name no body.
  std::int64_t reference(EntityId id) const {
    const std::uint32_t number = find(id);
    return number == none ? TraceLog::nothing : number;
  }

  void begin_line(bool restart) {
    ++line_;
    for (std::size_t i = 0; restart && i < entries_.size(); ++i) {
      Entry& entry = entries_[i];
      entry = {entry.id, entry.visit, entry.wanted, entry.body, entry.kinds};
    }
  }

  /// Adds the body if it is new and there are fewer than `limit`. Returns its number, or `none`.
  std::uint32_t want(EntityId id, std::size_t limit) {
    std::uint32_t number = find(id);
    if (number == none) {
      if (size() >= limit) return none;
      if (free_.empty()) {
        free_.push_back(static_cast<std::uint32_t>(entries_.size()));
        entries_.push_back({});
      }
      number = free_.back();
      free_.pop_back();
      entries_[number] = {id, ++visits_};
      index_.insert(number, [this](std::uint32_t i) { return entries_[i].id.value(); });
    }
    entries_[number].wanted = line_;
    return number;
  }

  /// `species` and `state` are numbers of texts.
  void write(TraceLog& log, std::uint32_t number, const Body& body, Kinds kinds,
             std::int64_t species = TraceLog::nothing, std::int64_t state = TraceLog::nothing) {
    Entry& known = entries_[number];
    Entry now = known;
    now.written = line_;
    now.declared = true;
    now.body = body;
    now.kinds = kinds;
    now.species = species;
    now.state = state;
    now.x = centimetres(body.position.x);
    now.y = centimetres(body.position.y);
    now.z = centimetres(body.position.z);
    const double degrees = std::atan2(body.facing.y, body.facing.x) * 180 / pi;
    now.degrees += std::lround(std::remainder(degrees - static_cast<double>(known.degrees), 360));

    if (!known.declared || kinds != known.kinds || species != known.species ||
        state != known.state) {
      log.row(TraceTable::bodies, number,
              {high_half(now.id), low_half(now.id), kinds.bits, species, state});
    }
    if (now.x != known.x || now.y != known.y || now.degrees != known.degrees) {
      log.row(TraceTable::moves, number,
              {now.x - known.x, now.y - known.y, now.degrees - known.degrees});
    }
    if (now.z != known.z) log.row(TraceTable::heights, number, {now.z});
    known = now;
  }

  /// Leaves a body as it was written last, but for its state.
  void hold(TraceLog& log, std::uint32_t number, std::int64_t species, std::int64_t state) {
    write(log, number, entries_[number].body, entries_[number].kinds, species, state);
  }

  /// Writes the bodies that have not been written in this line. Those that have died are dropped,
  /// and so are those that have not been wanted for more than `patience` lines.
  template <class W>
  void write_rest(TraceLog& log, const W& world, std::uint64_t patience) {
    for (std::uint32_t number = 0; number < entries_.size(); ++number) {
      Entry& entry = entries_[number];
      if (!entry.id || entry.written == line_) continue;
      const bool forgotten = line_ - entry.wanted > patience;
      if (!forgotten && alive(world, entry.id)) {
        write(log, number, body_of(world, entry.id), kinds_of(world, entry.id));
        continue;
      }
      if (entry.declared) log.row(TraceTable::gone, number);
      index_.erase(number, [this](std::uint32_t i) { return entries_[i].id.value(); });
      entry = {};
      free_.push_back(number);
    }
  }

 private:
  Array<Entry> entries_;
  Array<std::uint32_t> free_;
  HashIndex index_;
  std::uint64_t line_ = 0;
  std::uint64_t visits_ = 0;
};

}  // namespace wits::detail
