// The pasture as a picture, and as a table.
#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <cstdint>
#include <iterator>
#include <string>
#include <vector>
#include "pasture.hpp"
#include "support/watch.hpp"

namespace pasture {

inline std::uint64_t count(const Pasture& world, Kinds kinds) {
  return static_cast<std::uint64_t>(
      std::ranges::count_if(world.bodies(), [&](EntityId id) { return world.kinds(id) == kinds; }));
}

void draw(example::View& view, const Pasture& world, const auto& ai) {
  using example::Color;
  constexpr example::Glyph tuft{U'"', Color::green}, you{U'@', Color::cyan};
  constexpr example::Glyph calm{U'o', Color::white}, fleeing{U'o', Color::yellow};
  constexpr example::Glyph fed{U'W', Color::brown}, hunting{U'W', Color::red};

  const GridMap& map = *world.map();
  view.scene({.width = static_cast<float>(map.width()),
              .height = static_cast<float>(map.height()),
              .blocked = [&](int x, int y) { return map.blocked(x, y); },
              .follow = world.position(world.player)});
  for (const EntityId id : world.bodies()) {
    if (world.kinds(id) == grass) view.put(world.position(id), tuft);
  }
  ai.for_each_creature([&](EntityId id, const auto& animal) {
    const std::string_view action = animal.running_name();
    const bool hunts = action == name_of<Chase> || action == name_of<Attack>;
    view.put(world.position(id), world.kinds(id) == wolf           ? (hunts ? hunting : fed)
                                 : action == name_of<FleePredator> ? fleeing
                                                                   : calm);
  });
  view.put(world.position(world.player), you);

  view.legend(calm, "sheep", count(world, sheep));
  view.legend(fleeing, "  fleeing");
  view.legend(fed, "wolves", count(world, wolf));
  view.legend(hunting, "  hunting");
  view.legend(tuft, "grass", count(world, grass));
  view.legend(you, "you");
  example::count_running(view, ai);
  view.status(fmt::format("{} caught, {} born. Wolves shy from you.", world.catches, world.lambs));
}

/// One row an animal, by id, with numbers that read back exactly.
inline std::string positions_csv(const Pasture& world) {
  std::vector<EntityId> animals;
  std::ranges::copy_if(world.bodies(), std::back_inserter(animals), [&](EntityId id) {
    return static_cast<bool>(world.kinds(id) & (sheep | wolf));
  });
  std::ranges::sort(animals, {}, &EntityId::value);
  std::string csv = "id,species,x,y\n";
  for (const EntityId id : animals) {
    const Vec3 at = world.position(id);
    fmt::format_to(std::back_inserter(csv), "{},{},{},{}\n", id.value(),
                   world.kinds(id) == wolf ? "wolf" : "sheep", at.x, at.y);
  }
  return csv;
}

}  // namespace pasture
