// The creatures that a watchdog follows, and what each can blame on those around it.
#pragma once

#include <cstddef>
#include <cstdint>
#include <utility>
#include <wits/debug/detail/watched.hpp>
#include <wits/debug/reflect.hpp>

namespace wits::detail {

class WatchedSet {
 public:
  explicit WatchedSet(Memory* memory) : all_(memory), index_(memory) {}

  Watched* begin() { return all_.begin(); }
  Watched* end() { return all_.end(); }

  Watched* find(EntityId id) {
    const std::uint32_t at =
        index_.find(id.value(), [&](std::uint32_t i) { return all_[i].id == id; });
    return at != none ? &all_[at] : nullptr;
  }

  void clear() {
    all_.clear();
    index_.clear();
  }

  /// Threads look creatures up at once, so only this adds or removes them.
  template <class W>
  void enrol(const auto& system, std::size_t most, double now) {
    const auto key_of = [&](std::uint32_t i) { return all_[i].id.value(); };
    const auto last = [&] { return static_cast<std::uint32_t>(all_.size() - 1); };
    system.for_each_creature(
        [&]<class Creature>(typename W::Handle body, const Creature& creature) {
          const EntityId id = from_engine<W>(body);
          if (Watched* const known = find(id)) {
            known->present = true;
          } else if (all_.size() < most) {
            Watched& one = all_.push_back(Watched(all_.memory()));
            one.id = id;
            one.species = species_of(creature);
            one.other_layers.resize(layer_count<Creature> - 1);
            one.for_each_layer([&](ActionWatch& watch, std::size_t layer) {
              watch.current = Brain::actions(creature).name_on_layer(layer);
            });
            one.thought = one.roamed = now;
            index_.insert(last(), key_of);
          }
        });
    for (auto i = static_cast<std::uint32_t>(all_.size()); i-- != 0;) {
      if (std::exchange(all_[i].present, false)) continue;
      index_.erase(i, key_of);
      if (i != last()) {
        index_.erase(last(), key_of);
        all_[i] = all_.back();
        index_.insert(i, key_of);
      }
      all_.pop_back();
    }
  }

  /// Whether it is near someone else who is on the way, and near one who has moved up `since`.
  bool in_moving_queue(Watched& one, double since) const {
    constexpr float next_to_metres = 5;  // One who waits for a door stands well back from it.
    constexpr float queue_metres = 10;
    double& moved = one.standstill.queue_moved;
    if (moved > since) return true;
    bool hemmed_in = false;
    double latest = long_ago;
    for (const Watched& other : all_) {
      if (&other == &one || !other.awake) continue;
      if (other.move.asked() && distance(other.place, one.place) < next_to_metres) hemmed_in = true;
      if (distance(other.standstill.shuffled_from, one.place) < queue_metres)
        latest = greater(latest, other.standstill.shuffled);
    }
    if (hemmed_in) moved = latest;
    return moved > since;
  }

  /// Whether so many press round it that it goes where they do.
  bool in_crush(const Watched& one) const {
    int around = 0;
    for (const Watched& other : all_)
      around += static_cast<int>(other.move.asked() && distance(other.place, one.place) < 3);
    return around > 6;
  }

 private:
  Array<Watched> all_;
  HashIndex index_;
};

}  // namespace wits::detail
