// Every public header of the release, and the names of a game that says `using namespace wits`.
#pragma once

#include <cstdint>
#include <tuple>
#include <type_traits>
#include <wits/action/action.hpp>
#include <wits/action/action_module.hpp>
#include <wits/action/any_action.hpp>
#include <wits/action/behavior.hpp>
#include <wits/action/behavior_queue.hpp>
#include <wits/action/context.hpp>
#include <wits/action/observer.hpp>
#include <wits/action/status.hpp>
#include <wits/action/thinking.hpp>
#include <wits/actions/attack.hpp>
#include <wits/actions/boids.hpp>
#include <wits/actions/chase.hpp>
#include <wits/actions/flee_predator.hpp>
#include <wits/actions/flock_with_friends.hpp>
#include <wits/actions/follow_leader.hpp>
#include <wits/actions/forage.hpp>
#include <wits/actions/go_to.hpp>
#include <wits/actions/goto_food.hpp>
#include <wits/actions/keep_formation.hpp>
#include <wits/actions/patrol.hpp>
#include <wits/actions/play.hpp>
#include <wits/actions/random_walk.hpp>
#include <wits/actions/return_home.hpp>
#include <wits/actions/search_last_seen.hpp>
#include <wits/actions/sequence.hpp>
#include <wits/actions/wait.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/adapters/detour.hpp>
#include <wits/agent/ai_player.hpp>
#include <wits/agent/choice.hpp>
#include <wits/agent/instinct.hpp>
#include <wits/agent/solo.hpp>
#include <wits/agent/utility.hpp>
#include <wits/blackboard/blackboard.hpp>
#include <wits/blackboard/key.hpp>
#include <wits/core/assert.hpp>
#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/core/inline_vector.hpp>
#include <wits/core/name.hpp>
#include <wits/core/random.hpp>
#include <wits/core/result.hpp>
#include <wits/core/time.hpp>
#include <wits/core/vec.hpp>
#include <wits/data/bestiary.hpp>
#include <wits/data/creature_file.hpp>
#include <wits/data/file_creature.hpp>
#include <wits/debug/draw.hpp>
#include <wits/debug/format.hpp>
#include <wits/debug/graphviz.hpp>
#include <wits/debug/reflect.hpp>
#include <wits/debug/surroundings.hpp>
#include <wits/debug/tracer.hpp>
#include <wits/learn/evolution.hpp>
#include <wits/learn/neural_commander.hpp>
#include <wits/learn/weights_file.hpp>
#include <wits/navigation/avoidance.hpp>
#include <wits/navigation/flow_field.hpp>
#include <wits/navigation/grid_map.hpp>
#include <wits/navigation/grid_search.hpp>
#include <wits/navigation/navigation.hpp>
#include <wits/navigation/navigator.hpp>
#include <wits/navigation/path_follower.hpp>
#include <wits/navigation/reciprocal.hpp>
#include <wits/perception/awareness.hpp>
#include <wits/perception/percepts.hpp>
#include <wits/perception/senses.hpp>
#include <wits/perception/sighting.hpp>
#include <wits/save/compare.hpp>
#include <wits/save/moment.hpp>
#include <wits/save/origin.hpp>
#include <wits/save/parcel.hpp>
#include <wits/save/reader.hpp>
#include <wits/save/save.hpp>
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include <wits/sim/body.hpp>
#include <wits/sim/locomotion.hpp>
#include <wits/sim/moving_ai.hpp>
#include <wits/sim/world.hpp>
#include <wits/system/ai_system.hpp>
#include <wits/system/config.hpp>
#include <wits/tree/ai_node.hpp>
#include <wits/tree/behavior_state_machine.hpp>
#include <wits/tree/commander.hpp>
#include <wits/tree/formation.hpp>
#include <wits/tree/messages.hpp>
#include <wits/tree/squad.hpp>
#include <wits/tree/state_manager.hpp>
#include <wits/tree/states.hpp>
#include <wits/wits.hpp>
#include <wits/world/intents.hpp>
#include <wits/world/kinds.hpp>
#include <wits/world/move_status.hpp>
#include <wits/world/traits.hpp>
#include <wits/world/world.hpp>

using namespace wits;

// If a released header gains one of these names, each use of the game's own becomes ambiguous.

struct Damage {
  int points = 0;
};
struct Cover {
  Point place;
  float height = 0;
  WITS_FIELDS(place, height)
};
enum class Team : std::uint8_t { red, blue };
enum class Layer : std::uint8_t { ground, air };
struct Request {};
struct Task {};
struct Repeat {};
struct Selector {};
struct Query {};
struct Event {};
struct Options {};
struct Watchdog {};
struct Cooldown {};
struct Faction {};
struct Health {};
struct Inbox {};
struct Message {};
struct Node {};
struct Plan {};
struct Planner {};
struct Runner {};
struct Slot {};
struct Timer {};
struct Tree {};

namespace game {
inline constexpr Kinds actor = kind(0), prop = kind(1), foe = kind(2), person = kind(3);
}
namespace ai {
inline constexpr float tick_seconds = 0.1F;
}
namespace events {
using All = std::tuple<Damage, Request, Event, Inbox, Message>;
}
namespace combat {
using All = std::tuple<Cover, Team, Cooldown, Faction, Health, Query, Slot, Timer>;
}
namespace tasks {
using All =
    std::tuple<Task, Layer, Repeat, Selector, Options, Watchdog, Node, Plan, Planner, Runner, Tree>;
}

// The library's parts must not make these namespaces ambiguous either.
static_assert(std::is_default_constructible_v<std::tuple<events::All, combat::All, tasks::All>>);
