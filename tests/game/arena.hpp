// A small shooter with health, teams, animations and events, and a soldier that a test scripts.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <algorithm>
#include <functional>
#include <string>
#include <utility>
#include <vector>
#include <wits/debug/format.hpp>
#include <wits/game.hpp>
#include "support/misuse.hpp"
#include "support/test_world.hpp"

namespace arena {

using namespace wits;

inline constexpr Kinds red = kind(4), blue = kind(5), green = kind(6), bed = kind(7);
inline constexpr EntityId token(1000), cover(1001);

struct Damage {
  EntityId from;
  int amount = 0;
  WITS_FIELDS(from, amount)
};
struct Call {
  Point at;
  WITS_FIELDS(at)
};
struct Gossip {};

struct Clip {
  int number = 0;
  WITS_FIELDS(number)
};

struct Game : test::World {
  using Intents = wits::Intents<Request<Clip>>;
  using World::apply;

  std::vector<int> health = std::vector(64, 100);
  std::vector<RequestId> tickets;
  std::function<void(EntityId, RequestId)> on_request;
  std::function<void(EntityId)> on_eat;

  void apply(EntityId id, const Request<Clip>& request) {
    tickets.push_back(request.ticket);
    note(id, fmt::format("clip {}", request.what.number).c_str());
    if (on_request) on_request(id, request.ticket);
  }
  void apply(EntityId id, Abandoned request) {
    const auto which = std::find(tickets.begin(), tickets.end(), request.ticket) - tickets.begin();
    note(id, fmt::format("abandoned {}", which).c_str());
  }
  void apply(EntityId id, Eat /*bite*/) {
    if (on_eat) on_eat(id);
  }
};

/// Runs whatever the test gives it.
struct Do {
  std::function<Status(Context&)> run;
  Status execute(Context& self) const { return run(self); }
};

inline Do doing(std::function<void(Context&)> each_think) {
  return {[each_think = std::move(each_think)](Context& self) {
    each_think(self);
    return Status::running;
  }};
}

struct Foes : TrackKey<3> {
  static constexpr float memory_seconds = 5;
};

using Combo = Sequence<Ask<Clip>, Wait>;

struct Soldier
    : AIPlayer<Soldier, Keys<Target, Foes>, Actions<Do, Ask<Clip>, Combo, Attack, Wait>> {
  using Events = wits::Events<Damage, Call>;
  static constexpr float hysteresis_seconds = 0;

  Senses senses{.interests = red | blue | green | bed,
                .sight = 20,
                .fov_degrees = 120,
                .hearing = 3,
                .quotas = {{red | blue | green | bed, 8}}};
  std::function<void(const Percepts&)> analyze = [](const Percepts& /*seen*/) {};
  std::function<void(Choice<Soldier>&)> choose = [](Choice<Soldier>& /*choice*/) {};
  int thinks = 0;

  void analyze_world(const Percepts& seen) {
    ++thinks;
    analyze(seen);
  }
  void choose_action(Choice<Soldier>& choice) const { choose(choice); }

  template <class A>
  void always(const A& action) {
    choose = [action](Choice<Soldier>& choice) { choice.attempt(action); };
  }
  EntityId id() const { return body; }
  EntityId body;
};

/// A tick lasts a second, and creatures are dormant beyond 150 m of a player.
struct Arena {
  Game game;
  AISystem<Game, Soldier> ai{{.tick_seconds = 1, .think_seconds = 1}};

  Soldier& add(Point at = {}, Kinds kinds = red) {
    const EntityId body = game.add({kinds, at});
    Soldier& soldier = *ai.spawn(game, body, Soldier{});
    soldier.body = body;
    return soldier;
  }
  void add_distant_player() { ai.add_player(game.add({test::player, {500, 0}})); }

  /// The intents of the next ticks, and any from before them.
  std::string run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) ai.tick(game);
    std::string all;
    for (const std::string& one : std::exchange(game.intents, {}))
      all += (all.empty() ? "" : ", ") + one;
    return all;
  }
};

}  // namespace arena
