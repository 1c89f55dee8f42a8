// The game round the armies: the field, shots that hit, and recruits who fill the ranks.
#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>
#include <wits/sim/world.hpp>
#include "command.hpp"
#include "support/refuse.hpp"

namespace army {

constexpr std::uint32_t max_units = 50000;

/// Each battalion has a lane of the field, with its squads camped one behind another at its end.
struct Layout {
  static constexpr std::uint32_t squad_size = 10;

  std::uint32_t lanes = 1;
  std::uint32_t rows = 1;

  explicit Layout(std::uint32_t units) {
    const std::uint32_t squads = (units + 2 * squad_size - 1) / (2 * squad_size);
    while (lanes * lanes < squads && lanes < 24) ++lanes;
    rows = (squads + lanes - 1) / lanes;
  }

  int camp_depth() const { return static_cast<int>(8 * rows + 10); }
  int width() const { return 2 * camp_depth() + 44; }
  int height() const { return static_cast<int>(13 * lanes + 2); }

  static Vec3 facing(std::uint32_t side) { return {side == 0 ? 1.0F : -1.0F, 0, 0}; }
  Point camp(std::uint32_t side, std::uint32_t lane) const {
    return {static_cast<float>(side == 0 ? camp_depth() : width() - camp_depth()),
            static_cast<float>(13 * lane) + 7.5F};
  }
};

struct Field : sim::World {
  using World::apply;
  using World::World;

  std::uint32_t units = 0;
  Random dice;
  std::array<std::uint32_t, 2> standing{};
  std::uint64_t shots = 0;
  std::uint64_t fallen = 0;
  std::uint64_t retreats = 0;
  std::uint64_t reports_escalated = 0;
  std::vector<EntityId> hit;  ///< In this tick.

  void apply(EntityId /*shooter*/, const Fire<Vec3>& fire) {
    ++shots;
    if (dice.chance(0.1F)) hit.push_back(fire.target);
  }

  WITS_FIELDS(base(), units, dice, standing, shots, fallen, retreats, reports_escalated, hit)

  Result<> after_load() const {
    if (map() == nullptr || units > max_units) return Error{"this is no battlefield"};
    return {};
  }
};

using System = AISystem<Field, Soldier<red>, Soldier<blue>, BehaviorStateMachine, General>;

inline constexpr std::array<const char*, 2> army_names{"blue", "red"};

struct Battle {
  Field field{{.avoid = true}};
  System ai;

  void set_up(std::uint32_t units, std::uint64_t seed) {
    ai.set_config({.seed = seed, .tick_seconds = 0.1F, .think_seconds = 0.2F});
    field.units = units;
    field.dice = Random(seed);
    const Layout layout(units);
    lay_out_field(layout);
    for (std::uint32_t side = 0; side < 2; ++side) {
      const NodeId general = example::or_refuse(ai.add_node({.name = army_names[side]}));
      example::or_refuse(ai.set_commander(general, General{.nerve = 1 + units / 80}));
      for (std::uint32_t lane = 0; lane < layout.lanes; ++lane) {
        const Point camp = layout.camp(side, lane);
        const std::string name = army_names[side] + std::to_string(lane + 1);
        const NodeId headquarters = example::or_refuse(ai.add_node({name, general, layout.rows}));
        command(headquarters, battalion(camp, Layout::facing(side)));
        // One flow field leads everyone here, attacking or retreating.
        field.share_goal(2 * lane + side, camp, 3);
      }
      recruit(side);
    }
  }

  /// Follows each tick of the AI.
  void settle(auto& observer) {
    for (const EntityId id : field.hit) {
      if (!field.alive(id)) continue;
      --field.standing[field.kinds(id) == blue ? 0 : 1];
      ++field.fallen;
      ai.despawn(field, id, ExitReason::died, observer);
      field.remove(id);
    }
    field.hit.clear();
    for (const Report& report : ai.reports()) {
      const AINode* const sender = ai.node(report.from);
      // A headquarters sees nothing itself: whatever it reports came up from below.
      if (sender != nullptr && !sender->body() && report.order == OrderId::none)
        ++field.reports_escalated;
    }
    for (const SentOrder& sent : ai.orders()) {
      if (sent.order.signal == "retreat" && sent.to == first_battalion(sent.from)) ++field.retreats;
    }
    field.step(ai);
    for (std::uint32_t side = 0; side < 2; ++side) {
      if (general(side).mode() == "rest") recruit(side);
    }
  }

