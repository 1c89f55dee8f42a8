// Writes how the slots of smart objects change.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <wits/action/detail/ledger.hpp>
#include <wits/debug/detail/trace_log.hpp>
#include <wits/debug/reflect.hpp>

namespace wits::detail {

class TraceSlots {
 public:
  /// Slots beyond `limit` are left out.
  TraceSlots(std::size_t limit, Memory* memory) : limit_(limit), known_(memory) {}

  void forget() { known_.clear(); }

  void write(TraceLog& log, const auto& system) {
    const Ledger& ledger = core_of(system).state.ledger;
    const Array<ObjectSlots::Entry>& all = ledger.slots.all();
    const std::size_t count = lesser(all.size(), limit_);
    // A removal moves the last slot into the gap. Its own row then follows the row that drops it.
    for (std::size_t i = 0; i < known_.size(); ++i) {
      if (i >= count || all[i].id != known_[i].id) write_gone(log, known_[i].id);
    }
    known_.resize(count);
    for (std::size_t i = 0; i < count; ++i) {
      const EntityId id = all[i].id;
      const Known now{id, system.slot_state(id), ledger.claims.a_holder_of(id), all[i].slot.place};
      if (std::exchange(known_[i], now) != now) write_slot(log, now, all[i].slot);
    }
  }

 private:
  static constexpr std::int64_t nothing = TraceLog::nothing;

  struct Known {
    EntityId id;
    SlotState state = SlotState::free;
    EntityId holder;
    Point place;  ///< Only a load changes it.

    friend bool operator==(const Known&, const Known&) = default;
  };

  static void write_gone(TraceLog& log, EntityId id) {
    log.row(TraceTable::slots, high_half(id),
            {low_half(id), nothing, nothing, 0, 0, nothing, nothing, 0, nothing, 0});
  }

  static void write_slot(TraceLog& log, const Known& now, const ObjectSlot& slot) {
    Label tags;
    for (const Name& tag : slot.tags) {
      if (tags != Label()) tags.append(", ");
      tags.append(tag.view());
    }
    const bool faces = slot.facing.x != 0 || slot.facing.y != 0;
    const double degrees = std::atan2(slot.facing.y, slot.facing.x) * 180 / pi;
    log.row(TraceTable::slots, high_half(now.id),
            {low_half(now.id), log.text(enumerator_name(now.state)), log.text(tags),
             centimetres(slot.place.x), centimetres(slot.place.y),
             faces ? (std::lround(degrees) + 360) % 360 : nothing, high_half(slot.object),
             low_half(slot.object), high_half(now.holder), low_half(now.holder)});
  }

  std::size_t limit_;
  Array<Known> known_;
};

}  // namespace wits::detail
