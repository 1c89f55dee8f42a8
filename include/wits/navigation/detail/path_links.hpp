// The links on one body's path, and its way through the one that it is in.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <wits/core/detail/array.hpp>
#include <wits/core/fields.hpp>
#include <wits/navigation/navigation.hpp>

namespace wits::detail {

/// How close a step came to `place`, so that a long stride cannot jump over it.
template <class Vector>
float closest_pass(Vector before, Vector after, Vector place) {
  const Vector step = after - before;
  const Vector offset = place - before;
  const float share = clamp(dot(offset, step) / greater(dot(step, step), 1e-12F), 0.0F, 1.0F);
  return length(offset - step * share);
}

bool is_open(auto& nav, const PathResult::Link& link) {
  if constexpr (requires { nav.is_open(link); }) {
    return nav.is_open(link);
  } else {
    return true;
  }
}

class PathLinks {
 public:
  using Link = PathResult::Link;

  enum class Progress : std::uint8_t {
    going,
    stalled,   ///< The engine has not taken the link, and the body gets no nearer to its end.
    across,    ///< It is at the end, or the engine has left it on that side.
    given_up,  ///< The engine has left it on the side where it began.
  };

  explicit PathLinks(Memory* memory = std::pmr::get_default_resource()) : ahead_(memory) {}

  std::span<const Link> ahead() const { return {ahead_.data(), ahead_.size()}; }
  bool in_link() const { return stage_ != Stage::walking; }
  /// Only while `in_link`.
  const Link& current() const { return *latest_; }
  /// It has failed at one link twice running, so a third try is no better.
  bool keeps_failing() const { return failures_ >= 2; }

  /// The link that leads from `path[i]` to the point after it, if one does.
  const Link* leaving(std::span<const Point> path, std::size_t i) const {
    for (const Link& link : ahead_) {
      if (joins(link, path, i)) return &link;
    }
    return nullptr;
  }

  /// Forgets everything, and takes over the memory of `old`.
  void reuse(PathLinks& old) {
    ahead_.swap(old.ahead_);
    ahead_.clear();
  }

  /// Keeps those of `links` that are on `path`. They may be its own.
  void keep(std::span<const Link> links, std::span<const Point> path) {
    std::size_t kept = 0;
    if (links.size() > ahead_.size()) ahead_.resize(links.size());
    for (const Link& link : links) {
      std::size_t i = 0;
      while (i < path.size() && !joins(link, path, i)) ++i;
      if (i < path.size()) ahead_[kept++] = link;
    }
    ahead_.resize(kept);
  }

  void enter(const Link& link, Point position) {
    if (latest_ != link) failures_ = 0;
    latest_ = link;
    stage_ = Stage::entered;
    position_ = position;
    least_left_ = distance(position, link.to);
    idle_seconds_ = 0;
  }
  void take() { stage_ = in_link() ? Stage::taken : stage_; }
  void end() { stage_ = in_link() ? Stage::ended : stage_; }

  Progress follow(Point position, float seconds, float patience_seconds) {
    const Link& link = *latest_;
    const Point before = std::exchange(position_, position);
    const float left = distance(position, link.to);
    const bool over_half_way = left <= distance(position, link.from);
    if (stage_ == Stage::taken) return Progress::going;
    if (stage_ == Stage::ended) return over_half_way ? Progress::across : Progress::given_up;
    // A body whose height is the engine's business never comes to the very point.
    const bool beside_end = over_half_way && left >= distance(before, link.to) &&
                            magnitude(position.z - link.to.z) <= 1 &&
                            closest_pass(ground(before), ground(position), ground(link.to)) <= 0.1F;
    if (beside_end || closest_pass<Vec3>(before, position, link.to) <= 1e-3F) {
      return Progress::across;
    }
    idle_seconds_ += clamp(seconds, 0.0F, huge);
    if (left < least_left_ - 0.02F) {
      least_left_ = left;
      idle_seconds_ = 0;
    }
    return idle_seconds_ >= patience_seconds ? Progress::stalled : Progress::going;
  }

  void leave(Progress how) {
    stage_ = Stage::walking;
    if (how == Progress::across) {
      latest_.reset();
      failures_ = 0;
    } else {
      failures_ = how == Progress::stalled || failures_ != 0 ? 2 : 1;
    }
  }

  WITS_FIELDS(ahead_, latest_, position_, least_left_, idle_seconds_, stage_, failures_)

  bool is_sound() const { return stage_ <= Stage::ended && (!in_link() || latest_); }

 private:
  enum class Stage : std::uint8_t { walking, entered, taken, ended };

  static bool joins(const Link& link, std::span<const Point> path, std::size_t i) {
    return i + 1 < path.size() && link.from == path[i] && link.to == path[i + 1];
  }

  Array<Link> ahead_;
  std::optional<Link> latest_;  // The one that it is in, or has just failed at.
  Point position_;
  float least_left_ = 0;
  float idle_seconds_ = 0;
  Stage stage_ = Stage::walking;
  std::uint8_t failures_ = 0;
};

}  // namespace wits::detail
