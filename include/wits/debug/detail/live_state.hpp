// What lies behind a LiveInspector, and what its panels see of a system whose types they lack.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <string>
#include <string_view>
#include <vector>
#include <wits/debug/detail/recorder.hpp>
#include <wits/debug/detail/species_times.hpp>

namespace wits::detail {

struct LiveFinding {
  EntityId creature;
  Tick tick = 0;
  Label fault;
  std::string sentence;
};

struct LiveState {
  /// What the game runs until.
  enum class Until : std::uint8_t { paused, told, next_tick, next_think };

  static constexpr std::size_t most_findings = 200;

  LiveState(double (*clock)(), Memory* memory)
      : model(memory), times(clock, &model.memory), findings(memory) {}

  Recorder model;
  SpeciesTimes times;
  std::pmr::vector<LiveFinding> findings;  ///< Oldest first.
  std::uint64_t findings_count = 0;        ///< Kept or not.
  Tick tick = 0;                           ///< The latest to have begun.

  Until until = Until::told;
  bool pauses_on_change = false;  ///< Of the selected creature's action.
  bool pauses_on_finding = false;
  char search[64] = {};

  EntityId selected() const { return model.watched.empty() ? EntityId{} : model.watched[0]; }
  void select(EntityId creature) {
    model.watched.clear();
    if (creature) model.watched.push_back(creature);
  }
  /// Null if nothing is selected, or it is no creature.
  const Traced* subject() const { return selected() ? model.traced.find(selected()) : nullptr; }
};

/// What a list shows of a creature.
struct Glance {
  EntityId id;
  Label species;
  std::string_view action;  ///< Empty if it runs nothing.
  std::string_view state;   ///< Empty while it is awake.
};

struct LiveView {
  LiveState& state;
  const SystemState& system;
  const void* typed_system;
  Glance (*glance_at)(const void* typed_system, std::uint32_t number);

  Glance glance(std::uint32_t number) const { return glance_at(typed_system, number); }
  /// Null if it has none. One that is ordered outside any tree has a hidden node.
  const AINode* node_of(std::uint32_t number) const {
    const std::uint32_t index = number != none ? system.population.node(number) : none;
    return index != none ? &system.tree.forest.nodes[index] : nullptr;
  }
  /// Such as "Sheep 17" or "the captain (Guard 2)".
  std::string title(std::uint32_t number) const {
    const Glance one = glance(number);
    const std::string name = fmt::format("{} {}", one.species.view(), one.id);
    const AINode* const node = node_of(number);
    return node == nullptr || node->name().empty() ? name
                                                   : fmt::format("{} ({})", node->name(), name);
  }
};

template <class System>
Glance glance_at(const void* typed_system, std::uint32_t number) {
  const System& system = *static_cast<const System*>(typed_system);
  const SystemState& state = core_of(system).state;
  Glance glance{state.population.slot(number).id, {}, {}, wakefulness(state, number)};
  visit_creature(system, number, [&](const auto& creature) {
    glance.species = species_of(creature);
    glance.action = creature.running_name();
  });
  return glance;
}

}  // namespace wits::detail
