// One kind of unit and one kind of system for all the tree's tests, with a log of what happens.
#pragma once

#include <doctest/doctest.h>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>
#include <wits/actions/keep_formation.hpp>
#include <wits/actions/random_walk.hpp>
#include <wits/actions/wait.hpp>
#include <wits/agent/solo.hpp>
#include <wits/debug/format.hpp>
#include <wits/system/ai_system.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include "support/test_world.hpp"

namespace troop {

using namespace wits;

struct Threat : Key<Sighting> {};

/// Is done after so many thinks, which it counts across interruptions.
struct Work {
  int thinks = 1000000;
  float hold_seconds = 0;

  struct State {
    int done = 0;
  };

  void enter(Context& self, State& /*state*/) const { self.hold(hold_seconds); }
  Status execute(Context& /*self*/, State& state) const {
    return ++state.done >= thinks ? Status::done : Status::running;
  }
};

struct Fail {
  static Status execute(Context& /*self*/) { return Status::failed; }
};

/// Walks at its target, so that a test can read which one it has.
struct Strike {
  using Needs = wits::Needs<Target>;
  float hold_seconds = 0;

  void enter(Context& self) const { self.hold(hold_seconds); }
  static Status execute(Context& self, const Sighting& target) {
    self.move_to(target.position);
    return Status::running;
  }
};

class Dodge : public Behavior<Threat> {
 public:
  bool can_start(const Context& /*self*/, const Sighting& threat) const override {
    return threat.distance < 4;
  }
  Status execute(Context& /*self*/, const Sighting& /*threat*/) override { return Status::running; }
};

/// Fails if others hold the spot, and moves once it does itself.
struct TakeCover {
  EntityId spot;
  std::uint32_t limit = 1;

  Status execute(Context& self) const {
    const ClaimStatus claim = self.claim(spot, limit);
    if (claim == ClaimStatus::held) self.move_to({1, 1});
    return claim == ClaimStatus::taken ? Status::failed : Status::running;
  }
};

struct Shout {
  Name topic;
  Status execute(Context& self) const {
    self.report(topic);
    return Status::done;
  }
};

struct Defect {
  NodeId to;
  Status execute(Context& self) const {
    self.join(to);
    return Status::done;
  }
};

struct Graze {
  static Status execute(Context& /*self*/) { return Status::running; }
};

struct Unlisted : Graze {};

struct Unit : AIPlayer<Unit, Keys<Threat, Target>,
                       Actions<Work, Fail, Strike, Dodge, TakeCover, Shout, Defect, Graze, Wait,
                               KeepFormation, RandomWalk>> {
  static constexpr Senses senses{.interests = test::wolf, .sight = 5};

  std::optional<Priority> grazes;

  void analyze_world(const Percepts& seen) { remember<Threat>(seen.nearest(test::wolf)); }
  void choose_action(auto& choice) const {
    if (grazes) choice.attempt(Graze{}, *grazes);
  }
};

/// Runs any code as a commander.
struct Script {
  std::function<void(Squad&)> run;
  void command(Squad& squad) const { run(squad); }
  static std::string_view mode() { return "scripted"; }
};

struct Field : test::World {
  using test::World::apply;
  std::function<void()> on_move;

  void apply(EntityId id, const MoveTo<Vec3>& move) {
    (*this)[id].move = move;
    (*this)[id].moving = true;
    if (on_move) on_move();
  }
  void apply(EntityId id, Stop /*intent*/) { (*this)[id].moving = false; }
};

inline Instinct dodge(Name reports = {}) { return {.action = Dodge{}, .reports = reports}; }
inline Instinct lookout() { return {.when_set = key_id<Threat>, .reports = "wolf"}; }
inline Order append(const AnyAction& action, Priority priority = Priority::order) {
  return {.action = action, .priority = priority, .queueing = Queueing::append};
}

/// Keeps lines such as "+Work" and "-Work preempted" for each body.
struct Hooks : Observer {
  bool on = true;
  std::vector<std::vector<std::string>> lines;

