#include <doctest/doctest.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <vector>
#include <wits/navigation/avoidance.hpp>
#include "support/counting_memory.hpp"
#include "support/misuse.hpp"

namespace {
namespace avoidance_test {

using wits::Vec2;
using wits::Walker;
using wits::WallSegment;

struct Crowd {
  float seconds = 0.1F;
  std::vector<WallSegment> walls{};
  const wits::GridMap* map = nullptr;
  wits::Avoidance avoidance = wits::Avoidance();
  std::vector<Walker> walkers{};
  std::vector<Vec2> goals{};

  void add(const Walker& walker, Vec2 goal) {
    walkers.push_back(walker);
    goals.push_back(goal);
  }
  void step(auto&& next_target) {
    std::vector<Vec2> velocities(walkers.size());
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      walkers[i].preferred = (next_target(i) - walkers[i].position) / seconds;
    }
    avoidance.steer(walkers, seconds, velocities, {walls, map});
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      walkers[i].velocity = velocities[i];
      walkers[i].position += velocities[i] * seconds;
    }
  }
  void run(int steps) {
    for (int i = 0; i < steps; ++i) step([&](std::size_t walker) { return goals[walker]; });
  }
  bool arrived() const {
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      if (!(distance(walkers[i].position, goals[i]) < 0.25F)) return false;
    }
    return true;
  }
  float overlap() const {
    float deepest = 0;
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      for (std::size_t j = 0; j < i; ++j) {
        deepest = std::max(deepest, walkers[i].radius + walkers[j].radius -
                                        distance(walkers[i].position, walkers[j].position));
      }
    }
    return deepest;
  }
};

TEST_CASE("a walker with nobody about gets the velocity it prefers, up to its top speed") {
  const std::array<Walker, 2> walkers{
      {{.preferred = {1, 0.5F}}, {.position = {0, 50}, .preferred = {0, 8}, .max_speed = 2}}};
  std::array<Vec2, 2> velocities{};
  wits::Avoidance avoidance;
  avoidance.steer({}, 0.1F, {});
  avoidance.steer(walkers, 0.1F, velocities);
  CHECK(velocities == std::array<Vec2, 2>{{{1, 0.5F}, {0, 2}}});
}

TEST_CASE("walkers in exact symmetry change sides, at any step") {
  for (const float seconds : {1 / 60.0F, 0.1F, 0.5F}) {
    for (const int count : {2, 3, 4, 8, 24}) {
      Crowd crowd{seconds};
      for (int i = 0; i < count; ++i) {
        const Vec2 spoke =
            rotated(Vec2{8, 0}, 360 * static_cast<float>(i) / static_cast<float>(count));
        crowd.add({spoke}, -spoke);
      }
      for (int step = 0; static_cast<float>(step) * seconds < 40 && !crowd.arrived(); ++step) {
        crowd.run(1);
        REQUIRE(crowd.overlap() < 1e-4F);
      }
      CAPTURE(seconds);
      CAPTURE(count);
      CHECK(crowd.arrived());
    }
  }
}

TEST_CASE("200 walkers pass through a door three bodies wide, from both sides") {
  Crowd crowd{.walls = {{{0, 1.5F}, {0, 100}}, {{0, -1.5F}, {0, -100}}}};
  for (int i = 0; i < 200; ++i) {
    const float side = i < 100 ? -1 : 1;
    const int row = i % 100 / 10;
    const Vec2 start{side * static_cast<float>(5 + 2 * (i % 10)), static_cast<float>(2 * row - 9)};
    crowd.add({start}, {-start.x - 8 * side, start.y});
  }
  const auto through_door = [&](std::size_t i) {
    const Vec2 at = crowd.walkers[i].position;
    const float way = crowd.goals[i].x > 0 ? 1 : -1;
    if (at.x * way > 0.5F) return crowd.goals[i];
    return std::abs(at.y) < 1 ? Vec2{2 * way, at.y} : Vec2{-0.5F * way, at.y > 0 ? 0.8F : -0.8F};
  };
  for (int step = 0; step < 4000 && !crowd.arrived(); ++step) {
    crowd.step(through_door);
    if (step % 50 == 0) REQUIRE(crowd.overlap() < 1e-3F);
  }
  CHECK(crowd.arrived());
}

