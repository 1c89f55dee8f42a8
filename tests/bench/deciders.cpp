// What a behaviour tree costs against the same logic as plain code, and a plan against a think.
#include <cstddef>
#include <cstdint>
#include <wits/data/creature_file.hpp>
#include "deciders/planners.hpp"
#include "flock.hpp"
#include "report.hpp"
#include "support/counting_memory.hpp"

namespace {

using namespace deciders;

constexpr std::uint32_t ticks_a_roll = 16;

template <class Creature>
struct Scene {
  std::uint32_t count = bench::sized(10000U, 100);
  test::CountingMemory memory;
  Yard yard{std::vector<std::uint64_t>(count)};
  AISystem<Yard, Creature> ai{{.tick_seconds = 0.1F}, &memory};
  Random random{1};

  explicit Scene(const Creature& creature = {}) {
    for (std::uint32_t body = 0; body < count; ++body) ai.spawn(yard, body, creature);
  }

  void roll() {
    for (std::uint32_t body = 0; body < count; ++body) {
      for (unsigned flag = 0; flag < 8; ++flag)
        ai.template get<Creature>(body)->set_flag(flag, random.chance(0.25F));
    }
  }
  void run() {
    for (std::uint32_t tick = 0; tick < ticks_a_roll; ++tick) ai.tick(yard);
  }
  bench::Case timed(const char* name) {
    roll();
    run();
    return {name, [this] { run(); }, static_cast<double>(count) * ticks_a_roll, [this] { roll(); }};
  }
};

}  // namespace

int main(int argc, char** argv) {
  bench::Report report(argc, argv);
  Bestiary<FileGuard> bestiary({});
  const Result<> loaded = load_creature_file(bestiary, guard_file, "guard.toml");
  bench::require(static_cast<bool>(loaded), loaded.error().message);

  Scene<CodeGuard> code;
  Scene<TreeGuard> tree;
  Scene<FileGuard> file(*bestiary.create("guard"));
  Scene<Smith> smiths;
  const auto flip = [&] {
    smiths.ai.for_each_creature([](auto /*body*/, Smith& smith) { smith.stock.on_credit ^= true; });
  };
  const auto plan = [&] { smiths.ai.tick(smiths.yard); };
  for (int i = 0; i < 3; ++i) {
    flip();
    plan();
  }
  bench::Flock flock(bench::Field(code.count));
  flock.spawn(bench::Sheep{}, bench::Wolf{});
  flock.tick(bench::warm_ticks);

  const std::vector<bench::Case> cases = {
      code.timed("code"),
      tree.timed("tree"),
      file.timed("tree from a file"),
      {"a new plan", plan, static_cast<double>(smiths.count), flip},
      {"a sheep's think", [&] { flock.system.tick(flock.field); },
       static_cast<double>(flock.field.animals()),
       [&] { flock.move(0, flock.field.animals()), flock.tick(); }}};
  const auto allocations = [&] {
    return tree.memory.allocations + file.memory.allocations + smiths.memory.allocations;
  };
  const std::size_t before = allocations();
  const Tick first_tick = tree.ai.clock().now;
  const std::vector<double> ns = report.time(cases, 21);
  const auto ticks = static_cast<double>(tree.ai.clock().now - first_tick);
  const auto allocated = static_cast<double>(allocations() - before);

  bench::require(
      tree.yard.histories == code.yard.histories && file.yard.histories == code.yard.histories,
      "all three had the same enters and exits, on the same ticks");
  const std::uint64_t history = smiths.yard.histories[0];
  flip();
  plan();
  bench::require(smiths.yard.histories[0] != history && smiths.ai.get<Smith>(0)->running<A<0>>(),
                 "a smith starts a new plan in every think");

  report.figure("code_ns", ns[0]);
  report.figure("tree_ns", ns[1]);
  report.figure("tree_vs_code", ns[1] / ns[0], bench::at_most(1.5));
  report.figure("file_tree_vs_code", ns[2] / ns[0], bench::at_most(2));
  report.figure("tree_bytes",
                (static_cast<double>(tree.memory.bytes_in_use) -
                 static_cast<double>(code.memory.bytes_in_use)) /
                    code.count,
                bench::at_most(32));
  report.figure("plan_ns", ns[3]);
  report.figure("plan_vs_think", ns[3] / ns[4], bench::at_most(20));
  report.figure("allocations_per_tick", allocated / ticks, bench::at_most(0));
  return report.print();
}
