// Hands intents to the engine, and keeps those that cannot be handed over yet.
#pragma once

#include <cstddef>
#include <cstring>
#include <wits/agent/detail/deliver.hpp>

namespace wits::detail {

/// Intents are kept while their sender is being removed, and when a hook's exception cuts a commit
/// short. No save holds them.
class Courier {
 public:
  explicit Courier(Memory* memory) : kept_(memory) { kept_.reserve(8); }

  std::size_t size() const { return kept_.size(); }
  void clear() { kept_.clear(); }

  /// With no world, these keep the intent.
  template <class W>
  WITS_DETAIL_INLINE void send(W* world, Slot& slot) {
    world != nullptr ? deliver_slot(*world, slot) : keep(slot);
  }
  template <class W>
  void send(W* world, EntityId sender, const Letter& letter) {
    world != nullptr ? deliver_letter(*world, sender, letter) : keep(sender, letter);
  }

  WITS_DETAIL_NOINLINE void keep(Slot& slot) {
    kept_.push_back({.slot = slot});
    slot.unset(Slot::move_changed | Slot::aim_cleared);
  }
  WITS_DETAIL_NOINLINE void keep(EntityId sender, const Letter& letter) {
    Kept& kept = kept_.push_back({.slot = {.id = sender, .destination = {}}});
    std::memcpy(static_cast<void*>(&kept.mail), &letter, letter.size);
  }

  /// Delivers what has been kept from position `first` on, once each even if `apply` throws.
  template <class W>
  void flush(W& world, std::size_t first) {
    for (std::size_t i = first; i < kept_.size(); ++i) {
      Kept next = std::exchange(kept_[i], {});
      deliver_slot(world, next.slot);
      if (next.mail.letter.size != 0) deliver_letter(world, next.slot.id, next.mail.letter);
    }
    while (kept_.size() > first) kept_.pop_back();
  }

 private:
  struct Kept {
    Slot slot{};
    struct {
      Letter letter;
      std::byte contents[Letter::max_size];
    } mail{};
  };
  Array<Kept> kept_;
};

}  // namespace wits::detail
