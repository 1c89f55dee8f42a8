// Local avoidance: velocities that take a crowd where it wants to go without overlapping.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <wits/core/assert.hpp>
#include <wits/core/detail/hash_index.hpp>
#include <wits/core/random.hpp>
#include <wits/navigation/detail/crowd_grid.hpp>
#include <wits/navigation/detail/heaps.hpp>
#include <wits/navigation/detail/wall_limits.hpp>
#include <wits/navigation/reciprocal.hpp>

namespace wits {

/// A straight wall, solid from both sides and of no thickness.
struct WallSegment {
  Vec2 from;  ///< One end.
  Vec2 to;    ///< The other end.
};

/// What `Avoidance::steer` keeps walkers out of. Give either part, both or neither.
struct Walls {
  std::span<const WallSegment> segments{};  ///< Walls of any shape.
  const GridMap* map = nullptr;             ///< Its blocked cells are walls.
};

/// Steers a crowd so that its walkers pass each other. Walkers that move by the velocities it gives
/// never come to overlap each other or a wall, at any step; those that start overlapped part. It
/// finds no paths: take `preferred` from one.
///
/// It keeps nothing between calls but scratch memory, so there is nothing to save. The same walkers
/// in the same order give the same bits. Call it once for each floor of a level.
class Avoidance {
 public:
  /// A config that is out of range is misuse.
  explicit Avoidance(AvoidanceConfig config = {},
                     std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : config_(config),
        grid_(memory),
        heaps_(memory),
        buried_grid_(memory),
        is_buried_(memory),
        walkers_(memory),
        states_(memory),
        contacts_(memory),
        kept_limits_(memory),
        wall_links_(memory),
        nearby_walls_(memory),
        limits_(memory) {
    if (!detail::expect(config.horizon_seconds > 0 && config.look_ahead_metres >= 0,
                        "avoidance needs a horizon above zero and a look-ahead of zero or more")) {
      config_ = {};
    }
  }

  /// Writes a velocity for each walker, to hold for `seconds`. One at NaN, or over 10,000 km out,
  /// gets zero and is ignored by the rest; any other such number counts as zero. Everyone
  /// searches as far as the largest and fastest must, so one giant slows the whole call.
  void steer(std::span<const Walker> walkers, float seconds, std::span<Vec2> velocities,
             const Walls& walls = {}) {
    if (!detail::expect(walkers.size() == velocities.size(), "steer needs a velocity a walker") ||
        !detail::expect(seconds > 0 && seconds < most, "steer needs a step above zero seconds")) {
      return;
    }
    seconds_ = seconds;
    work_ = 0;
    sort(walkers);
    link(walls.segments);
    for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) plan(slot, walls);
    share_pushes();
    share_gaps();
    for (Vec2& velocity : velocities) velocity = {};
    for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
      velocities[states_[slot].index] = allowed(slot);
    }
  }

  /// How many pairs of walkers the last `steer` looked at, which is most of its cost.
  std::uint64_t work() const { return work_; }

 private:
  static constexpr float most = 1.0e7F;
  /// Pushing keeps this share of two radii free, which lets a packed crowd still move.
  static constexpr float cushion = 0.1F;

  struct State {
    Vec2 velocity;
    std::uint32_t index = 0;
    std::uint32_t first_limit = detail::none;
    std::uint32_t first_wall = detail::none;
  };
  /// Two walkers that could touch within the step. The normal points from `a` to `b`.
  struct Contact {
    std::uint32_t a;
    std::uint32_t b;
    Vec2 normal;
    float gap;
    float touch;
  };
  template <class T>
  struct Link {
    T value;
    std::uint32_t next;
  };

  static bool sane(Vec2 v) {
    return detail::finite(v) && std::abs(v.x) < most && std::abs(v.y) < most;
  }
  static float sane(float size) {
    return detail::finite(size) && size > 0 && size < most ? size : 0;
  }
  detail::Stride stride(std::uint32_t slot) const {
    const Walker& walker = walkers_[slot];
    return {walker.position, walker.radius, walker.max_speed, seconds_};
  }

