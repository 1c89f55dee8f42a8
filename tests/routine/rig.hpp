// A game whose tables say how each leaf behaves, and which logs what the leaves do.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <array>
#include <ostream>
#include <string>
#include <string_view>
#include <utility>
#include <wits/debug/format.hpp>
#include <wits/debug/tracer.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include <wits/routine/planner.hpp>
#include <wits/system/ai_system.hpp>
#include "support/test_world.hpp"

namespace rig {

using namespace wits;

struct Cue {
  Status status = Status::running;
  bool ready = true;
  float hold_seconds = 0;
};

struct Game : test::World {
  std::array<Cue, 128> cues{};
  std::array<bool, 8> flags{};
  mutable std::string log;

  void write(std::string_view what) const { log.append(log.empty() ? "" : " ").append(what); }
};

/// Logs "+3" for an enter with number 3, "3" for an execute, and "-3(done)" for an exit.
template <class... K>
struct Cued {
  using Needs = wits::Needs<K...>;

  unsigned number = 0;

  const Cue& cue(const Context& self) const { return self.world<Game>().cues.at(number); }

  bool can_start(const Context& self, const typename K::Value&... /*values*/) const {
    return cue(self).ready;
  }
  void enter(Context& self) const {
    self.world<Game>().write(fmt::format("+{}", number));
    self.hold(cue(self).hold_seconds);
  }
  Status execute(Context& self, const typename K::Value&... /*values*/) const {
    self.world<Game>().write(fmt::format("{}", number));
    self.move_to({static_cast<float>(number), 1});
    return cue(self).status;
  }
  void exit(Context& self, ExitReason reason) const {
    self.world<Game>().write(fmt::format("-{}({})", number, reason));
  }

  WITS_FIELDS(number)
};

struct Step : Cued<> {};
struct Wave : Cued<> {};
struct Lunge : Cued<> {};
struct Hunt : Cued<Target> {};

constexpr Step step(unsigned number) { return {{number}}; }
constexpr Wave wave(unsigned number) { return {{number}}; }
constexpr Lunge lunge(unsigned number) { return {{number}}; }

constexpr auto flag(unsigned which) {
  return [which](const auto& creature) {
    return creature.context().template world<Game>().flags.at(which);
  };
}

/// One creature in a system whose tick lasts a second.
template <class Creature>
struct Scene {
  Game game;
  AISystem<Game, Creature> ai{{.tick_seconds = 1, .think_seconds = 1}};
  EntityId body = game.add({});

  explicit Scene(const Creature& creature) { ai.spawn(game, body, creature); }
  explicit Scene(std::string_view routine) {
    ai.spawn(game, body, Creature{})->wanted = Routine(routine);
  }

  Creature& self() { return *ai.template get<Creature>(body); }
  void ends(unsigned leaf, Status status) { game.cues.at(leaf).status = status; }
  std::string take() { return std::exchange(game.log, {}); }

  /// What happens in the next ticks.
  std::string run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) ai.tick(game);
    return take();
  }

  /// Runs one tick under a tracer.
  std::string explain() {
    Tracer tracer;
    ai.tick(game, tracer);
    take();
    return tracer.explain(body);
  }
};

/// `text == has(part)`, so that a failure shows the whole text.
struct Part {
  std::string_view text;

  friend bool operator==(const std::string& whole, Part part) {
    return whole.find(part.text) != std::string::npos;
  }
  friend std::ostream& operator<<(std::ostream& out, Part part) {
    return out << "..." << part.text << "...";
  }
};
inline Part has(std::string_view text) { return {text}; }

}  // namespace rig
