// Avoidance against DetourCrowd on a crossing, and on its own in a circle swap.
#include <DetourCrowd.h>
#include <DetourNavMesh.h>
#include <DetourNavMeshBuilder.h>
#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>
#include <wits/navigation/avoidance.hpp>
#include "bench/report.hpp"

namespace {

using wits::Vec2;

constexpr float radius = 0.5F;
constexpr float speed = 1.5F;
constexpr float step_seconds = 0.1F;
constexpr int crossing_steps = 100;

struct Trip {
  Vec2 from;
  Vec2 to;
};

std::vector<Trip> crossing() {
  wits::Random random(1);
  std::vector<Trip> trips;
  for (int i = 0; i < bench::sized(1000, 64); ++i) {
    const int row = i / 32;
    const Vec2 from = Vec2{static_cast<float>(i % 32), static_cast<float>(row)} * 2.5F +
                      Vec2{random.uniform(59.5F, 60.5F), random.uniform(59.5F, 60.5F)};
    trips.push_back({from, from + rotated(Vec2{50, 0}, 90 * static_cast<float>(random.below(4)))});
  }
  return trips;
}

/// Seed 0 is the exact circle.
std::vector<Trip> circle(std::uint64_t seed) {
  wits::Random random(seed);
  std::vector<Trip> trips;
  const int count = bench::sized(250, 6);
  for (int i = 0; i < count; ++i) {
    const Vec2 spoke =
        rotated(Vec2{70, 0}, 360 * static_cast<float>(i) / static_cast<float>(count));
    const Vec2 jitter{random.uniform(-0.25F, 0.25F), random.uniform(-0.25F, 0.25F)};
    trips.push_back({seed == 0 ? spoke : spoke + jitter, -spoke});
  }
  return trips;
}

class Ours {
 public:
  explicit Ours(const std::vector<Trip>& trips) : trips_(trips), velocities_(trips.size()) {
    for (const Trip& trip : trips) {
      walkers_.push_back({.position = trip.from, .radius = radius, .max_speed = speed});
    }
  }

  Vec2 position(std::size_t i) const { return walkers_[i].position; }

  void step() {
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      walkers_[i].preferred = (trips_[i].to - walkers_[i].position) / step_seconds;
    }
    avoidance_.steer(walkers_, step_seconds, velocities_);
    for (std::size_t i = 0; i < walkers_.size(); ++i) {
      walkers_[i].velocity = velocities_[i];
      walkers_[i].position += velocities_[i] * step_seconds;
    }
  }

 private:
  std::vector<Trip> trips_;
  std::vector<wits::Walker> walkers_;
  std::vector<Vec2> velocities_;
  wits::Avoidance avoidance_;
};

/// The Recast demo's agent settings and its medium quality, on one square polygon.
class Theirs {
 public:
  explicit Theirs(const std::vector<Trip>& trips) {
    build_mesh();
    bench::require(crowd_.init(static_cast<int>(trips.size()), radius, &mesh_), "Detour's crowd");
    dtObstacleAvoidanceParams quality = *crowd_.getObstacleAvoidanceParams(0);
    quality.velBias = 0.5F;
    quality.adaptiveDivs = 5;
    quality.adaptiveRings = 2;
    quality.adaptiveDepth = 2;
    crowd_.setObstacleAvoidanceParams(0, &quality);

    dtCrowdAgentParams agent{};
    agent.radius = radius;
    agent.height = 2;
    agent.maxAcceleration = 8;
    agent.maxSpeed = speed;
    agent.collisionQueryRange = 12 * radius;
    agent.pathOptimizationRange = 30 * radius;
    agent.updateFlags = DT_CROWD_OBSTACLE_AVOIDANCE;
    for (const Trip& trip : trips) {
      const std::array from{trip.from.x, 0.0F, trip.from.y};
      const std::array to{trip.to.x, 0.0F, trip.to.y};
      const int index = crowd_.addAgent(from.data(), &agent);
      const dtPolyRef floor = crowd_.getAgent(index)->corridor.getFirstPoly();
      bench::require(crowd_.requestMoveTarget(index, floor, to.data()), "Detour took the goal");
    }
  }

  Vec2 position(std::size_t i) {
    const dtCrowdAgent& agent = *crowd_.getAgent(static_cast<int>(i));
    return {agent.npos[0], agent.npos[2]};
  }

  void step() { crowd_.update(step_seconds, nullptr); }

