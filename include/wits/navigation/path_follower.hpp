// One body's progress along its path: where to steer, and when it needs a new one.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/navigation/detail/path_box.hpp>
#include <wits/navigation/detail/path_links.hpp>
#include <wits/navigation/navigation.hpp>
#include <wits/navigation/steering.hpp>

namespace wits::detail {

std::uint64_t version_of(auto& nav) {
  if constexpr (requires { nav.version(); }) {
    return static_cast<std::uint64_t>(nav.version());
  } else {
    return 0;
  }
}

/// Where a body waits in a Navigator, and what its search has cost so far.
struct SearchTurn {
  std::uint8_t lane = 0;
  std::uint32_t work = 0;

  WITS_FIELDS(lane, work)
};

class PathFollower {
 public:
  explicit PathFollower(Memory* memory = std::pmr::get_default_resource())
      : path_(memory), links_(memory) {}

  EntityId id() const { return id_; }
  bool wants_search() const { return wants_search_ && placed_; }
  bool wants_check(std::uint64_t version) const {
    return has_path() && (version != version_ || is_checking());
  }
  bool is_checking() const { return has_path() && unchecked_from_ != 0; }
  std::span<const Point> path() const { return {path_.data() + next_, path_.size() - next_}; }
  const PathLinks& links() const { return links_; }
  PathLinks& links() { return links_; }
  SearchTurn& turn() { return turn_; }
  const SearchTurn& turn() const { return turn_; }

  /// What a search may cost in its lane while others wait: more than most of its length do.
  std::uint32_t fair_work() const {
    const float metres = clamp(gap(position_, destination_.to), 0.0F, 480.0F);
    return static_cast<std::uint32_t>(1024 + 32 * metres) << (4U * turn_.lane);
  }
  /// Whether `to` has more to do with where the body is than with what it last searched for.
  bool is_new_errand(Point to) const { return gap(to, searched_to_) > 1 + gap(position_, to) / 2; }

  /// Makes it a newcomer's, or nobody's, keeping only its memory.
  void reset(EntityId id) {
    PathFollower fresh(path_.memory());
    fresh.id_ = id;
    fresh.path_.swap(path_);
    fresh.path_.clear();
    fresh.links_.reuse(links_);
    *this = std::move(fresh);
  }

  void move_to(const Destination& destination) {
    const bool moved = !same(destination.to, destination_.to);
    const bool resized = !same(destination.radius, destination_.radius);
    const bool pushed_off = gap(position_, anchor_) > destination.arrive_radius + 0.5F;
    const bool tighter = destination.arrive_radius < destination_.arrive_radius;
    if (resized || status_ == MoveStatus::idle ||
        (status_ == MoveStatus::arrived && (moved || pushed_off || tighter))) {
      status_ = MoveStatus::moving;
      wants_search_ = true;
    }
    // A new goal gets a new chance, though the clock for being stuck runs on.
    if (moved && !only_drifted(destination.to)) status_ = MoveStatus::moving;
    goal_moved_ = goal_moved_ || moved;
    destination_ = destination;
  }

  /// It has nowhere to go but out of the link that it is in.
  void stop() {
    halt(MoveStatus::idle);
    wants_search_ = goal_moved_ = false;
    search_void_ = searching_;
  }

  Steering steer(auto& nav, Point position, float seconds, const NavigatorConfig& config) {
    if (!finite(position)) return {position, MoveStatus::no_path};
    if (links_.in_link()) {
      const Progress progress = links_.follow(position, seconds, config.stuck_seconds);
      // One that stalls in mid-air has no ground to look for another way from.
      if (progress == Progress::going ||
          (progress == Progress::stalled && !nav.is_clear(position, position, 0))) {
        if (goal_moved_) follow_goal(nav);
        return through_link(progress);
      }
      leave_link(progress, position);
    }
    if (!placed_) position_ = anchor_ = position;
    placed_ = true;
    const Point before = position_;
    position_ = position;
    if (status_ == MoveStatus::arrived || status_ == MoveStatus::idle) return {position, status_};
    if (goal_moved_) follow_goal(nav);
    if (has_path()) pass_corners(nav, before);
    if (enters_link(nav, before)) return through_link(Progress::going);
    if (on_last_leg()) approach_end(before);
    if (has_path()) {
      watch_progress(nav, seconds, config);
      return {path_[next_], status_, on_last_leg() && !truncated_};
    }
    if (status_ == MoveStatus::no_path &&
        (version_of(nav) != version_ || gap(position, anchor_) > config.stuck_distance)) {
      anchor_ = position;
      wants_search_ = true;
    }
    return {position, status_};
  }

