// The cost of a whole think, against nanoflann and a switch, at every scale.
#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>
#include <memory>
#include "bench/data_sheep.hpp"
#include "bench/frame/scene.hpp"
#include "bench/think/real_use.hpp"
#include "bench/think/sleepers.hpp"
#include "support/counting_memory.hpp"

namespace {

using namespace bench;

/// The flock on oneTBB, with the engine's own movement on it too.
struct Threaded {
  std::unique_ptr<Flock> run = make_flock(flock_of(100000));
  tbb::task_arena arena;

  explicit Threaded(int threads) : arena(threads) {}

  void tick(int times) {
    const auto in_ranges = [](std::size_t count, auto&& work) {
      tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, sized(1024U, 64)),
                        [&](const auto& range) { work(range.begin(), range.end()); });
    };
    arena.execute([&] {
      for (int i = 0; i < times; ++i) {
        in_ranges(run->system.begin_parallel(run->field, in_ranges),
                  [&](std::size_t first, std::size_t last) {
                    run->system.think(run->field, first, last);
                  });
        run->system.commit(run->field);
        in_ranges(run->field.animals(),
                  [&](std::size_t first, std::size_t last) { run->move(first, last); });
      }
    });
  }
};

void two_threads(Report& report) {
  const auto one = std::make_shared<std::unique_ptr<Threaded>>();
  const auto two = std::make_shared<std::unique_ptr<Threaded>>();
  std::vector<Case> cases = {
      fresh_case(
          "100k, one thread", flock_of(100000), [] { return std::make_unique<Threaded>(1); }, one),
      fresh_case(
          "100k, two threads", flock_of(100000), [] { return std::make_unique<Threaded>(2); },
          two)};
  for (Case& timed : cases) timed.wall_time = true;
  const std::vector<double> ns = report.time(cases);
  require(same_positions((*one)->run->field, (*two)->run->field), "one thread and two agree");
  report.figure("two_threads", ns[0] / ns[1], at_least(1.7));
}

void scaling(Report& report) {
  const std::uint32_t few = flock_of(10000);
  const std::uint32_t many = flock_of(1000000);
  const Case small = fresh_case("10k", few, [=] { return make_flock(few); });
  const std::vector<double> ns = report.time(
      {small, fresh_case("10k, 256 in range", few, [=] { return make_flock(few, 256); })}, 11);
  report.figure("stampede", ns[1] / ns[0], at_most(1.5));

  const std::vector<double> growth =
      report.time({small, fresh_case("1M", many, [=] { return make_flock(many); }),
                   fresh_case("1M, spawned singly", many,
                              [=] { return make_flock(many, 16, Spawning::singly); })},
                  3);
  report.figure("ns_1m", growth[1]);
  report.figure("growth_1m", growth[1] / growth[0], at_most(1.6));
  report.figure("growth_1m_single_spawns", growth[2] / growth[0]);
}

template <class Herd>
struct Noisy {
  Herd run;
  Noises noises{};

  void tick(int times) {
    for (int i = 0; i < times; ++i) {
      noises.make(run.field, [&](Vec2 at) { run.system.make_noise({lifted(at)}); });
      run.tick();
    }
  }
};

void data_vs_code(Report& report) {
  const std::uint32_t flock = flock_of(10000);
  const auto code = std::make_shared<std::unique_ptr<Noisy<Flock>>>();
  const auto file = std::make_shared<std::unique_ptr<Noisy<FileFlock>>>();
  const auto make_code = [=] {
    return std::make_unique<Noisy<Flock>>(Noisy<Flock>{std::move(*make_flock(flock))});
  };
  const auto make_file = [=] {
    return std::make_unique<Noisy<FileFlock>>(Noisy<FileFlock>{FileFlock(Field(flock))});
  };
  const std::vector<double> ns =
      report.time({fresh_case("10k, with noises", flock, make_code, code),
                   fresh_case("the same from a file", flock, make_file, file)},
                  11);
  require(same_positions((*code)->run.field, (*file)->run.field),
          "the file's creatures and the code's agree");
  report.figure("data_vs_code", ns[1] / ns[0], at_most(1.3));
}

/// A sheep's memory is what a system needs with the sheep, less what it needs without them.
void memory(Report& report) {
  const std::uint32_t flock = flock_of(100000);
  test::CountingMemory with;
  Flock run(Field(flock), {}, &with);
  run.spawn(Sheep{}, Wolf{});
  run.tick(warm_ticks);
  const std::size_t warm = with.allocations;
  run.tick(timed_ticks);

  test::CountingMemory without;
  Field rest(flock);
  rest.all.erase(rest.all.begin(), rest.all.begin() + flock);
  rest.motors.resize(rest.animals() - flock);
  rest.sheep_count = 0;
  Flock others(std::move(rest), {}, &without);
  others.spawn(Sheep{}, Wolf{});
  others.tick(warm_ticks);
  report.figure("bytes_per_sheep",
                static_cast<double>(with.bytes_in_use - without.bytes_in_use) / flock,
                at_most(288));
  report.figure("allocations_per_tick", static_cast<double>(with.allocations - warm) / timed_ticks,
                at_most(0));
}

void speedup(Report& report, const std::string& label, Versus times, double target) {
  report.figure("baseline_ns_" + label, times.baseline_ns);
  report.figure("ns_" + label, times.ours_ns);
  report.figure("speedup_" + label, times.baseline_ns / times.ours_ns, at_least(target));
}

}  // namespace

int main(int argc, char** argv) {
  Report report(argc, argv);
  speedup(report, "10k", versus_baseline(report, sized(10000U, 1000), "10k", 15), 7);
  speedup(report, "100k", versus_baseline(report, sized(100000U, 1000), "100k", 3), 9);
  scaling(report);
  data_vs_code(report);
  two_threads(report);
  const std::uint32_t with_sleepers = sized(1000000U, 5000);
  dormant_overhead(report, "dormant_overhead", Field(with_sleepers), Spawning::in_bulk,
                   at_most(1.9));
  dormant_overhead(report, "dormant_overhead_single_spawns", Field(with_sleepers), Spawning::singly,
                   {});
  memory(report);
  real_use(report);
  worst_ticks(report);
  return report.print();
}
