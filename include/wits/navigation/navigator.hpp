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
    followers_[slot].move_to(destination);
  }

  /// Forgets the body, if it is known. A move that has ended is remembered until this is called.
  void cancel(EntityId id) {
    const std::uint32_t slot = find(id);
    if (slot == detail::none) return;
    if (searching_ && queue_[0] == slot) searching_ = false;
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

  /// Searches, and checks paths against a changed map, first come, first served. Returns the work
  /// done. Whatever runs over the budget is taken from the next updates.
  template <class Map>
    requires std::is_same_v<std::remove_const_t<Map>, Nav>
  std::uint64_t update(Map& nav) {
    const std::uint64_t repaid = detail::lesser<std::uint64_t>(debt_, config_.work_per_update);
    const std::uint64_t budget = config_.work_per_update - repaid;
    std::uint64_t work = 0;
    std::size_t served = 0;
    while (served < queue_.size() && work < budget) {
      work += serve(nav, followers_[queue_[served]], static_cast<std::uint32_t>(budget - work));
      if (!searching_) queued_[queue_[served++]] = false;
    }
    for (std::size_t i = served; i < queue_.size(); ++i) queue_[i - served] = queue_[i];
    queue_.resize(queue_.size() - served);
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

  WITS_FIELDS(config_, followers_, free_, queue_, search_, debt_, searching_)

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
    if (!mark_once(free_) || !mark_once(queue_) || (searching_ && queue_.empty())) return damaged;
    if constexpr (std::is_same_v<decltype(search_), GridSearch>) {
      if (searching_ && !search_.begun_)
        return Error{"a navigator waits for a search that has not begun"};
    }
    for (const std::uint32_t slot : free_) {
      if (followers_[slot].id()) return damaged;
    }
    return {};
  }

 private:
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

  /// Leaves `queued_` true for just these slots. False if one is repeated or does not exist.
  bool mark_once(const detail::Array<std::uint32_t>& slots) {
    queued_.assign(followers_.size(), false);
    for (const std::uint32_t slot : slots) {
      if (slot >= queued_.size() || std::exchange(queued_[slot], true)) return false;
    }
    return true;
  }

  std::uint64_t serve(auto& nav, detail::PathFollower& follower, std::uint32_t budget) {
    std::uint64_t work = 0;
    if (!searching_) {
      if (follower.wants_check(detail::version_of(nav))) work = follower.recheck(nav);
      if (!follower.wants_search()) return work + 1;
      search_.begin(follower.begin_search(nav));
    }
    follower.continue_search(nav);
    buffer_.resize(config_.max_points);
    const PathResult result = search_.resume(nav, budget, buffer_);
    searching_ = result.status == PathStatus::searching;
    if (!searching_) follower.end_search(result, buffer_);
    return work + detail::greater(result.work, 1U);
  }

  NavigatorConfig config_;
  detail::Array<detail::PathFollower> followers_;
  detail::Array<std::uint32_t> free_;
  detail::Array<std::uint32_t> queue_;
  decltype(detail::make_search<Nav>(nullptr)) search_;
  std::uint64_t debt_ = 0;
  bool searching_ = false;  // For the first in the queue.

  detail::HashIndex index_;
  detail::Array<bool> queued_;
  detail::Array<Point> buffer_;
};

}  // namespace wits