  /// Call it when the path is known to be whole on this map, or that there is none.
  void note_ground(const GridMap& map) {
    if (!placed_ || version_ != map.version()) return;
    box_.set({map, destination_.radius}, position_, path(), destination_.to);
  }

  /// Takes a changed map as seen, if nothing has changed that could cut the path or open a way.
  void skip_edits_elsewhere(const GridMap& map, Point position) {
    if (version_ == map.version() || searching_ || is_checking()) return;
    const Point end = has_path() ? path_.back() : position;
    const bool shut_out = partial_ || status_ == MoveStatus::no_path;
    if (!box_.vouches({map, destination_.radius}, position, end, destination_.to, shut_out)) return;
    version_ = map.version();
  }

  /// Drops the part of the path that a change has cut. It stops between two legs once the budget is
  /// spent, and then `is_checking`. Returns the work done.
  std::uint32_t recheck(auto& nav, std::uint32_t budget) {
    is_checking() ? continue_search(nav) : void(version_ = version_of(nav));
    wants_search_ = wants_search_ || partial_;  // The way may have opened.
    std::uint32_t work = 1;
    const std::uint32_t first = greater(next_, std::exchange(unchecked_from_, 0U));
    for (std::uint32_t i = first; i < path_.size(); ++i) {
      if (i > first && work >= budget) {
        unchecked_from_ = i;
        break;
      }
      const Point from = i == next_ ? position_ : path_[i - 1];
      // A body that is pressed against a wall is not cut off by it.
      const bool pressed = i == next_ && !nav.is_clear(from, from, destination_.radius);
      work += 1 + static_cast<std::uint32_t>(clamp(gap(from, path_[i]) / 4, 0.0F, 4096.0F));
      const Link* const link = i == next_ ? nullptr : links_.leaving(path_, i - 1);
      if (link != nullptr ? !is_open(nav, *link)
                          : !nav.is_clear(from, path_[i], pressed ? 0 : destination_.radius)) {
        path_.resize(i);
        links_.keep(links_.ahead(), path());
        truncated_ = wants_search_ = true;
      }
    }
    return work;
  }

  PathRequest begin_search(auto& nav) {
    wants_search_ = false;
    searching_ = true;
    searched_to_ = destination_.to;
    version_ = version_of(nav);
    return {.from = position_, .to = destination_.to, .radius = destination_.radius};
  }

  /// The search under way is dropped, and is to be made again.
  void abandon_search() {
    wants_search_ = std::exchange(searching_, false) || wants_search_;
    search_void_ = false;
  }

  /// A change in mid-search or mid-check makes the path suspect, even if it is undone before the
  /// end.
  void continue_search(auto& nav) {
    if (version_of(nav) != version_) version_ = ~std::uint64_t{0};
  }

  /// `buffer` is what the search wrote into.
  void end_search(const PathResult& result, std::span<const Point> buffer) {
    searching_ = false;
    if (std::exchange(search_void_, false)) return;
    drop_path();
    box_ = {};
    path_.reserve(buffer.size());
    partial_ = result.status == PathStatus::partial;
    truncated_ = result.truncated;
    if (partial_ || result.status == PathStatus::found) {
      for (const Point point : buffer.first(lesser(result.count, buffer.size()))) {
        path_.push_back(point);
      }
    }
    links_.keep(result.links, path_);
    next_ = path_.size() > 1 && links_.leaving(path_, 0) == nullptr ? 1 : 0;
    goal_moved_ = !same(destination_.to, searched_to_);
    outdated_ = false;
    if (status_ == MoveStatus::arrived) {
      drop_path();
    } else if (!has_path()) {
      halt(MoveStatus::no_path);
    } else if (status_ == MoveStatus::no_path) {
      status_ = MoveStatus::moving;
    }
  }

