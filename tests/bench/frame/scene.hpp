// The flock as a game would run it: staggered thinks, walls, players and noises.
#pragma once

#include <algorithm>
#include <cstdint>
#include <utility>
#include "bench/flock.hpp"

namespace bench {

inline constexpr wits::Config frame_config{.close_distance = 1e5F, .dormant_distance = 2e5F};
inline constexpr std::uint32_t frame_players = 4;  ///< The first sheep.

inline WalledField frame_field(std::uint32_t flock, float in_range = 16) {
  WalledField field(flock, in_range);
  field.tick_seconds = frame_config.tick_seconds;
  return field;
}

/// One a tick for every 500 sheep, at the same places on each side.
class Noises {
 public:
  void make(const Field& field, auto&& at) {
    for (std::uint32_t i = 0; i < std::max(field.sheep_count / 500, 1U); ++i)
      at(Vec2{random_.uniform(0, field.side), random_.uniform(0, field.side)});
  }

 private:
  wits::Random random_{3};
};

template <class OneSheep = Sheep, class OneWolf = Wolf>
struct Frame {
  Run<WalledField, OneSheep, OneWolf> run;
  Noises noises;

  explicit Frame(std::uint32_t flock, float in_range = 16)
      : run(frame_field(flock, in_range), frame_config) {
    run.spawn(OneSheep{}, OneWolf{});
    for (std::uint32_t player = 0; player < frame_players; ++player) run.system.add_player(player);
  }

  void tick() {
    noises.make(run.field, [&](Vec2 at) { run.system.make_noise({lifted(at)}); });
    run.system.tick(run.field);
  }
  void move() { run.move(0, run.field.animals()); }
};

}  // namespace bench