TEST_CASE("walkers of any size and speed overlap neither each other nor a wall") {
  wits::Random random(3);
  for (const float seconds : {0.02F, 0.1F, 0.1F, 1.0F, 4.0F}) {
    Crowd crowd{seconds};
    const auto place = [&] { return Vec2{random.uniform(-12, 12), random.uniform(-12, 12)}; };
    const auto wall_gap = [&](Vec2 at) {
      float least = 100;
      for (const auto& [from, to] : crowd.walls) {
        least = std::min(least, length(wits::detail::nearest_on_segment(from - at, to - at)));
      }
      return least;
    };
    for (int i = 0; i < 6; ++i) crowd.walls.push_back({place(), place()});
    crowd.walls.push_back({{1, 1}, {1, 1}});
    while (crowd.walkers.size() < 50) {
      const Walker walker{.position = place(),
                          .radius = random.chance(0.1F) ? 2 : random.uniform(0.1F, 0.6F),
                          .max_speed = random.chance(0.1F) ? 0 : random.uniform(0.5F, 9)};
      crowd.walkers.push_back(walker);
      if (crowd.overlap() > 0 || wall_gap(walker.position) < walker.radius) {
        crowd.walkers.pop_back();
      } else {
        crowd.goals.push_back(place() * 0.3F);
      }
    }
    for (int step = 0; step < 100; ++step) {
      const std::vector<Walker> before = crowd.walkers;
      crowd.run(1);
      REQUIRE(crowd.overlap() < 1e-3F);
      for (std::size_t i = 0; i < before.size(); ++i) {
        const Walker& walker = crowd.walkers[i];
        const Vec2 moved = walker.position - before[i].position;
        REQUIRE(length(walker.velocity) <= walker.max_speed * 1.001F);
        for (const float part : {0.25F, 0.5F, 0.75F, 1.0F}) {
          REQUIRE(wall_gap(before[i].position + moved * part) > walker.radius - 1e-3F);
        }
      }
    }
  }
}

TEST_CASE("the joints of a straight wall do not slow a walker that slides along it") {
  wits::GridMap map(30, 4);
  Crowd crowd;
  SUBCASE("segments") {
    for (int x = 0; x < 30; ++x) {
      crowd.walls.push_back({{static_cast<float>(x), 1}, {static_cast<float>(x + 1), 1}});
    }
  }
  SUBCASE("cells") {
    for (int x = 0; x < 30; ++x) map.set_blocked(x, 0, true);
    crowd.map = &map;
  }
  crowd.add({{2, 1.5F}}, {40002, -29998.5F});
  crowd.run(100);
  CHECK(distance(crowd.walkers[0].position, Vec2{14, 1.5F}) < 0.01F);
}

TEST_CASE("walkers on one point part, the same way each run") {
  for (const std::size_t count : {2U, 3U, 100U}) {
    std::array<Crowd, 2> runs;
    for (Crowd& crowd : runs) {
      crowd.walkers.assign(count, {{7, -7}});
      for (int step = 0; step < 150; ++step) {
        crowd.step([&](std::size_t i) { return crowd.walkers[i].position; });
      }
      CHECK(crowd.overlap() < 0.01F);
    }
    for (std::size_t i = 0; i < count; ++i) {
      CHECK(runs[0].walkers[i].position == runs[1].walkers[i].position);
    }
  }
}

TEST_CASE("a heap costs in proportion to its size all the while that it spreads") {
  for (const std::size_t count : {150U, 1500U}) {
    Crowd crowd;
    crowd.walkers.assign(count, {.position = {7, -7}, .radius = 0.4F, .max_speed = 5});
    std::uint64_t most = 0;
    for (int step = 0; step < 30; ++step) {
      crowd.step([&](std::size_t i) { return crowd.walkers[i].position; });
      most = std::max(most, crowd.avoidance.work());
    }
    CHECK(most > count);
    CHECK(most < 400 * count);
    const auto far_out = std::ranges::count_if(crowd.walkers, [](const Walker& one) {
      return distance(one.position, Vec2{7, -7}) > 4;
    });
    CHECK(static_cast<std::size_t>(far_out) > count / 2);
  }
}

TEST_CASE("nobody leaves a heap through a wall") {
  wits::GridMap map(40, 40);
  for (int y = 0; y < 40; ++y) map.set_blocked(21, y, true);
  Crowd crowd{.walls = {{{19, 0}, {19, 40}}}, .map = &map};
  crowd.walkers.assign(200, {.position = {20, 20}, .radius = 0.4F});
  for (int step = 0; step < 30; ++step)
    crowd.step([&](std::size_t i) { return crowd.walkers[i].position; });
  for (const Walker& walker : crowd.walkers) CHECK(std::abs(walker.position.x - 20) < 0.601F);
}

