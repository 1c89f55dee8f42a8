// The navigation axes of `growth`: more requests for paths, and a larger map under the same game.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>
#include <wits/core/random.hpp>
#include <wits/sim/world.hpp>
#include "../report.hpp"

namespace bench::growth {

/// Rooms of 16 m, with a door 2 m wide in each wall, and bodies that walk between them.
class Rooms {
 public:
  static constexpr int room = 16;

  /// Bodies keep to a square of `town` cells in the middle of the map.
  Rooms(int side, int town, std::uint32_t work_per_update)
      : world({.paths = {.work_per_update = work_per_update}}),
        low_((side - town) / 2),
        town_(town) {
    std::vector<std::uint8_t> weights;
    for (int y = 0; y < side; ++y) {
      for (int x = 0; x < side; ++x) {
        const bool wall =
            (x % room == 0 && y % room / 2 != 2) || (y % room == 0 && x % room / 2 != 5);
        weights.push_back(wall ? 0 : 1);
      }
    }
    world.set_map({side, side, weights});
  }

  /// A place in the town that is clear of the walls.
  wits::Point anywhere() {
    const auto along = [&] {
      const auto rooms = static_cast<int>(random_.below(static_cast<std::uint32_t>(town_ / room)));
      return static_cast<float>(low_ + rooms * room) + random_.uniform(3, room - 2);
    };
    return {along(), along()};
  }

  void add_walkers(int count) {
    for (int i = 0; i < count; ++i) walkers.push_back(world.add({.position = anywhere()}));
  }

  void send(wits::EntityId id, wits::Point to) {
    world.apply(id, wits::MoveTo<wits::Vec3>{to, 4, true, true});
  }

  /// Gives each walker a new trip once a second, and counts those that are under way 3 ticks later.
  void tick() {
    constexpr std::size_t period = 60;
    for (std::size_t i = ticks % period; i < walkers.size(); i += period) {
      world.apply(walkers[i], wits::Stop{});
      send(walkers[i], anywhere());
    }
    for (std::size_t i = (ticks - 3) % period; ticks >= 3 && i < walkers.size(); i += period) {
      ++trips_;
      started_ += world.path(walkers[i]).empty() ? 0U : 1U;
    }
    world.step(1.0F / 60, [](auto...) {});
    ++ticks;
  }

  void check() const {
    require(trips_ > 0 && started_ * 100 >= trips_ * 95, "95% of trips have a path in 3 ticks");
  }

  wits::sim::World world;
  std::vector<wits::EntityId> walkers;
  std::size_t ticks = 0;

 private:
  wits::Random random_{1};
  int low_;
  int town_;
  std::size_t trips_ = 0;
  std::size_t started_ = 0;
};

/// 10 requests a tick from 600 bodies on a 256 m map, times `scale`, with the budget to match.
class PathRequests {
 public:
  explicit PathRequests(int scale, bool tiny_run = false)
      : rooms_(tiny_run ? 64 : 256, tiny_run ? 64 : 256, 20000 * static_cast<unsigned>(scale)) {
    rooms_.add_walkers((tiny_run ? 60 : 600) * scale);
  }

  void tick() { rooms_.tick(); }
  void check() const { rooms_.check(); }

 private:
  Rooms rooms_;
};

/// One town in the middle of a map of 320 m, or of 1,024 m at scale 10. It has 300 bodies on trips
/// of their own, 100 with a shared goal, and an ogre that is sent where it does not fit. A door in
/// it swings on every tick, and every half second so does the only gate between the map's two
/// halves.
class MapArea {
 public:
  explicit MapArea(int scale, bool tiny_run = false)
      : middle_(tiny_run ? (scale == 1 ? 32 : 96) : (scale == 1 ? 160 : 512)),
        rooms_(2 * middle_, tiny_run ? 64 : 128, 20000) {
    wits::sim::World& world = rooms_.world;
    for (int y = 0; y < 2 * middle_; ++y) world.map()->set_blocked(middle_, y, y != middle_ + 4);
    rooms_.add_walkers(tiny_run ? 60 : 300);
    const wits::Point camp = at(-8, -8);
    world.share_goal(0, camp, 3);
    for (int i = 0; i < (tiny_run ? 10 : 100); ++i) {
      wits::Point start = rooms_.anywhere();
      while (start.x > static_cast<float>(middle_) || distance(start, camp) < 16) {
        start = rooms_.anywhere();
      }
      marchers_.push_back({world.add({.position = start}), start});
      rooms_.send(marchers_.back().id, camp);
    }
    for (int i = 0; i < 25; ++i) {
      const bool wall = (i % 5 % 4 == 0 || i / 5 % 4 == 0) && i != 2;
      world.map()->set_blocked(middle_ - 26 + i % 5, middle_ + 22 + i / 5, wall);
    }
    ogre_ = world.add({.position = at(-8, 8), .radius = 0.9F});
  }

  void tick() {
    wits::GridMap& map = *rooms_.world.map();
    map.set_blocked(middle_ - Rooms::room, middle_ + 4, rooms_.ticks % 2 == 0);
    map.set_blocked(middle_, middle_ + 4, rooms_.ticks % 60 >= 30);
    if (rooms_.ticks % 60 == 0) {
      rooms_.world.apply(ogre_, wits::Stop{});
      rooms_.send(ogre_, at(-23.5F, 24.5F));
    }
    rooms_.tick();
  }

  void check() const {
    rooms_.check();
    const wits::sim::World& world = rooms_.world;
    require(world.position(ogre_) != at(-8, 8), "the ogre sets out for the hut");
    for (const Marcher& marcher : marchers_) {
      require(world.position(marcher.id) != marcher.start, "all set out for the shared goal");
    }
  }

 private:
  struct Marcher {
    wits::EntityId id;
    wits::Point start;
  };

  wits::Point at(float x, float y) const {
    return {static_cast<float>(middle_) + x, static_cast<float>(middle_) + y};
  }

  int middle_;
  Rooms rooms_;
  std::vector<Marcher> marchers_;
  wits::EntityId ogre_;
};

}  // namespace bench::growth
