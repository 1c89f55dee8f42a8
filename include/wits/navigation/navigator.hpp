// Leads any number of bodies along paths, sharing a fixed budget of search between them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <type_traits>
#include <utility>
#include <wits/core/assert.hpp>
#include <wits/core/detail/array.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/result.hpp>
#include <wits/navigation/grid_search.hpp>
#include <wits/navigation/navigation.hpp>
#include <wits/navigation/path_follower.hpp>

namespace wits {
namespace detail {

/// Gives a source that cannot slice the same shape as one that can.
struct WholeSearch {
  PathRequest request;

  void begin(const PathRequest& next) { request = next; }
  PathResult resume(auto& nav, std::uint32_t /*budget*/, std::span<Point> path) const {
    return nav.find_path(request, path);
  }
  WITS_FIELDS(request)
};

/// Where searches go on that have cost more than their share in the lane before.
struct SlowLane {
  explicit SlowLane(Memory* memory) : queue(memory), search(memory) {}

  Array<std::uint32_t> queue;
  GridSearch search;
  bool searching = false;

  WITS_FIELDS(queue, search, searching)
};

template <class Nav>
auto make_search(Memory* memory) {
  if constexpr (!FindsInSlices<Nav>) {
    return WholeSearch{};
  } else if constexpr (std::is_constructible_v<typename Nav::Search, Memory*>) {
    return typename Nav::Search(memory);
  } else {
    return typename Nav::Search{};
  }
}

}  // namespace detail

/// Leads any number of bodies along paths, under one budget of search. Each frame, call `update`
/// once and `steer` for each body that is moving, always with the same map. It keeps no pointer to
/// the map, so it can be copied and saved, even in mid-search.
template <Navigation Nav>
class Navigator {
 public:
  /// A config that is out of range is misuse.
  explicit Navigator(const NavigatorConfig& config = {},
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : followers_(memory),
        free_(memory),
        queue_(memory),
        search_(detail::make_search<Nav>(memory)),
        slow_lanes_(memory),
        index_(memory),
        queued_(memory),
        buffer_(memory) {
    if (detail::expect(is_sound(config), config_rule)) config_ = config;
  }

  /// Starts a move, or changes one. Repeating a destination, or moving it a little, costs no search
  /// and does not hide that the body is stuck. The move starts from where `steer` next sees it.
  void move_to(EntityId id, const Destination& destination) {
    if (!detail::expect(static_cast<bool>(id), "Navigator::move_to needs an entity")) return;
    std::uint32_t slot = find(id);
    if (slot == detail::none) {
      if (free_.empty()) grow();
      slot = free_.back();
      free_.pop_back();
      followers_[slot].reset(id);
      index_.insert(slot, key_of());
    }
    if (followers_[slot].turn().lane != 0 && followers_[slot].is_new_errand(destination.to)) {
      leave_slow_lane(slot);
    }
    followers_[slot].move_to(destination);
  }

  /// Forgets the body, if it is known. A move that has ended is remembered until this is called.
  void cancel(EntityId id) {
    const std::uint32_t slot = find(id);
    if (slot == detail::none) return;
    if (searching_ && queue_[0] == slot) searching_ = false;
    if (followers_[slot].turn().lane != 0) leave_slow_lane(slot);
    index_.erase(slot, key_of());
    followers_[slot].reset({});
    free_.push_back(slot);
  }

  /// As `cancel`, but a body that is in a link first gets across: steer it until it is `idle`.
  void stop(EntityId id) {
    const std::uint32_t slot = find(id);
    if (slot == detail::none) return;
    followers_[slot].links().in_link() ? followers_[slot].stop() : cancel(id);
  }

  /// Says that the engine is playing the link that the body is in. However long that takes and
  /// wherever the body goes, it stays in the link until `end_link`.
  void take_link(EntityId id) {
    if (const std::uint32_t slot = find(id); slot != detail::none) followers_[slot].links().take();
  }
  /// The body goes on from where `steer` next sees it. If that is nearer to the link's start, it
  /// has failed to cross and gets a new path; if it fails at one link twice running, it is stuck.
  void end_link(EntityId id) {
    if (const std::uint32_t slot = find(id); slot != detail::none) followers_[slot].links().end();
  }

  /// Searches, and checks paths against a changed map, first come, first served. On a GridMap, a
  /// search that proves dear steps aside and shares the budget with those behind it. Returns the
  /// work done. Whatever runs over the budget is taken from the next updates.
  template <class Map>
    requires std::is_same_v<std::remove_const_t<Map>, Nav>
  std::uint64_t update(Map& nav) {
    const std::uint64_t repaid = detail::lesser<std::uint64_t>(debt_, config_.work_per_update);
    const std::uint64_t budget = config_.work_per_update - repaid;
    std::uint64_t work = 0;
    // A share for each lane, and then whatever is left for any that can use it.
    const unsigned lanes = 1 + static_cast<unsigned>(slow_lanes_.size());
    first_lane_ = (first_lane_ % lanes + 1) % lanes;
    for (unsigned i = 0; i < 2 * lanes && work < budget; ++i) {
      const unsigned sharers = i < lanes ? lanes - i : 1;
      work += serve_lane(nav, (first_lane_ + i) % lanes, (budget - work + sharers - 1) / sharers);
    }
    debt_ = debt_ - repaid + (work > budget ? work - budget : 0);
    return work;
  }

  /// Where the body should head now, `seconds` after the last call. While it waits for a path it
  /// is `moving`. At the end of a partial path it has `no_path`, until the way opens.
  template <class Map>
    requires std::is_same_v<std::remove_const_t<Map>, Nav>
  Steering steer(Map& nav, EntityId id, Point position, float seconds) {
    const std::uint32_t slot = find(id);
    if (slot == detail::none) return {position};
    detail::PathFollower& follower = followers_[slot];
    if constexpr (on_grid) follower.skip_edits_elsewhere(nav, position);
    const Steering steering = follower.steer(nav, position, seconds, config_);
    if (steering.status == MoveStatus::idle) {
      cancel(id);
    } else if (!queued_[slot] &&
               (follower.wants_search() || follower.wants_check(detail::version_of(nav)))) {
      queued_[slot] = true;
      queue_.push_back(slot);
    }
    return steering;
  }

  /// The points that the body has yet to pass. Valid until the next call that is not const.
  std::span<const Point> path(EntityId id) const {
    const std::uint32_t slot = find(id);
    return slot == detail::none ? std::span<const Point>{} : followers_[slot].path();
  }
  /// The links among them, in order, without the one that it is in. Valid for as long.
  std::span<const PathResult::Link> links(EntityId id) const {
    const std::uint32_t slot = find(id);
    if (slot == detail::none) return {};
    return followers_[slot].links().ahead();
  }

  /// The settings that it was made with, or has loaded.
  const NavigatorConfig& config() const { return config_; }

  WITS_FIELDS(config_, followers_, free_, queue_, search_, debt_, searching_, slow_lanes_,
              first_lane_)

  /// Refuses a loaded navigator that is damaged, and rebuilds what is not saved.
  Result<> after_load() {
    if (!is_sound(config_)) return Error{config_rule};
    const Error damaged{"a navigator's bodies, queue and free slots do not agree"};
    index_.clear();
    for (std::uint32_t slot = 0; slot < followers_.size(); ++slot) {
      const EntityId id = followers_[slot].id();
      if (!followers_[slot].is_sound() || find(id) != detail::none) return damaged;
      if (id) index_.insert(slot, key_of());
    }
    queued_.assign(followers_.size(), false);
    if (!mark_once(free_)) return damaged;
    queued_.assign(followers_.size(), false);
    if (!mark_once(queue_) || (searching_ && queue_.empty()) || !accept_lanes()) return damaged;
    if constexpr (on_grid) {
      if (searching_ && !search_.begun_)
        return Error{"a navigator waits for a search that has not begun"};
    }
    for (const std::uint32_t slot : free_) {
      if (followers_[slot].id()) return damaged;
    }
    return {};
  }

 private:
  // Another source's searches may keep their state in the source, so only one can be under way.
  static constexpr bool on_grid = std::is_same_v<Nav, GridMap>;
  static constexpr unsigned slow_lane_count = on_grid ? 2 : 0;
  static constexpr const char* config_rule =
      "a Navigator needs some work for each update, and from 8 to 65536 points";

  static bool is_sound(const NavigatorConfig& config) {
    return config.work_per_update > 0 && config.max_points >= 8 && config.max_points <= 65536;
  }

  auto key_of() const {
    return [this](std::uint32_t slot) { return followers_[slot].id().value(); };
  }
  std::uint32_t find(EntityId id) const {
    return index_.find(id.value(), [&](std::uint32_t slot) { return followers_[slot].id() == id; });
  }

  void grow() {
    free_.push_back(static_cast<std::uint32_t>(followers_.size()));
    followers_.resize(followers_.size() + 1);
    queued_.push_back(false);
    free_.reserve(followers_.size());
    queue_.reserve(followers_.size());
  }

  /// Sets `queued_` for these slots. False if one is repeated or does not exist.
  bool mark_once(const detail::Array<std::uint32_t>& slots) {
    for (const std::uint32_t slot : slots) {
      if (slot >= queued_.size() || std::exchange(queued_[slot], true)) return false;
    }
    return true;
  }

  bool accept_lanes() {
    std::size_t slowed = 0;
    for (const detail::PathFollower& follower : followers_)
      slowed += follower.turn().lane != 0 ? 1 : 0;
    if (!slow_lanes_.empty() && slow_lanes_.size() != slow_lane_count) return false;
    const bool any = slowed != 0;
    for (std::size_t i = 0; i < slow_lanes_.size(); ++i) {
      detail::SlowLane& lane = slow_lanes_[i];
      if (!any) {  // A save from 1.0 leaves the lanes as they were before the load.
        lane.queue.clear();
        lane.searching = false;
      }
      if (!mark_once(lane.queue) ||
          (lane.searching && (lane.queue.empty() || !lane.search.begun_))) {
        return false;
      }
      for (const std::uint32_t slot : lane.queue) {
        if (followers_[slot].turn().lane != i + 1) return false;
      }
      slowed -= lane.queue.size();
    }
    return slowed == 0;
  }

  std::uint64_t serve_lane(auto& nav, unsigned lane, std::uint64_t budget) {
    if constexpr (on_grid) {
      if (lane != 0) {
        detail::SlowLane& slow = slow_lanes_[lane - 1];
        return serve_queue(nav, slow.queue, slow.search, slow.searching, budget);
      }
    }
    return serve_queue(nav, queue_, search_, searching_, budget);
  }

  /// `searching` is for the first in the queue.
  std::uint64_t serve_queue(auto& nav, detail::Array<std::uint32_t>& queue, auto& search,
                            bool& searching, std::uint64_t budget) {
    std::uint64_t work = 0;
    std::size_t served = 0;
    while (served < queue.size() && work < budget) {
      const std::uint32_t slot = queue[served];
      detail::PathFollower& follower = followers_[slot];
      auto slice = static_cast<std::uint32_t>(budget - work);
      if constexpr (on_grid) {
        if (served + 1 < queue.size() && follower.turn().lane < slow_lane_count) {
          const std::uint32_t spent = searching ? follower.turn().work : 0;
          if (spent >= follower.fair_work()) {
            step_aside(slot, search);
            searching = false;
            ++served;
            continue;
          }
          slice = detail::lesser(slice, follower.fair_work() - spent);
        }
      }
      work += serve(nav, follower, search, searching, slice);
      if (searching || follower.is_checking()) continue;
      if constexpr (on_grid) follower.note_ground(nav);
      follower.turn() = {};
      queued_[slot] = false;
      ++served;
    }
    for (std::size_t i = served; i < queue.size(); ++i) queue[i - served] = queue[i];
    queue.resize(queue.size() - served);
    return work;
  }

  std::uint64_t serve(auto& nav, detail::PathFollower& follower, auto& search, bool& searching,
                      std::uint32_t budget) {
    std::uint32_t work = 0;
    if (!searching) {
      if (follower.wants_check(detail::version_of(nav))) work = follower.recheck(nav, budget);
      if (follower.is_checking() || !follower.wants_search()) return work + 1;
      search.begin(follower.begin_search(nav));
      follower.turn().work = 0;
    }
    follower.continue_search(nav);
    buffer_.resize(config_.max_points);
    const PathResult result = search.resume(nav, work < budget ? budget - work : 1, buffer_);
    searching = result.status == PathStatus::searching;
    if (!searching) follower.end_search(result, buffer_);
    const std::uint32_t searched = detail::greater(result.work, 1U);
    follower.turn().work += detail::lesser(searched, ~follower.turn().work);
    return std::uint64_t{work} + searched;
  }

  /// Moves a search to the next lane, where it starts again if it has to wait.
  void step_aside(std::uint32_t slot, GridSearch& search) {
    slow_lanes_.resize(slow_lane_count);
    detail::SlowLane& next = slow_lanes_[followers_[slot].turn().lane++];
    if (next.queue.empty()) {
      std::swap(search, next.search);
      next.searching = true;
    } else {
      followers_[slot].abandon_search();
    }
    search.reset();
    next.queue.reserve(followers_.size());
    next.queue.push_back(slot);
  }

  void leave_slow_lane(std::uint32_t slot) {
    detail::PathFollower& follower = followers_[slot];
    detail::SlowLane& lane = slow_lanes_[follower.turn().lane - 1U];
    std::size_t place = 0;
    while (lane.queue[place] != slot) ++place;
    if (place == 0) lane.searching = false;
    lane.queue.erase(place);
    follower.abandon_search();
    follower.turn() = {};
    queued_[slot] = false;
  }

  NavigatorConfig config_;
  detail::Array<detail::PathFollower> followers_;
  detail::Array<std::uint32_t> free_;
  detail::Array<std::uint32_t> queue_;
  decltype(detail::make_search<Nav>(nullptr)) search_;
  std::uint64_t debt_ = 0;
  bool searching_ = false;                      // For the first in the queue.
  detail::Array<detail::SlowLane> slow_lanes_;  // None until a search has stepped aside.
  std::uint32_t first_lane_ = 0;

  detail::HashIndex index_;
  detail::Array<bool> queued_;
  detail::Array<Point> buffer_;
};

}  // namespace wits