  WITS_FIELDS(id_, destination_, searched_to_, position_, anchor_, path_, version_, next_,
              idle_seconds_, unchecked_seconds_, status_, placed_, goal_moved_, wants_search_,
              searching_, partial_, truncated_, outdated_, waited_, search_void_, links_,
              unchecked_from_, box_, turn_)

  bool is_sound() const {
    return next_ <= path_.size() && status_ <= MoveStatus::no_path && links_.is_sound();
  }

 private:
  using Link = PathResult::Link;
  using Progress = PathLinks::Progress;

  // By bits, so that a NaN that is issued again is not news.
  static bool same(float a, float b) {
    return std::bit_cast<std::uint32_t>(a) == std::bit_cast<std::uint32_t>(b);
  }
  static bool same(Point a, Point b) { return same(a.x, b.x) && same(a.y, b.y) && same(a.z, b.z); }
  static float gap(Point a, Point b) { return distance(ground(a), ground(b)); }

  bool has_path() const { return next_ < path_.size(); }
  bool on_last_leg() const { return std::size_t{next_} + 1 == path_.size(); }
  bool only_drifted(Point to) const {
    return distance(to, searched_to_) <= 1 + gap(position_, to) / 8;
  }
  void drop_path() {
    path_.clear();
    links_.keep({}, {});
    unchecked_from_ = 0;
    next_ = 0;
  }
  void halt(MoveStatus status) {
    drop_path();
    status_ = status;
    anchor_ = position_;
    idle_seconds_ = 0;
  }
  /// The search under way will answer this too.
  void ask_again() { wants_search_ = wants_search_ || !searching_; }

  float closest_pass(Point before, Point place) const {
    return detail::closest_pass(ground(before), ground(position_), ground(place));
  }

  /// From here until it leaves the link, the body is taken to be at the far end. So a new goal or a
  /// changed map gives it a path from there, which is ready when it lands.
  bool enters_link(auto& nav, Point before) {
    const Link* const link = links_.leaving(path_, next_);
    if (link == nullptr || closest_pass(before, link->from) > greater(destination_.radius, 0.1F) ||
        !nav.is_clear(position_, link->from, 0)) {
      return false;
    }
    // There may be no way back, so it does not jump on a path that is about to be replaced. It
    // waits only once, or a goal that keeps moving would hold it here.
    const bool shut = version_of(nav) != version_ && !is_open(nav, *link);
    if (shut || searching_ || (wants_search_ && !waited_)) {
      drop_path();
      ask_again();
      waited_ = true;
      return false;
    }
    links_.enter(*link, position_);
    position_ = path_[++next_];
    links_.keep(links_.ahead(), path());
    waited_ = false;
    status_ = MoveStatus::moving;
    return true;
  }

  Steering through_link(Progress progress) const {
    const bool stuck = progress == Progress::stalled || links_.keeps_failing();
    return {.target = links_.current().to,
            .status = stuck ? MoveStatus::stuck : MoveStatus::moving,
            .link = links_.current()};
  }

  void leave_link(Progress how, Point position) {
    links_.leave(how);
    if (status_ != MoveStatus::idle &&
        (how != Progress::across || distance(position, position_) > 1 + destination_.radius)) {
      // Whatever was planned from the far end is of no use here.
      halt(links_.keeps_failing() ? MoveStatus::stuck : MoveStatus::moving);
      search_void_ = searching_;
      wants_search_ = true;
    }
    position_ = anchor_ = position;
    idle_seconds_ = 0;
  }

  /// A goal that drifts a little, compared with how far off it is, only bends the last leg.
  void follow_goal(auto& nav) {
    goal_moved_ = false;
    outdated_ = true;
    const Point to = destination_.to;
    if (!searching_ && distance(position_, to) <= 2 &&
        nav.is_clear(position_, to, destination_.radius)) {
      // A body at the heels of its goal should not stand in the queue.
      const Point step[] = {position_, begin_search(nav).to};
      end_search({.status = PathStatus::found, .count = 2}, step);
    } else if (!only_drifted(to) || !has_path()) {
      // A step along the old path could make the old goal the nearer again, and so on for ever.
      if (dot(to - position_, searched_to_ - position_) < 0) drop_path();
      ask_again();
    } else if (!partial_ && !truncated_ &&
               (on_last_leg() || links_.leaving(path_, path_.size() - 2) == nullptr) &&
               nav.is_clear(on_last_leg() ? position_ : path_[path_.size() - 2], to,
                            destination_.radius)) {
      path_.back() = to;
      outdated_ = false;
    }
  }