  void sort(std::span<const Walker> walkers) {
    const auto each = [&](auto&& visit) {
      for (std::size_t i = 0; i < walkers.size(); ++i) {
        if (sane(walkers[i].position)) visit(i, walkers[i].position);
      }
    };
    std::size_t count = 0;
    float widest = detail::least_wall_gap;
    float fastest = 0;
    each([&](std::size_t i, Vec2 /*position*/) {
      ++count;
      widest = detail::greater(widest, sane(walkers[i].radius));
      fastest = detail::greater(fastest, sane(walkers[i].max_speed));
    });
    range_ = 2 * widest + detail::greater(config_.look_ahead_metres,
                                          2 * (fastest * seconds_ + widest * cushion));
    walkers_.resize(count);
    states_.resize(count);
    // Room for a packed crowd from the start, so that a jam does not allocate.
    contacts_.reserve(4 * count);
    kept_limits_.reserve(10 * count);
    limits_.reserve(64);
    contacts_.clear();
    kept_limits_.clear();
    const auto place = [&](std::size_t i, std::uint32_t slot) {
      const Walker& given = walkers[i];
      const float max_speed = sane(given.max_speed);
      walkers_[slot] = {
          given.position, sane(given.velocity) ? given.velocity : Vec2{},
          sane(given.preferred) ? detail::no_longer_than(given.preferred, max_speed) : Vec2{},
          sane(given.radius), max_speed};
      states_[slot] = {{}, static_cast<std::uint32_t>(i)};
    };
    grid_.build(count, range_, each, place);
    first_buried_ = static_cast<std::uint32_t>(count);
    if (grid_.fullest() > detail::Heaps::crowded_cell) set_heaps_apart(walkers, each, place);
  }

  /// Those who are buried see nobody and nobody sees them, or a heap would cost its size squared.
  void set_heaps_apart(std::span<const Walker> walkers, auto&& each, auto&& place) {
    heaps_.reset(walkers_.size());
    is_buried_.assign(walkers.size(), false);
    each([&](std::size_t i, Vec2 position) {
      is_buried_[i] = heaps_.buries(position, sane(walkers[i].radius));
      first_buried_ -= static_cast<std::uint32_t>(is_buried_[i]);
    });
    if (first_buried_ == walkers_.size()) return;
    const auto those = [&](bool buried) {
      return [&, buried](auto&& visit) {
        each([&](std::size_t i, Vec2 position) {
          if (is_buried_[i] == buried) visit(i, position);
        });
      };
    };
    grid_.build(first_buried_, range_, those(false), place);
    buried_grid_.build(walkers_.size() - first_buried_, range_, those(true),
                       [&](std::size_t i, std::uint32_t slot) { place(i, first_buried_ + slot); });
  }

  /// Gives each walker a list of the segments that it could touch within the step.
  void link(std::span<const WallSegment> segments) {
    wall_links_.clear();
    if (segments.empty()) return;
    wall_links_.reserve(2 * walkers_.size());
    nearby_walls_.reserve(16);
    const Vec2 margin{range_ / 2, range_ / 2};
    for (const auto& [from, to] : segments) {
      if (!sane(from) || !sane(to)) continue;
      const detail::NearbyWall wall{from, to};
      const Vec2 low{detail::lesser(from.x, to.x), detail::lesser(from.y, to.y)};
      const Vec2 high{detail::greater(from.x, to.x), detail::greater(from.y, to.y)};
      const auto link_run = [&](std::uint32_t slot, std::uint32_t last) {
        for (; slot < last; ++slot) {
          const detail::Stride step = stride(slot);
          const detail::NearbyWall seen{wall.from - step.from, wall.to - step.from};
          const Vec2 nearest = detail::nearest_on_segment(seen.from, seen.to);
          if (length_squared(nearest) > step.reach() * step.reach()) continue;
          prepend(wall_links_, states_[slot].first_wall, seen);
        }
      };
      grid_.within(low - margin, high + margin, link_run);
      if (first_buried_ == walkers_.size()) continue;
      buried_grid_.within(low - margin, high + margin, [&](std::uint32_t slot, std::uint32_t last) {
        link_run(first_buried_ + slot, first_buried_ + last);
      });
    }
  }

