// A creature whose options a test lists as data, in a system, with a log of its actions' hooks.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <functional>
#include <string>
#include <utility>
#include <vector>
#include <wits/agent/utility.hpp>
#include <wits/debug/format.hpp>
#include <wits/system/ai_system.hpp>
#include "support/test_world.hpp"

namespace actor {

using namespace wits;

/// Logs "+a1" for an enter of action 'a' with tuning 1, "a1" for an execute and "-a1(done)" for an
/// exit. Its tuning says how it behaves.
template <char Letter, class... K>
struct Act {
  using Needs = wits::Needs<K...>;

  std::string* log = nullptr;
  int tuning = 0;
  Status status = Status::running;
  bool ready = true;
  float hold_seconds = 0;

  bool can_start(const Context& /*self*/, const typename K::Value&... /*values*/) const {
    return ready;
  }
  void enter(Context& self) const {
    note("+", "");
    self.hold(hold_seconds);
  }
  Status execute(Context& /*self*/, const typename K::Value&... /*values*/) const {
    note("", "");
    return status;
  }
  void exit(Context& /*self*/, ExitReason reason) const { note("-", fmt::format("({})", reason)); }

  void note(std::string_view before, std::string_view after) const {
    *log += fmt::format("{}{}{}{}{}", log->empty() ? "" : " ", before, Letter, tuning, after);
  }
};

struct Mood : Key<int> {};

struct A : Act<'a'> {};
struct B : Act<'b'> {};
struct C : Act<'c', Mood> {};

struct Actor : AIPlayer<Actor, Keys<Mood>, Actions<A, B, C>> {
  static constexpr Senses senses{};
  static constexpr float hysteresis_seconds = 1.5F;
  std::function<void(Choice<Actor>&)> choose;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(Choice<Actor>& choice) const { choose(choice); }
};

/// A tick lasts a second.
struct Stage {
  test::World world;
  AISystem<test::World, Actor> ai{{.tick_seconds = 1, .think_seconds = 1}};
  EntityId body = world.add({});
  Actor& self = *ai.spawn(world, body, Actor{});
  std::string log;

  A a(int tuning, Status status = Status::running, bool ready = true) {
    return {{&log, tuning, status, ready}};
  }
  B b(int tuning = 0, Status status = Status::running) { return {{&log, tuning, status}}; }

  /// What happens in the next ticks.
  std::string run(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) ai.tick(world);
    return std::exchange(log, {});
  }

  /// Those of the next ticks, counted from now, whose log has `what`.
  std::vector<int> ticks_with(std::string_view what, int ticks) {
    std::vector<int> found;
    for (int i = 0; i < ticks; ++i) {
      if (run().find(what) != std::string::npos) found.push_back(i);
    }
    return found;
  }
};

}  // namespace actor
