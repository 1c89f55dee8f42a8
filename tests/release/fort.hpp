// A small game with an engine of its own: y is up, lengths are in centimetres and handles are ints.
// Its types have members with names that a later version might want to give a meaning.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>
#include "release/names.hpp"

struct Float3 {
  float x = 0, y = 0, z = 0;
};

struct Engine {
  using Handle = int;
  using Vector = Float3;
  using Intents = wits::Intents<Damage>;
  static constexpr Space space{.up = Up::y, .units_per_metre = 100};

  struct Thing {
    Kinds kinds{};
    Float3 at{};
    bool alive = true;
  };
  std::vector<Thing> things;
  std::vector<Handle> handles;
  std::vector<MoveTo<Float3>> moves;
  int damage = 0;

  Handle add(Kinds kinds, Float3 at = {}) {
    things.push_back({kinds, at});
    return handles.emplace_back(static_cast<Handle>(handles.size()));
  }
  const Thing& thing(Handle handle) const { return things.at(static_cast<std::size_t>(handle)); }
  static Team team(Handle handle) { return handle == 0 ? Team::red : Team::blue; }

  const std::vector<Handle>& bodies() const { return handles; }
  bool alive(Handle handle) const { return thing(handle).alive; }
  Float3 position(Handle handle) const { return thing(handle).at; }
  Kinds kinds(Handle handle) const { return thing(handle).kinds; }
  static Float3 velocity(Handle /*handle*/) { return {}; }
  static Float3 facing(Handle /*handle*/) { return {1, 0, 0}; }
  static bool line_clear(Float3 /*from*/, Float3 /*to*/) { return true; }

  void apply(Handle /*handle*/, const MoveTo<Float3>& move) { moves.push_back(move); }
  void apply(Handle /*handle*/, const Damage& blow) { damage += blow.points; }
  static void apply(Handle /*handle*/, Stop /*intent*/) {}
  static void apply(Handle /*handle*/, const Aim<Float3>& /*intent*/) {}
  static void apply(Handle /*handle*/, ClearAim /*intent*/) {}
};

struct Strike {
  using Needs = wits::Needs<Target>;
  int points = 1;
  int blows = 1000;
  Layer layer = Layer::ground;
  Name name = "strike";
  float cooldown_seconds = 60;
  WITS_FIELDS(points, blows, layer, name, cooldown_seconds)

  struct State {
    int given = 0;
    WITS_FIELDS(given)
  };

  static bool can_start(const Context& /*self*/, const Sighting& foe) { return foe.distance < 5; }
  Status execute(Context& self, State& state, const Sighting& foe) const {
    self.aim(foe.position);
    self.send(Damage{points});
    return ++state.given < blows ? Status::running : Status::done;
  }
  static void exit(Context& self, State& /*state*/, ExitReason /*reason*/) { self.clear_aim(); }
};

struct Advance : Behavior<> {
  Point to{10, 0};
  WITS_FIELDS(to)

  bool can_start(const Context& /*self*/) const override { return true; }
  void enter(Context& self) override { self.report("advancing"); }
  Status execute(Context& self) override {
    if (self.move_status() == MoveStatus::arrived) return Status::done;
    self.move_to(to, {.speed = 2, .arrive = true, .pathfind = false});
    return Status::running;
  }
  void exit(Context& self, ExitReason /*reason*/) override { self.stop(); }
  void retune(const Advance& chosen) { to = chosen.to; }
};

struct Rest {
  static Status execute(Context& /*self*/) { return Status::running; }
};

struct Guard : AIPlayer<Guard, Keys<Target>, Actions<Strike, Advance, Rest>> {
  static constexpr float hysteresis_seconds = 0;
  Senses senses{.interests = game::foe, .sight = 20, .fov_degrees = 180, .hearing = 2};
  Team team = Team::red;
  int events = 0;
  int last_exit = 0;
  float zeal = 0;
  float luck = 0;
  WITS_FIELDS(senses, team, events, last_exit, zeal, luck)

  void roll_stats(Random& random) { luck = random.uniform(1, 2); }
  static bool ignores(const Sighting& /*body*/, Kinds kinds) { return bool(kinds & game::person); }

  void analyze_world(const Percepts& seen) {
    forget<Target>();
    remember<Target>(seen.nearest(game::foe));
    events += static_cast<int>(seen.noises().size());
  }

  void choose_action(auto& choice) const {
    if (choice.attempt(Strike{.points = 2}, Priority::instinct)) return;
    if (attempt_best(choice, 0.25F, Option{Advance{}, curve::linear(zeal, 0, 1)},
                     Option<Rest>{{}, 0.5F, Priority::choice})) {
      return;
    }
    choice.otherwise(Rest{});
  }
};

/// Hides every hook.
struct Diary : Observer {
  std::string changes;
  int calls = 0;
  Verdict on_strike = Verdict::unknown;

  void perceived(const Context& /*self*/, const auto& /*creature*/, const Percepts& /*seen*/) {
    ++calls;
  }
  void considered(const Context& /*self*/, const Candidate& candidate) {
    if (candidate.action == "Strike") on_strike = candidate.verdict;
  }
  void exited(const Context& /*self*/, std::string_view action, ExitReason /*reason*/) {
    changes.append("-").append(action);
  }
  void entered(const Context& /*self*/, std::string_view action) {
    changes.append("+").append(action);
  }
  void thought(const Context& /*self*/, const auto& /*creature*/) { ++calls; }
  void began(const auto& /*system*/, const auto& /*world*/) { ++calls; }
  void committed(const auto& /*system*/, const auto& /*world*/) { ++calls; }
};

using Garrison = AISystem<Engine, Guard, BehaviorStateMachine>;

struct Fort {
  Engine engine;
  Garrison minds{Config{1, ai::tick_seconds, ai::tick_seconds}};
  int sentry = engine.add(game::actor);
  Guard* guard = minds.spawn(engine, sentry, Guard{});

  void run(int ticks) {
    for (int i = 0; i < ticks; ++i) minds.tick(engine);
  }
};
