// What rollback and saving cost, beside one whole tick of 10,000 sheep.
#include <cstdint>
#include <string>
#include <wits/save/save.hpp>
#include <wits/save/snapshot.hpp>
#include "bench/flock.hpp"
#include "bench/report.hpp"

int main(int argc, char** argv) {
  bench::Report report(argc, argv);
  constexpr int repeats = bench::timed_ticks;
  bench::Flock flock{bench::Field(bench::sized(10000U, 100))};
  flock.spawn(bench::Sheep{}, bench::Wolf{});
  flock.tick(bench::warm_ticks);
  auto& system = flock.system;

  const wits::Snapshot start(system);
  const bench::Field field = flock.field;
  const auto rewind = [&] {
    start.restore(system);
    flock.field = field;
  };
  flock.tick(repeats);
  const std::uint64_t unbroken = wits::state_hash(system);
  const std::string bytes = wits::save(system);

  wits::Snapshot snapshot(system);
  const auto repeated = [](auto work) {
    return [work] {
      for (int i = 0; i < repeats; ++i) work();
    };
  };
  const auto roll_back = [&] {
    snapshot.take(system);
    snapshot.restore(system);
  };
  const auto ns = report.time({
      {"tick", [&] { flock.tick(repeats); }, repeats, rewind},
      {"snapshot and restore", repeated(roll_back), repeats},
      // This one also pays for cold caches, and for the index that a restore throws away.
      {"snapshot, restore and tick", repeated([&] { roll_back(), flock.tick(); }), repeats, rewind},
      {"hash", repeated([&] {
         bench::require(wits::state_hash(system) == unbroken, "rollback changes nothing");
       }),
       repeats},
      {"save", repeated([&] { bench::require(wits::save(system) == bytes, "saves are alike"); }),
       repeats},
      {"load",
       repeated([&] { bench::require(static_cast<bool>(wits::load(bytes, system)), "it loads"); }),
       repeats},
  });
  bench::require(wits::state_hash(system) == unbroken, "a load changes nothing");

  const auto creatures = static_cast<double>(system.size());
  report.figure("cost_vs_tick", ns[1] / ns[0], bench::at_most(0.15));
  report.figure("added_to_tick", ns[2] / ns[0] - 1);
  report.figure("hash_ns_per_creature", ns[3] / creatures);
  report.figure("save_ns_per_creature", ns[4] / creatures);
  report.figure("load_ns_per_creature", ns[5] / creatures);
  report.figure("saved_bytes_per_creature", static_cast<double>(bytes.size()) / creatures);
  return report.print();
}