TEST_CASE("a queue behind a walker that stops and starts does not spring back") {
  Crowd crowd{.walls = {{{-99, 0.6F}, {99, 0.6F}}, {{-99, -0.6F}, {99, -0.6F}}}};
  for (int i = 0; i < 12; ++i) crowd.add({{-1.3F * static_cast<float>(i), 0}}, {90, 0});
  float given_back = 0;
  for (int step = 0; step < 400; ++step) {
    crowd.walkers[0].max_speed = step % 40 < 10 ? 1.5F : 0;
    crowd.run(1);
    given_back += std::max(-crowd.walkers.back().velocity.x, 0.0F) * crowd.seconds;
  }
  CHECK(given_back < 1);
  CHECK(crowd.walkers.back().position.x > 2);
}

TEST_CASE("a queue leaves room in the open, and closes up along a wall") {
  const auto length_of_queue = [](float from_wall) {
    Crowd crowd{.walls = {{{-50, 0}, {50, 0}}}};
    for (int i = 0; i < 2; ++i) crowd.add({{-2 * static_cast<float>(i), from_wall}}, {});
    crowd.walkers[0].max_speed = 0.01F;
    for (Vec2& goal : crowd.goals) goal = {40, from_wall};
    float least = 2;
    for (int step = 0; step < 30; ++step) {
      crowd.run(1);
      least = std::min(least, distance(crowd.walkers[0].position, crowd.walkers[1].position));
    }
    return least;
  };
  CHECK(length_of_queue(0.5F) < length_of_queue(10) - 0.05F);
}

TEST_CASE("NaN and huge numbers give finite velocities and leave the others alone") {
  constexpr float infinity = std::numeric_limits<float>::infinity();
  const std::vector<Walker> sound{{{0, 0}, {1, 0}, {1, 0}}, {{2, 0}, {-1, 0}, {-1, 0}}};
  std::vector<Vec2> expected(2);
  wits::Avoidance avoidance;
  avoidance.steer(sound, 0.1F, expected);
  for (const float bad : {std::numeric_limits<float>::quiet_NaN(), infinity, -3.0e38F, 3.0e38F}) {
    std::vector<Walker> walkers = sound;
    walkers.push_back({{bad, 0}, {}, {1, 0}});
    walkers.push_back({{bad, bad}});
    walkers.push_back({{50, 0}, {bad, 0}, {0, bad}});
    walkers.push_back({.position = {50, 0.5F}, .radius = bad});
    walkers.push_back({.position = {50, 1}, .max_speed = bad});
    const std::array<WallSegment, 1> walls{{{{bad, 0}, {1, 0}}}};
    std::vector<Vec2> velocities(walkers.size(), {9, 9});
    avoidance.steer(walkers, 0.1F, velocities, {walls});
    CHECK(velocities[0] == expected[0]);
    CHECK(velocities[1] == expected[1]);
    CHECK(velocities[2] == Vec2{});
    for (const Vec2 velocity : velocities) CHECK(length(velocity) <= 1.501F);
  }
}

TEST_CASE("avoidance memory follows the crowd and not the world, and a steady step needs no more") {
  std::vector<std::size_t> bytes;
  for (const float spacing : {1.5F, 20000.0F}) {
    test::CountingMemory memory;
    Crowd crowd{.walls = {{{-9.0e6F, -9.0e6F}, {9.0e6F, 9.0e6F}}},
                .avoidance = wits::Avoidance({}, &memory)};
    for (int i = 0; i < 100; ++i) {
      const int row = i / 10;
      crowd.add({Vec2{static_cast<float>(i % 10) - 4.5F, static_cast<float>(row)} * spacing}, {});
    }
    crowd.run(1);
    const std::size_t warm = memory.allocations;
    crowd.run(100);
    CHECK(memory.allocations == warm);
    bytes.push_back(memory.bytes_in_use);
  }
  CHECK(bytes[0] == bytes[1]);
}

TEST_CASE("a bad step, setting or output size is misuse of avoidance") {
  const std::array<Walker, 1> walkers{};
  std::array<Vec2, 1> velocities{{{9, 9}}};
  wits::Avoidance avoidance;
  CHECK_FALSE(test::misuse_of([&] { avoidance.steer(walkers, 0.1F, {}); }).empty());
  CHECK_FALSE(test::misuse_of([&] { avoidance.steer(walkers, 0, velocities); }).empty());
  CHECK_FALSE(test::misuse_of([] { const wits::Avoidance bad({.horizon_seconds = 0}); }).empty());
  CHECK(velocities[0] == Vec2{9, 9});
}

}  // namespace avoidance_test
}  // namespace