  template <class T>
  static void prepend(detail::Array<Link<T>>& links, std::uint32_t& first, T value) {
    links.push_back({value, first});
    first = static_cast<std::uint32_t>(links.size() - 1);
  }

  void plan(std::uint32_t slot, const Walls& walls) {
    State& state = states_[slot];
    const bool buried = slot >= first_buried_;
    const detail::NearestWalkers neighbours = buried ? detail::NearestWalkers{} : look_round(slot);
    if (walkers_[slot].max_speed == 0) return;
    limits_.clear();
    for (std::uint32_t at = state.first_wall; at != detail::none; at = wall_links_[at].next) {
      nearby_walls_.push_back(wall_links_[at].value);
    }
    detail::add_wall_limits(nearby_walls_, stride(slot), limits_);
    if (walls.map != nullptr) detail::add_wall_limits(*walls.map, stride(slot), limits_);
    for (const detail::HalfPlane& limit : limits_) prepend(kept_limits_, state.first_limit, limit);
    state.velocity = buried ? scatter(slot)
                            : detail::plan_velocity(walkers_[slot], walkers_.data(), neighbours,
                                                    config_.horizon_seconds, limits_);
  }

  /// Each keeps to a direction of its own, so that a heap spreads at walking pace.
  Vec2 scatter(std::uint32_t slot) const {
    const Walker& self = walkers_[slot];
    if (self.radius == 0) return self.preferred;
    const Vec2 way = ground(Random(states_[slot].index).direction());
    return self.preferred / 2 + way * (self.max_speed - length(self.preferred) / 2);
  }

  /// Finds a walker's neighbours, and records its contacts with those in later slots.
  detail::NearestWalkers look_round(std::uint32_t slot) {
    constexpr std::uint32_t batch = 64;
    // In a heap this deep any push outwards will do, and seeing everyone would be quadratic.
    constexpr int heap = 16;
    const Walker& self = walkers_[slot];
    detail::NearestWalkers neighbours;
    std::uint32_t found[2 * batch];
    std::uint32_t count = 0;
    int overlapped = 0;
    const auto digest = [&] {
      for (std::uint32_t i = 0; i < count && overlapped < heap; ++i) {
        if (found[i] == slot) continue;
        const Walker& other = walkers_[found[i]];
        const float squared = length_squared(other.position - self.position);
        const float touch = self.radius + other.radius;
        const float look = touch + config_.look_ahead_metres;
        if (squared < look * look) neighbours.offer(squared - touch * touch, found[i]);
        const float reach = touch * (1 + cushion) + (self.max_speed + other.max_speed) * seconds_;
        if (!(squared < reach * reach)) continue;
        const bool deep = 4 * squared <= touch * touch;
        overlapped += static_cast<int>(deep);
        if (found[i] > slot || deep) add_contact(slot, found[i]);
      }
      count = 0;
    };
    grid_.around(self.position, [&](std::uint32_t other, std::uint32_t last) {
      work_ += last - other;
      while (other < last && overlapped < heap) {
        for (const std::uint32_t end = detail::lesser(last, other + batch); other < end; ++other) {
          found[count] = other;
          count += static_cast<std::uint32_t>(
              length_squared(walkers_[other].position - self.position) < range_ * range_);
        }
        if (count >= batch) digest();
      }
    });
    digest();
    return neighbours;
  }