  /// Whether it has all that the rest of this takes for granted.
  bool sound() const {
    bool enlisted = true;
    ai.for_each_creature([&](EntityId id, const auto& /*soldier*/) {
      enlisted = enlisted && ai.node_of(id) && field.alive(id);
    });
    const auto has_general = [&](const char* name) {
      const AINode* const node = ai.node(ai.find_node(name));
      return node != nullptr && !node->body();
    };
    return enlisted && has_general(army_names[0]) && has_general(army_names[1]);
  }

  const AINode& general(std::uint32_t side) const {
    return *ai.node(ai.find_node(army_names[side]));
  }

  /// The most levels from a general down to a soldier.
  std::uint32_t depth() const {
    std::uint32_t deepest = 0;
    ai.for_each_node([&](const AINode& node) {
      std::uint32_t levels = 0;
      for (const AINode* at = &node; at != nullptr; at = ai.node(at->parent())) ++levels;
      deepest = std::max(deepest, levels);
    });
    return deepest;
  }

 private:
  NodeId first_battalion(NodeId id) const {
    const AINode* const node = ai.node(id);
    return node != nullptr && !node->parent() ? node->first_child() : NodeId{};
  }

  void command(NodeId id, Result<BehaviorStateMachine> machine) {
    example::or_refuse(ai.set_commander(id, example::or_refuse(std::move(machine))));
  }

  /// Boulders stand between the camps, too far apart to close a way.
  void lay_out_field(const Layout& layout) {
    GridMap map(layout.width(), layout.height());
    for (int top = 2; top + 8 < layout.height(); top += 10) {
      for (int left = layout.camp_depth() + 6; left < layout.camp_depth() + 36; left += 11) {
        if (field.dice.chance(0.4F)) continue;
        const int x = left + static_cast<int>(field.dice.below(7));
        const int y = top + static_cast<int>(field.dice.below(4));
        for (int cell = 0; cell < 12; ++cell) map.set_blocked(x + cell % 3, y + cell / 3, true);
      }
    }
    field.set_map(map);
  }

  /// Brings an army up to strength, filling each squad before it raises another.
  void recruit(std::uint32_t side) {
    const Layout layout(field.units);
    const std::uint32_t strength = (field.units + 1 - side) / 2;
    for (std::uint32_t row = 0; row < layout.rows && field.standing[side] < strength; ++row) {
      NodeId headquarters = general(side).first_child();
      for (std::uint32_t lane = 0; headquarters && field.standing[side] < strength; ++lane) {
        const Point camp = layout.camp(side, lane);
        const Point post = camp - Layout::facing(side) * static_cast<float>(8 * row + 8);
        NodeId sergeant = ai.node(headquarters)->first_child();
        for (std::uint32_t i = 0; i < row; ++i) sergeant = ai.node(sergeant)->next_sibling();
        if (!sergeant) {
          sergeant = enlist(side, headquarters, post);
          command(sergeant, squad(camp, layout.camp(1 - side, lane)));
        }
        for (std::uint32_t men = ai.node(sergeant)->child_count();
             men + 1 < Layout::squad_size && field.standing[side] < strength; ++men) {
          const Vec2 slot = Formation{Shape::wedge, 1.2F}.offset(men, Layout::squad_size - 1);
          enlist(side, sergeant, post + lifted(slot) * Layout::facing(side).x);
        }
        headquarters = ai.node(headquarters)->next_sibling();
      }
    }
  }

  NodeId enlist(std::uint32_t side, NodeId superior, Point at) {
    const EntityId body = field.add(
        {.kinds = side == 0 ? blue : red, .position = at, .facing = Layout::facing(side)});
    if (side == 0)
      ai.spawn(field, body, Soldier<red>{});
    else
      ai.spawn(field, body, Soldier<blue>{});
    ++field.standing[side];
    const NodeId id = example::or_refuse(ai.add_node({.parent = superior}, body));
    train(ai.node(id)->instincts());
    return id;
  }
};

}  // namespace army
