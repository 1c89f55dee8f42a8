// The noises that creatures have heard and not yet thought about.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/perception/percepts.hpp>
#include <wits/system/detail/schedule.hpp>

namespace wits::detail {

/// Each noise is kept once, however many heard it, so hearers who wait under a budget cost little.
class Heard {
 public:
  explicit Heard(Memory* memory) : lists_(memory), sounds_(memory), free_sounds_(memory) {}

  bool empty() const { return sounds_.size() == free_sounds_.size(); }
  bool has_any(std::uint32_t creature) const { return lists_.has_any(creature); }

  /// `kept` is `none` for a noise's first hearer. Pass what this returns for the next. A hearer who
  /// comes twice for one noise hears it once.
  std::uint32_t add(std::uint32_t creature, float distance, const Noise& noise, Tick time,
                    std::uint32_t kept = none) {
    if (kept == none) {
      if (free_sounds_.empty()) {
        free_sounds_.push_back(static_cast<std::uint32_t>(sounds_.size()));
        sounds_.push_back({});
        free_sounds_.reserve(sounds_.capacity());
      }
      kept = free_sounds_.back();
      free_sounds_.pop_back();
      sounds_[kept] = {noise, time};
    }
    Chunk* newest = lists_.find(creature, [](const Chunk& /*any*/) { return true; });
    if (newest != nullptr && newest->links[newest->count - 1].sound == kept) return kept;
    if (newest == nullptr || newest->count == Chunk::capacity)
      newest = &lists_.add_first(creature, {});
    newest->links[newest->count++] = {kept, distance};
    ++sounds_[kept].hearers;
    return kept;
  }

  /// Appends a creature's, oldest first, as a think is given them.
  void list(std::uint32_t creature, Array<Sighting>& noises, Array<Noise>& sounds) const {
    std::size_t first = noises.size();
    for_each(creature, [&](const Link& link) {
      const Sound& sound = sounds_[link.sound];
      noises.push_back({sound.noise.source, sound.noise.position, {}, link.distance, sound.time});
      sounds.push_back(sound.noise);
    });
    for (std::size_t last = noises.size(); first + 1 < last; ++first) {
      std::swap(noises[first], noises[--last]);
      std::swap(sounds[first], sounds[last]);
    }
  }

  void clear(std::uint32_t creature) {
    for_each(creature, [&](const Link& link) {
      if (--sounds_[link.sound].hearers == 0) free_sounds_.push_back(link.sound);
    });
    lists_.clear(creature);
  }

 private:
  struct Sound {
    Noise noise;
    Tick time = 0;
    std::uint32_t hearers = 0;
  };
  struct Link {
    std::uint32_t sound;
    float distance;
  };

  /// A cache line of them, or a long list would be a cache miss for each.
  struct Chunk {
    static constexpr std::uint32_t capacity = 7;
    Link links[capacity];
    std::uint32_t count;
  };

  /// Newest first.
  void for_each(std::uint32_t creature, auto&& visit) const {
    lists_.for_each(creature, [&](const Chunk& chunk) {
      for (std::uint32_t i = chunk.count; i != 0; --i) visit(chunk.links[i - 1]);
    });
  }

  ListsByCreature<Chunk> lists_;  // Newest first.
  Array<Sound> sounds_;
  Array<std::uint32_t> free_sounds_;
};

/// What this tick's thinkers have heard, laid out for them to read. Holds only scratch space.
class Earful {
 public:
  explicit Earful(Memory* memory) : hearers_(memory), noises_(memory), sounds_(memory) {}

  /// Marks the slots of those who have heard anything.
  void gather(const Heard& heard, const Population& population, const Array<DuePage>& due) {
    hearers_.clear();
    noises_.clear();
    sounds_.clear();
    if (heard.empty()) return;
    for (const DuePage& page : due) {
      for_each_bit(page.bits, [&](unsigned place) {
        const std::uint32_t number = page.page * page_size + place;
        if (!heard.has_any(number)) return;
        population.slot(number).set(Slot::has_heard);
        hearers_.push_back({number, static_cast<std::uint32_t>(noises_.size())});
        heard.list(number, noises_, sounds_);
      });
    }
  }

  /// Only for a creature that it has marked.
  WITS_DETAIL_NOINLINE Hearing of(std::uint32_t number) const {
    const Keyed* found = hearers_.data();
    for (std::size_t count = hearers_.size(); count > 1; count -= count / 2)
      found += found[count / 2].key <= number ? count / 2 : 0;
    const std::size_t end = found + 1 != hearers_.end() ? found[1].value : noises_.size();
    return {noises_.data() + found->value, sounds_.data() + found->value, end - found->value};
  }

  /// One whose think was cut off by an exception is still due, and keeps its noises.
  void forget(Heard& heard, const Population& population, Tick now) {
    for (const Keyed& hearer : hearers_) {
      Slot& slot = population.slot(hearer.key);
      slot.unset(Slot::has_heard);
      if (slot.due > now) heard.clear(hearer.key);
    }
    hearers_.clear();
  }

 private:
  Array<Keyed> hearers_;  // Each one's number, and where its noises start.
  Array<Sighting> noises_;
  Array<Noise> sounds_;
};

}  // namespace wits::detail