  void add_contact(std::uint32_t a, std::uint32_t b) {
    if (walkers_[a].max_speed + walkers_[b].max_speed == 0) return;
    const Vec2 offset = walkers_[b].position - walkers_[a].position;
    Vec2 normal = normalized(offset);
    if (normal == Vec2{}) {
      // On one spot, each leaves in a direction of its own.
      const Vec2 way_a = ground(Random(states_[a].index).direction());
      const Vec2 way_b = ground(Random(states_[b].index).direction());
      normal = normalized(way_b - way_a, {a < b ? 1.0F : -1.0F, 0});
    }
    const float touch = walkers_[a].radius + walkers_[b].radius;
    contacts_.push_back({a, b, normal, length(offset) - touch, touch});
  }

  /// Where plans still collide, each gives up half the difference, so that a push travels through
  /// a crowd and opens a way. A few rounds only come close to settling that.
  void share_pushes() {
    for (int round = 0; round < 4; ++round) {
      if (round != 0) {
        for (std::uint32_t slot = 0; slot < walkers_.size(); ++slot) {
          if (states_[slot].first_limit != detail::none) states_[slot].velocity = allowed(slot);
        }
      }
      for (const Contact& contact : contacts_) {
        Vec2& a = states_[contact.a].velocity;
        Vec2& b = states_[contact.b].velocity;
        const float room = (contact.gap - cushion * contact.touch) / seconds_;
        const float excess = detail::greater(dot(a - b, contact.normal) - room, 0.0F);
        const float part = excess * share_of_a(contact);
        a += contact.normal * -part;
        b += contact.normal * (excess - part);
      }
    }
  }

  /// Splits each gap between its two walkers, as near to their plans as it can. Each then keeps to
  /// its own side whatever the other does, which is what rules out overlap.
  void share_gaps() {
    for (const Contact& contact : contacts_) {
      // Those who start well inside each other must be free to be pushed out.
      if (contact.gap < -cushion * contact.touch) continue;
      State& a = states_[contact.a];
      State& b = states_[contact.b];
      const float room = detail::greater(contact.gap, 0.0F) / seconds_;
      const float spare = room - dot(a.velocity - b.velocity, contact.normal);
      const float own =
          detail::clamp(dot(a.velocity, contact.normal) + spare * share_of_a(contact), 0.0F, room);
      prepend(kept_limits_, a.first_limit, {contact.normal, own});
      prepend(kept_limits_, b.first_limit, {-contact.normal, room - own});
    }
  }

  float share_of_a(const Contact& contact) const {
    if (walkers_[contact.a].max_speed == 0) return 0;
    return walkers_[contact.b].max_speed == 0 ? 1 : 0.5F;
  }

  Vec2 allowed(std::uint32_t slot) {
    limits_.clear();
    for (std::uint32_t at = states_[slot].first_limit; at != detail::none;
         at = kept_limits_[at].next) {
      limits_.push_back(kept_limits_[at].value);
    }
    return detail::nearest_allowed(limits_.data(), limits_.size(), states_[slot].velocity,
                                   walkers_[slot].max_speed);
  }

  AvoidanceConfig config_;
  float seconds_ = 0;
  float range_ = 0;
  detail::CrowdGrid grid_;
  detail::Heaps heaps_;
  detail::CrowdGrid buried_grid_;
  detail::Array<bool> is_buried_;  ///< In the caller's order.
  std::uint32_t first_buried_ = 0;
  std::uint64_t work_ = 0;
  detail::Array<Walker>
      walkers_;  ///< In the order of one grid and then the other, as is `states_`.
  detail::Array<State> states_;
  detail::Array<Contact> contacts_;
  detail::Array<Link<detail::HalfPlane>> kept_limits_;
  detail::Array<Link<detail::NearbyWall>> wall_links_;
  detail::Array<detail::NearbyWall> nearby_walls_;
  detail::Array<detail::HalfPlane> limits_;
};

}  // namespace wits