 private:
  void build_mesh() {
    constexpr unsigned short side = 200;
    constexpr unsigned short border = 0x800F;
    const std::array<unsigned short, 12> corners{0, 0, 0, 0, 0, side, side, 0, side, side, 0, 0};
    const std::array<unsigned short, 8> polygon{0, 1, 2, 3, border, border, border, border};
    const unsigned short flags = 1;
    const unsigned char area = 0;
    dtNavMeshCreateParams tile{};
    tile.verts = corners.data();
    tile.vertCount = 4;
    tile.polys = polygon.data();
    tile.polyFlags = &flags;
    tile.polyAreas = &area;
    tile.polyCount = 1;
    tile.nvp = 4;
    tile.bmax[0] = tile.bmax[2] = side;
    tile.bmax[1] = tile.cs = tile.ch = tile.walkableClimb = 1;
    unsigned char* data = nullptr;
    int size = 0;
    bench::require(dtCreateNavMeshData(&tile, &data, &size) &&
                       dtStatusSucceed(mesh_.init(data, size, DT_TILE_FREE_DATA)),
                   "Detour took the mesh");
  }

  dtNavMesh mesh_;
  dtCrowd crowd_;
};

double progress(auto& crowd, const std::vector<Trip>& trips) {
  double metres = 0;
  for (std::size_t i = 0; i < trips.size(); ++i) {
    metres += distance(trips[i].from, trips[i].to) - distance(crowd.position(i), trips[i].to);
  }
  return metres / static_cast<double>(trips.size()) / (speed * step_seconds * crossing_steps);
}

struct Swap {
  double arrived = 1;
  double time = 0;
  double overlap = 0;
};

/// It ends when all are within a radius of their goals at once, or at five times the free time.
Swap swap_sides(const std::vector<Trip>& trips) {
  constexpr double free_steps = 140 / (speed * step_seconds);
  Ours crowd(trips);
  float closest_squared = 4 * radius * radius;
  std::size_t arrived = 0;
  int steps = 0;
  for (; arrived < trips.size() && steps < 5 * free_steps; ++steps) {
    crowd.step();
    arrived = 0;
    for (std::size_t i = 0; i < trips.size(); ++i) {
      if (distance(crowd.position(i), trips[i].to) <= radius) ++arrived;
      for (std::size_t j = 0; j < i; ++j) {
        closest_squared =
            std::min(closest_squared, length_squared(crowd.position(i) - crowd.position(j)));
      }
    }
  }
  return {static_cast<double>(arrived) / static_cast<double>(trips.size()), steps / free_steps,
          1 - std::sqrt(closest_squared) / (2 * radius)};
}

template <class Crowd>
bench::Case crossing_case(const char* name, std::unique_ptr<Crowd>& crowd,
                          const std::vector<Trip>& trips) {
  return {.name = name,
          .run =
              [&] {
                for (int step = 0; step < crossing_steps; ++step) crowd->step();
              },
          .items = static_cast<double>(trips.size()) * crossing_steps,
          .prepare = [&] { crowd = std::make_unique<Crowd>(trips); }};
}

}  // namespace

int main(int argc, char** argv) {
  bench::Report report(argc, argv);
  const std::vector<Trip> trips = crossing();
  std::unique_ptr<Ours> ours;
  std::unique_ptr<Theirs> theirs;
  const std::vector<double> ns =
      report.time({crossing_case("crossing/wits", ours, trips),
                   crossing_case("crossing/DetourCrowd", theirs, trips)});
  bench::require(progress(*ours, trips) > 0.5 && progress(*theirs, trips) > 0.5,
                 "both crowds went most of the way");

  Swap worst;
  for (std::uint64_t seed = 0; seed < 4; ++seed) {
    const Swap swap = swap_sides(circle(seed));
    worst = {std::min(worst.arrived, swap.arrived), std::max(worst.time, swap.time),
             std::max(worst.overlap, swap.overlap)};
  }

  report.figure("speedup_vs_detour", ns[1] / ns[0], bench::at_least(9));
  report.figure("crossing_progress", progress(*ours, trips), bench::at_least(0.9));
  report.figure("circle_arrived", worst.arrived, bench::at_least(1));
  report.figure("circle_time", worst.time, bench::at_most(1.6));
  report.figure("circle_overlap", worst.overlap, bench::at_most(0));
  report.figure("wits_ns", ns[0]);
  report.figure("detour_ns", ns[1]);
  report.figure("detour_progress", progress(*theirs, trips));
  return report.print();
}
