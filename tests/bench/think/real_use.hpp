// The flock with what real games add: several species, a veto, walls, and many players.
#pragma once

#include <memory>
#include "bench/think/speedup.hpp"

namespace bench {

/// The sheep, with other senses.
template <int Sight, int Degrees>
struct Breed : Sheep {
  static constexpr wits::Senses senses{
      .interests = wolf | grass | sheep, .sight = Sight, .fov_degrees = Degrees, .hearing = 3};
};

/// It ignores food while it flees, and every eighth body.
struct Fussy : Sheep {
  bool ignores(const wits::Sighting& seen, wits::Kinds kinds) const {
    return (kinds == grass && running<wits::FleePredator>()) || seen.id.value() % 8 == 0;
  }
};

inline void real_use(Report& report) {
  const std::uint32_t flock = flock_of(10000);
  const auto mixed = [=] {
    auto run =
        std::make_unique<Run<Field, Sheep, Breed<5, 300>, Breed<25, 120>, Wolf>>(Field(flock));
    for (std::uint32_t i = 0; i < run->field.animals(); ++i) {
      if (i >= flock)
        run->system.spawn(run->field, i, Wolf{});
      else if (i % 3 == 0)
        run->system.spawn(run->field, i, Sheep{});
      else if (i % 3 == 1)
        run->system.spawn(run->field, i, Breed<5, 300>{});
      else
        run->system.spawn(run->field, i, Breed<25, 120>{});
    }
    return run;
  };
  const auto veto = [=] {
    auto run = std::make_unique<Run<Field, Fussy, Wolf>>(Field(flock));
    run->spawn(Fussy{}, Wolf{});
    return run;
  };
  const auto walls = [=] {
    auto run = std::make_unique<Run<WalledField, Sheep, Wolf>>(WalledField(flock));
    run->spawn(Sheep{}, Wolf{});
    return run;
  };
  // Everyone still thinks on every tick, so the row shows the cost of finding the closest player.
  const auto players = [=] {
    auto run =
        std::make_unique<Flock>(Field(flock), wits::Config{.distant_think_seconds = tick_seconds});
    run->spawn(Sheep{}, Wolf{});
    for (std::uint32_t i = 0; i < flock / 10; ++i) run->system.add_player(i);
    return run;
  };
  const auto staggered = [=] {
    auto run =
        std::make_unique<Flock>(Field(flock), wits::Config{.think_seconds = 10 * tick_seconds});
    run->spawn(Sheep{}, Wolf{});
    return run;
  };
  std::vector<Case> cases = {fresh_case("mixed_species", flock, mixed),
                             fresh_case("veto", flock, veto), fresh_case("walls", flock, walls),
                             fresh_case("players_1000", flock, players),
                             fresh_case("a_tenth_each_tick", flock, staggered)};
  cases.back().items /= 10;
  const std::vector<double> ns = report.time(cases);
  for (std::size_t i = 0; i < cases.size(); ++i) report.figure(cases[i].name + "_ns", ns[i]);
}

}  // namespace bench
