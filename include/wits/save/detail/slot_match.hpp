// Finds the slots that a parcel mentions among those of the system that it is put into.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <vector>
#include <wits/action/detail/ledger.hpp>

namespace wits::detail::saving {

/// Each system numbers its own slots, so a parcel carries those that it mentions. One is matched to
/// the slot here that has its place, facing and tags. The rest are gone, as is any claim on them.
class SlotMatch {
 public:
  SlotMatch(Ledger& parcel, const ObjectSlots& here, Vec3 offset) {
    std::unordered_set<std::uint64_t> matched;
    for (const ObjectSlots::Entry& theirs : parcel.slots.all()) {
      const Point place = theirs.slot.place + offset;
      EntityId best;
      here.for_each_near(place, tolerance, [&](const ObjectSlots::Entry& ours) {
        if (distance(ours.slot.place, place) > tolerance || !are_alike(ours.slot, theirs.slot) ||
            matched.contains(ours.id.value()) || best == theirs.id)
          return;
        if (!best || ours.id == theirs.id || ours.id < best) best = ours.id;
      });
      if (best) matched.insert(ids_.emplace(theirs.id.value(), best).first->second.value());
    }
    parcel.slots = ObjectSlots(parcel.mail.memory());
    const std::vector<Claim> claims(parcel.claims.all().begin(), parcel.claims.all().end());
    for (const Claim& claim : claims) {
      if (is_slot_id(claim.target) && !ids_.contains(claim.target.value()))
        parcel.claims.release(claim.holder, claim.target);
    }
  }

  EntityId operator()(EntityId theirs) const {
    const auto found = ids_.find(theirs.value());
    return found != ids_.end() ? found->second : EntityId(slot_ids);  // No slot is numbered 0.
  }

 private:
  static constexpr float tolerance = 0.05F;

  static bool are_alike(const ObjectSlot& a, const ObjectSlot& b) {
    bool same = a.facing == b.facing && a.tags.size() == b.tags.size();
    for (const Name& tag : a.tags) same = same && b.has_tag(tag);
    return same;
  }

  std::unordered_map<std::uint64_t, EntityId> ids_;
};

}  // namespace wits::detail::saving