  void entered(const Context& self, std::string_view action) {
    if (on) of(self.id()).push_back(fmt::format("+{}{}", action, self.resuming() ? " again" : ""));
  }
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    if (on) of(self.id()).push_back(fmt::format("-{} {}", action, reason));
  }
  std::vector<std::string>& of(EntityId id) {
    if (id.value() >= lines.size()) lines.resize(id.value() + 1);
    return lines[id.value()];
  }
  /// All since the last call.
  std::string take(EntityId id) {
    return fmt::format("{}", fmt::join(std::exchange(of(id), {}), ", "));
  }
};

/// Everyone thinks on every tick, which lasts a second. Bodies do not move.
struct Troop {
  Field world;
  AISystem<Field, Unit, BehaviorStateMachine, Script> ai;
  Hooks hooks;
  std::vector<Report> reports;  ///< All that were delivered.

  explicit Troop(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : ai({.tick_seconds = 1, .think_seconds = 1}, memory) {}

  NodeId headquarters(const NodeConfig& config = {}) { return *ai.add_node(config); }
  NodeId unit(const NodeConfig& config = {}, Point at = {}) {
    const EntityId id = world.add({test::sheep, at});
    ai.spawn(world, id, Unit{});
    return *ai.add_node(config, id);
  }
  NodeId unit(NodeId parent, Point at = {}) { return unit({.parent = parent}, at); }
  NodeId watcher(NodeId parent, Point at) {
    const NodeId id = unit(parent, at);
    node(id).instincts().set(lookout());
    return id;
  }
  EntityId wolf(Point at = {1, 0}) { return world.add({test::wolf, at}); }
  Sighting sighting(EntityId id) const { return {id, world[id].position}; }

  AINode& node(NodeId id) {
    REQUIRE(ai.node(id) != nullptr);
    return *ai.node(id);
  }
  EntityId body(NodeId id) { return node(id).body(); }
  Unit& creature(NodeId id) { return *ai.get<Unit>(body(id)); }
  std::string doing(NodeId id) { return std::string(creature(id).running_name()); }
  std::string did(NodeId id) { return hooks.take(body(id)); }
  Point heading_for(NodeId id) { return world[body(id)].move.destination; }
  std::uint32_t wolves_at(NodeId id) { return node(id).state_manager().count("wolf"); }
  std::vector<NodeId> children(NodeId id) {
    std::vector<NodeId> list;
    for (NodeId at = node(id).first_child(); at; at = node(at).next_sibling()) list.push_back(at);
    return list;
  }

  void command(NodeId id, std::initializer_list<State> states,
               std::initializer_list<Transition> transitions = {}) {
    REQUIRE(ai.set_commander(id, *BehaviorStateMachine::build(states, transitions)));
  }
  void script(NodeId id, std::function<void(Squad&)> run) {
    REQUIRE(ai.set_commander(id, Script{std::move(run)}));
  }

  void kill(NodeId id) {
    const EntityId dying = body(id);
    ai.despawn(world, dying, ExitReason::died, hooks);
    world.remove(dying);
  }

  /// Calls `meanwhile` between `begin` and the thinks.
  void tick_with(const std::function<void()>& meanwhile) {
    const std::size_t count = ai.begin(world, hooks);
    meanwhile();
    ai.think(world, 0, count, hooks);
    ai.commit(world, hooks);
    if (hooks.on) reports.insert(reports.end(), ai.reports().begin(), ai.reports().end());
  }
  void tick(int count = 1) {
    for (; count > 0; --count) tick_with([] {});
  }

  /// Each way in which the order has been said to end.
  std::string ends(OrderId order) const {
    std::vector<Outcome> outcomes;
    for (const Report& report : reports) {
      if (report.order == order) outcomes.push_back(report.outcome);
    }
    return fmt::format("{}", fmt::join(outcomes, ", "));
  }

  /// What a node, or with none the game, has been told by others since the last call.
  std::string heard(NodeId listener) {
    std::vector<std::string> lines;
    std::erase_if(reports, [&](const Report& report) {
      if (report.to != listener || report.from == listener) return false;
      lines.emplace_back(report.topic.view());
      if (report.change != Change::happened) lines.back() += fmt::format(" {}", report.change);
      return true;
    });
    return fmt::format("{}", fmt::join(lines, ", "));
  }
};

}  // namespace troop
