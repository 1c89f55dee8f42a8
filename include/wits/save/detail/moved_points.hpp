// The id of a mere point spells where it is, so it must change when the point is moved.
#pragma once

#include <cstdint>
#include <unordered_map>
#include <unordered_set>
#include <wits/action/detail/place_ids.hpp>

namespace wits::detail::saving {

/// One id always becomes one other, and no two become the same.
class MovedPoints {
 public:
  explicit MovedPoints(Vec3 offset) : offset_(offset) {}

  /// An id gives only its square metre. This tells it exactly where the point was.
  void locate(EntityId id, Point place) {
    if (point_id_of(place) == id) settle(id, point_id_of(place + offset_));
  }

  EntityId operator()(EntityId id) {
    const auto whole = [](float steps) { return floor_to_int(steps + 0.5F); };
    return settle(id,
                  stepped_point_id(id, whole(offset_.x), whole(offset_.y), whole(offset_.z / 3)));
  }

 private:
  EntityId settle(EntityId id, EntityId wanted) {
    const auto [entry, is_new] = moved_.try_emplace(id.value(), wanted);
    // Two squares' points may have come to share one. The second takes the nearest that is free.
    for (std::int32_t step = 1; is_new && !taken_.insert(entry->second.value()).second; ++step)
      entry->second = stepped_point_id(wanted, step % 256, step / 256, 0);
    return entry->second;
  }

  Vec3 offset_;
  // Neither is iterated.
  std::unordered_map<std::uint64_t, EntityId> moved_;
  std::unordered_set<std::uint64_t> taken_;
};

}  // namespace wits::detail::saving
