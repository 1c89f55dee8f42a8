// The bodies of the ready-made world, and the table that keeps them.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/core/result.hpp>
#include <wits/world/kinds.hpp>

namespace wits::sim {

/// A disc that walks on the ground plane and keeps its height.
struct Body {
  static constexpr float max_radius = 64;  ///< A larger `radius` is misuse.

  Kinds kinds{};         ///< What creatures perceive it as.
  Point position{};      ///< Of its centre.
  Vec3 facing{1, 0, 0};  ///< The world keeps it level, and of length one.
  /// With zero it stops at walls but others walk through it, as suits grass.
  float radius = 0.4F;
  float loudness = 1;  ///< Scales the range at which it is heard.
  /// Whether a crowd can push it aside while it is at rest.
  bool gives_way = true;
  /// What it did in the last step.
  Vec3 velocity{};

  WITS_FIELDS(kinds, position, facing, radius, loudness, gives_way, velocity)
};

}  // namespace wits::sim

namespace wits::detail {

/// A set of slots that is visited in order, at a cost of one test for each 64 that are not in it.
class SlotSet {
 public:
  explicit SlotSet(Memory* memory) : words_(memory) {}

  void cover(std::size_t slots) { words_.resize((slots + 63) / 64); }
  void insert(std::uint32_t slot) { words_[slot / 64] |= bit(slot); }
  void erase(std::uint32_t slot) { words_[slot / 64] &= ~bit(slot); }
  void clear() { words_.assign(words_.size(), 0); }

  /// `visit` may erase the slot that it is given.
  void for_each(auto&& visit) const {
    for (std::uint32_t word = 0; word < words_.size(); ++word) {
      for (std::uint64_t bits = words_[word]; bits != 0; bits &= bits - 1) {
        visit(word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits)));
      }
    }
  }

  bool covers(std::size_t slots) const { return words_.size() == (slots + 63) / 64; }

  WITS_FIELDS(words_)

 private:
  static std::uint64_t bit(std::uint32_t slot) { return std::uint64_t{1} << (slot % 64); }

  Array<std::uint64_t> words_;
};

/// An id is a slot in its low half and that slot's generation in its high half.
class BodyTable {
 public:
  explicit BodyTable(Memory* memory)
      : slots_(memory),
        living_(memory),
        free_(memory),
        removed_(memory),
        changed_(memory),
        log_(memory) {}

  static std::uint32_t slot_of(EntityId id) { return static_cast<std::uint32_t>(id.value()); }
  static bool valid(const sim::Body& body) {
    return finite(body.radius) && body.radius >= 0 && body.radius <= sim::Body::max_radius;
  }

  std::size_t slot_count() const { return slots_.size(); }
  const Array<EntityId>& living() const { return living_; }
  bool in_use(std::uint32_t slot) const {
    return slot < slots_.size() && slots_[slot].place != none;
  }
  EntityId id_of(std::uint32_t slot) const {
    return EntityId(std::uint64_t{slots_[slot].generation} << 32U | slot);
  }
  bool alive(EntityId id) const { return in_use(slot_of(id)) && id_of(slot_of(id)) == id; }

  const sim::Body& operator[](std::uint32_t slot) const { return slots_[slot].body; }
  sim::Body& edit(std::uint32_t slot) {
    changed_.insert(slot);
    return slots_[slot].body;
  }

  EntityId add(const sim::Body& body) {
    if (free_.empty()) {
      free_.push_back(static_cast<std::uint32_t>(slots_.size()));
      slots_.push_back({});
      changed_.cover(slots_.size());
    }
    const std::uint32_t slot = free_.back();
    free_.pop_back();
    edit(slot) = body;
    slots_[slot].place = static_cast<std::uint32_t>(living_.size());
    return living_.push_back(id_of(slot));
  }

  void remove(EntityId id) {
    Slot& slot = slots_[slot_of(id)];
    slots_[slot_of(living_.back())].place = slot.place;
    living_[slot.place] = living_.back();
    living_.pop_back();
    slot = {{}, slot.generation + 1, none};
    free_.push_back(slot_of(id));
    changed_.erase(slot_of(id));
    if (watched_) removed_.push_back(id);
  }

  void take_changed(auto&& visit) {
    const std::size_t most_logged = living_.size() / 2;
    log_.reserve(most_logged);
    const auto take = [&](EntityId id) {
      if (log_.size() >= most_logged) {
        // The newer half stays, for whoever is only a little behind.
        const std::size_t dropped = log_.size() - log_.size() / 2;
        for (std::size_t i = dropped; i < log_.size(); ++i) log_[i - dropped] = log_[i];
        log_.resize(log_.size() - dropped);
      }
      log_.push_back(id);
      ++logged_;
      visit(id);
    };
    for (const EntityId id : removed_) take(id);
    changed_.for_each([&](std::uint32_t slot) { take(id_of(slot)); });
    removed_.clear();
    changed_.clear();
    watched_ = true;
  }

  bool take_changed(std::uint64_t& bookmark, auto&& visit) {
    take_changed([](EntityId /*id*/) {});
    const std::uint64_t unread = logged_ - std::exchange(bookmark, logged_);
    if (unread > log_.size()) return false;
    for (std::size_t i = log_.size() - static_cast<std::size_t>(unread); i < log_.size(); ++i)
      visit(log_[i]);
    return true;
  }

  WITS_FIELDS(slots_, living_, free_, removed_, changed_, watched_)

  Result<> after_load() const {
    bool sound = living_.size() + free_.size() == slots_.size() && changed_.covers(slots_.size());
    for (std::size_t i = 0; sound && i < living_.size(); ++i) {
      const std::uint32_t slot = slot_of(living_[i]);
      sound = alive(living_[i]) && slots_[slot].place == i && valid(slots_[slot].body);
    }
    Array<bool> listed(slots_.memory());
    listed.resize(slots_.size());
    for (const std::uint32_t slot : free_) {
      sound = sound && slot < slots_.size() && !in_use(slot) && !std::exchange(listed[slot], true);
    }
    if (sound) changed_.for_each([&](std::uint32_t slot) { sound = sound && in_use(slot); });
    return sound ? Result<>{} : Error{"the world's table of bodies is damaged"};
  }

 private:
  struct Slot {
    sim::Body body;
    std::uint32_t generation = 0;
    std::uint32_t place = none;  ///< In `living_`.
    WITS_FIELDS(body, generation, place)
  };

  Array<Slot> slots_;
  Array<EntityId> living_;
  Array<std::uint32_t> free_;
  Array<EntityId> removed_;
  SlotSet changed_;
  /// Until someone takes the changes, removals are not listed, or the list would grow for ever.
  bool watched_ = false;
  // Not state: a system that is loaded reads every body again.
  Array<EntityId> log_;  // The latest changes that anyone has taken.
  std::uint64_t logged_ = 0;
};

}  // namespace wits::detail