  bool is_beyond_corner() const {
    return next_ > 0 &&
           dot(ground(position_ - path_[next_]), ground(path_[next_] - path_[next_ - 1])) >= 0;
  }

  /// In a crowd nobody hits a corner exactly, so being close with a clear way on is enough.
  void pass_corners(auto& nav, Point before) {
    const float close = destination_.radius + 0.5F + gap(before, position_);
    for (; next_ + 1 < path_.size(); ++next_) {
      const Point corner = path_[next_];
      if (gap(position_, corner) > close || links_.leaving(path_, next_) != nullptr) return;
      // One that is kept off the corner, as by a body that stands there, would circle it for ever.
      const bool kept_off =
          gap(before, corner) - gap(position_, corner) < gap(before, position_) / 2 - 1e-3F;
      const float radius = is_beyond_corner() ? 0 : destination_.radius * (kept_off ? 0.5F : 1);
      if (gap(position_, corner) > 0.02F && !nav.is_clear(position_, path_[next_ + 1], radius))
        return;
    }
  }

  void approach_end(Point before) {
    const bool settled = !truncated_ && !outdated_;
    // The end of a truncated path is not the goal, and a search from afar may only find it again.
    const float reach = clamp(destination_.arrive_radius, 1e-3F, truncated_ ? 0.25F : huge);
    const bool reached = closest_pass(before, path_.back()) <= reach;
    // If it asked at once, a path of one long leg would be searched again on every frame.
    const bool half_way =
        next_ == 0 || gap(position_, path_.back()) <= gap(position_, path_[next_ - 1]);
    if (outdated_ || (truncated_ && (reached || half_way))) ask_again();
    if (!reached) return;
    if (partial_ && !truncated_ && distance(searched_to_, destination_.to) <= 1) {
      halt(MoveStatus::no_path);
    } else if (settled) {
      halt(MoveStatus::arrived);
      wants_search_ = false;
    } else {
      drop_path();
    }
  }

  void watch_progress(auto& nav, float seconds, const NavigatorConfig& config) {
    const float elapsed = clamp(seconds, 0.0F, huge);
    idle_seconds_ += elapsed;
    if (gap(position_, anchor_) > config.stuck_distance) {
      anchor_ = position_;
      idle_seconds_ = 0;
      waited_ = false;
      status_ = MoveStatus::moving;
    } else if (idle_seconds_ >= config.stuck_seconds) {
      idle_seconds_ = 0;
      status_ = MoveStatus::stuck;
      ask_again();
    }
    // Now and then, see whether the body has been pushed round a corner, or wide of one.
    unchecked_seconds_ += elapsed;
    if (unchecked_seconds_ < 0.5F) return;
    unchecked_seconds_ = 0;
    const bool missed = !on_last_leg() && is_beyond_corner() &&
                        gap(position_, path_[next_]) > destination_.radius + 0.5F;
    // Head on to a corner, a body that is making no headway would take seconds to slide round it.
    const float radius = idle_seconds_ > 0.4F ? destination_.radius / 2 : 0;
    if (missed || !nav.is_clear(position_, path_[next_], radius)) ask_again();
  }

  EntityId id_;
  Destination destination_;
  Point searched_to_;
  Point position_;
  Point anchor_;  // Where it last made progress, or halted.
  Array<Point> path_;
  std::uint64_t version_ = 0;  // Of the map when the path was last known to be whole.
  std::uint32_t next_ = 0;
  float idle_seconds_ = 0;
  float unchecked_seconds_ = 0;
  MoveStatus status_ = MoveStatus::moving;
  bool placed_ = false;
  bool goal_moved_ = false;
  bool wants_search_ = true;
  bool searching_ = false;
  bool partial_ = false;
  bool truncated_ = false;
  bool outdated_ = false;     // The path ends where the goal used to be.
  bool waited_ = false;       // For a new path, at the start of a link.
  bool search_void_ = false;  // What the search under way finds will be of no use.
  PathLinks links_;
  std::uint32_t unchecked_from_ = 0;  // The point that a sliced check goes on from, or zero.
  PathBox box_;
  SearchTurn turn_;
};

}  // namespace wits::detail
