// A creature that does what a test tells it to, and writes down all that happens to it.
#pragma once

#include <functional>
#include <string>
#include <utility>
#include <vector>
#include <wits/agent/ai_player.hpp>
#include "support/test_world.hpp"

namespace test {

enum class Want : std::uint8_t { nothing, rest, walk, hunt };

/// Kept outside the puppet, so that it can be read after a despawn.
struct Script {
  Want want = Want::rest;  ///< It rests if it cannot hunt.
  wits::Status status = wits::Status::running;
  std::function<void(wits::Context&)> on_execute{};
  std::function<void(wits::Context&)> on_exit{};

  std::string log{};  ///< "+rest" for an enter, "rest" for an execute, "-rest(done)" for an exit.
  std::vector<wits::Tick> thinks{};
  std::vector<wits::Sighting> noises{};

  void note(const std::string& what) { log += (log.empty() ? "" : " ") + what; }
  std::string take() { return std::exchange(log, {}); }
};

template <Want Which, class... Key>
struct Scripted {
  using Needs = wits::Needs<Key...>;
  Script* script = nullptr;

  void enter(wits::Context& /*self*/) const { script->note("+" + name()); }
  wits::Status execute(wits::Context& self, const typename Key::Value&... /*values*/) const {
    script->note(name());
    if (script->on_execute) script->on_execute(self);
    return script->status;
  }
  void exit(wits::Context& self, wits::ExitReason reason) const {
    constexpr const char* reasons[] = {"done", "failed", "preempted", "dormant", "died", "removed"};
    script->note("-" + name() + "(" + reasons[static_cast<int>(reason)] + ")");
    if (script->on_exit) script->on_exit(self);
  }

  static std::string name() {
    return Which == Want::rest ? "rest" : Which == Want::walk ? "walk" : "hunt";
  }
};

struct Rest : Scripted<Want::rest> {};
struct Walk : Scripted<Want::walk> {};
struct Hunt : Scripted<Want::hunt, wits::Target> {};

struct Puppet : wits::AIPlayer<Puppet, wits::Keys<wits::Target>, wits::Actions<Rest, Walk, Hunt>> {
  static constexpr wits::Senses senses{.interests = wolf, .sight = 10, .hearing = 5};
  Script* script = nullptr;
  float strength = 0;

  Puppet() = default;
  explicit Puppet(Script& its_script) : script(&its_script) {}

  void roll_stats(wits::Random& random) { strength = random.uniform(2, 3); }

  void analyze_world(const wits::Percepts& seen) {
    script->thinks.push_back(context().clock().now);
    script->noises.insert(script->noises.end(), seen.noises().begin(), seen.noises().end());
    remember<wits::Target>(seen.nearest(wolf));
  }

  void choose_action(auto& choice) const {
    if (script->want == Want::hunt && choice.attempt(Hunt{{script}})) return;
    if (script->want == Want::walk && choice.attempt(Walk{{script}})) return;
    if (script->want != Want::nothing) choice.otherwise(Rest{{script}});
  }
};

}  // namespace test
