// Choose, exit, enter and execute against a hand-written switch, and the cost of compiling.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>
#include <wits/agent/solo.hpp>
#include "bench/decide/compile.hpp"

namespace {

constexpr std::size_t flock = 10000;
constexpr int ticks = 200;

/// What the hooks update. Both sides must end with the same.
std::uint64_t ours_total = 0;

template <std::uint64_t Number, class... K>
struct Counted {
  using Needs = wits::Needs<K...>;
  static void enter(wits::Context& /*self*/) { ours_total += 100 * Number; }
  static wits::Status execute(wits::Context& /*self*/, const typename K::Value&... /*values*/) {
    ours_total += Number;
    return wits::Status::running;
  }
  static void exit(wits::Context& /*self*/, wits::ExitReason /*reason*/) {
    ours_total += 10000 * Number;
  }
};
struct Flee : Counted<1, wits::Predator> {};
struct Eat : Counted<2, wits::Food> {};
struct Flock : Counted<3, wits::Friend> {};
struct Wander : Counted<4> {};

struct HomeDistance : wits::Key<float> {};

struct Sheep
    : wits::AIPlayer<Sheep, wits::Keys<wits::Predator, wits::Food, wits::Friend, HomeDistance>,
                     wits::Actions<Flee, Eat, Flock, Wander>> {
  static constexpr wits::Senses senses{};
  static constexpr float hysteresis_seconds = 0;  // The switch has none.

  void analyze_world(const wits::Percepts& /*seen*/) {}

  void choose_action(auto& choice) const {
    if (choice.attempt(Flee{})) return;
    if (choice.attempt(Eat{})) return;
    if (*recall<HomeDistance>() < 30 && choice.attempt(Flock{})) return;
    choice.otherwise(Wander{});
  }
};

struct Nowhere {
  using Handle = std::uint32_t;
  using Vector = wits::Vec2;
  static constexpr wits::Space space{};
  static bool alive(Handle /*body*/) { return true; }
  static Vector position(Handle /*body*/) { return {}; }
  static Vector velocity(Handle /*body*/) { return {}; }
  static Vector facing(Handle /*body*/) { return {1, 0}; }
  static wits::Kinds kinds(Handle /*body*/) { return {}; }
  static bool line_clear(Vector /*from*/, Vector /*to*/) { return true; }
  static void for_each_within(Vector /*centre*/, float /*radius*/, auto&& /*visit*/) {}
  static void apply(Handle /*body*/, const wits::MoveTo<Vector>& /*move*/) {}
  static void apply(Handle /*body*/, wits::Stop /*intent*/) {}
};

struct Roll {
  bool predator = false;
  bool food = false;
  bool mate = false;
  float home_distance = 0;
};

/// Gives every sheep its blackboard on tick 0, and a tenth of them a new one on each later tick.
void roll(int tick, auto&& set) {
  wits::Random random(1, 0, static_cast<std::uint64_t>(tick));
  for (std::size_t i = 0; i < flock; ++i) {
    if (tick != 0 && !random.chance(0.1F)) continue;
    set(i,
        Roll{random.chance(0.2F), random.chance(0.3F), random.chance(0.7F), random.uniform(0, 40)});
  }
}

struct Switch {
  struct Mind {
    Roll board;
    int mode = 0;
  };
  std::vector<Mind> minds = std::vector<Mind>(flock);
  std::uint64_t total = 0;
  int tick = 0;

  void prepare() {
    roll(tick++, [&](std::size_t i, Roll board) { minds[i].board = board; });
  }

  /// As `decide_all` orders its creatures: 64 at a time, by the action that each is running.
  void run() {
    for (std::size_t first = 0; first < minds.size(); first += 64) {
      std::uint64_t by_mode[5] = {};
      for (std::size_t i = 0; i < std::min<std::size_t>(64, minds.size() - first); ++i)
        by_mode[minds[first + i].mode] |= std::uint64_t{1} << i;
      for (std::uint64_t left : by_mode) {
        for (; left != 0; left &= left - 1)
          decide(minds[first + static_cast<std::size_t>(std::countr_zero(left))]);
      }
    }
  }

  void decide(Mind& mind) {
    const Roll& board = mind.board;
    const int mode = board.predator                           ? 1
                     : board.food                             ? 2
                     : board.mate && board.home_distance < 30 ? 3
                                                              : 4;
    if (mode != mind.mode) {
      hook<10000>(mind.mode);
      hook<100>(mind.mode = mode);
    }
    hook<1>(mode);
  }

  template <std::uint64_t Weight>
  void hook(int mode) {
    switch (mode) {
      case 1:
        total += Weight;
        break;
      case 2:
        total += 2 * Weight;
        break;
      case 3:
        total += 3 * Weight;
        break;
      case 4:
        total += 4 * Weight;
        break;
      default:
        break;
    }
  }
};

struct Ours {
  Nowhere world;
  std::vector<wits::Solo<Sheep>> sheep;
  int tick = 0;

  Ours() {
    sheep.reserve(flock);
    for (std::uint32_t i = 0; i < flock; ++i) sheep.emplace_back(world, i);
  }

  void prepare() {
    roll(tick++, [&](std::size_t i, Roll board) {
      Sheep& one = *sheep[i];
      board.predator ? one.remember<wits::Predator>(wits::Sighting{})
                     : one.forget<wits::Predator>();
      board.food ? one.remember<wits::Food>(wits::Sighting{}) : one.forget<wits::Food>();
      board.mate ? one.remember<wits::Friend>(wits::Sighting{}) : one.forget<wits::Friend>();
      one.remember<HomeDistance>(board.home_distance);
    });
  }

  void run() { wits::Solo<Sheep>::decide_all(sheep, world); }
};

}  // namespace

int main(int argc, char** argv) {
  bench::Report report(argc, argv);
  Switch by_hand;
  Ours ours;
  const std::vector<double> ns = report.time(
      {{"hand-written switch", [&] { by_hand.run(); }, flock, [&] { by_hand.prepare(); }},
       {"wits", [&] { ours.run(); }, flock, [&] { ours.prepare(); }}},
      ticks);
  bench::require(by_hand.total == ours_total, "both sides ran the same hooks");
  report.figure("switch_ns", ns[0]);
  report.figure("wits_ns", ns[1]);
  report.figure("cost_vs_switch", ns[1] / ns[0], bench::at_most(2.5));
  if (!bench::tiny) bench::report_compile_times(report);
  return report.print();
}
