// How a tick grows when one thing in a game becomes ten times as many.
#include <algorithm>
#include <ctime>
#include <memory>
#include <string>
#include <type_traits>
#include <vector>
#include "bench/growth/minds.hpp"
#include "bench/growth/navigation.hpp"

namespace {

using namespace bench;

struct Times {
  double mean_ms = 0;
  double first_ms = 0;  ///< All who have been spawned think in it.
  double worst_ms = 0;  ///< Of the rest.
};

/// The first ticks count too, since a spawn or a first request is where a cliff is likeliest. Each
/// tick's time is its least over the rounds, which leaves out the machine's own hiccups.
template <class Axis>
Times measure(int scale) {
  std::vector<double> least(sized(std::size_t{120}, 20), 1e30);
  for (int round = 0; round < sized(3, 1); ++round) {
    std::unique_ptr<Axis> scene;
    if constexpr (std::is_constructible_v<Axis, int, bool>)
      scene = std::make_unique<Axis>(scale, tiny);
    else
      scene = std::make_unique<Axis>(scale);
    for (double& ms : least) {
      const std::clock_t start = std::clock();
      scene->tick();
      ms = std::min(ms, 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC);
    }
    scene->check();
  }
  Times times{.first_ms = least[0], .worst_ms = *std::max_element(least.begin() + 1, least.end())};
  for (const double ms : least) times.mean_ms += ms / static_cast<double>(least.size());
  return times;
}

template <class Axis>
void axis(Report& report, const std::string& name) {
  const Times usual = measure<Axis>(1);
  const Times tenfold = measure<Axis>(10);
  report.figure(name + "_ms", usual.mean_ms);
  report.figure(name + "_ratio", tenfold.mean_ms / usual.mean_ms);
  report.figure(name + "_first_ms", tenfold.first_ms);
  report.figure(name + "_worst_ms", tenfold.worst_ms);
}

}  // namespace

int main(int argc, char** argv) {
  using namespace growth;
  Report report(argc, argv);
  axis<Creatures>(report, "creatures");
  axis<Density>(report, "density");
  axis<OnePoint>(report, "one_point");
  axis<Species>(report, "species");
  axis<Players>(report, "players");
  axis<Shots<false>>(report, "noises");
  axis<Shots<true>>(report, "noises_under_budget");
  axis<Events>(report, "events");
  axis<Claims<false>>(report, "claims");
  axis<Claims<true>>(report, "claims_in_one_line");
  axis<Orders>(report, "orders");
  axis<Queries>(report, "queries");
  axis<PathRequests>(report, "path_requests");
  axis<MapArea>(report, "map_area");
  return report.print();
}
