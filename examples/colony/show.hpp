// The colony as a picture.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <string_view>
#include "colony.hpp"
#include "support/view.hpp"

namespace colony {

using example::Color;

struct Look {
  example::Glyph glyph;
  std::string_view label;
  Kinds kinds{};
};

inline constexpr Look scenery[] = {
    {{U'♣', Color::green}, "tree", tree},         {{U'"', Color::magenta}, "berry bush", bush},
    {{U'≡', Color::brown}, "woodpile", woodpile}, {{U'L', Color::magenta}, "larder", larder},
    {{U'†', Color::grey}, "axe rack", rack},      {{U'F', Color::orange}, "forge", forge},
    {{U'_', Color::brown}, "bench", bench},       {{U'=', Color::grey}, "bed", bed}};

inline Look look_of(const Colony& game, EntityId id, const Creature& mind) {
  const Person& one = game.person(id);
  if (mind.running<FleePredator>()) return {{U'!', Color::yellow}, "fleeing"};
  if (mind.running<UseObject>("sleep") && game.velocity(id) == Vec3{})
    return {{U'z', Color::blue}, "asleep"};
  if (one.does("eat")) return {{U'e', Color::cyan}, "eating"};
  if (one.does("sit")) return {{U'h', Color::cyan}, "sitting"};
  if (one.task) return {{U'*', Color::white}, "working"};
  if (mind.is_alarmed()) return {{U'?', Color::yellow}, "wary"};
  if (mind.running<Wait>()) return {{U'?', Color::white}, "waiting"};
  if (one.kit.load != Load::nothing) return {{U'@', Color::orange}, "carrying"};
  return {{U'o', Color::white}, "walking"};
}

void draw(example::View& view, const Colony& game, const auto& ai) {
  const GridMap& map = *game.map();
  view.scene({.width = static_cast<float>(map.width()),
              .height = static_cast<float>(map.height()),
              .blocked = [&](int x, int y) { return map.blocked(x, y); }});
  const float hour = game.hour();
  if (hour < 5 || hour >= 21) view.shade(Color::dark_blue, [](example::Spot) { return true; });

  for (const Look& look : scenery) {
    view.legend(look.glyph, look.label);
    for (const EntityId id : game.bodies()) {
      if (game.kinds(id) != look.kinds) continue;
      const Vec3 half{look.kinds == bench ? 1.0F : 0.0F, 0, 0};
      view.line(game.position(id) - half, game.position(id) + half, look.glyph);
    }
  }
  for (const Regrowth& plant : game.regrowing)
    view.put(game.position(plant.object), {U'.', Color::brown});

  view.legend({U'W', Color::red}, "wolf");
  ai.for_each_creature([&](EntityId id, const Creature& mind) {
    if (game.kinds(id) == wolf)
      return view.put(game.position(id), {U'W', mind.running<Chase>() ? Color::red : Color::grey});
    const Look look = look_of(game, id, mind);
    view.put(game.position(id), look.glyph);
    view.count(fmt::format("{} {}", static_cast<char>(look.glyph.symbol), look.label));
  });
  view.status(fmt::format("Day {}, {:02}:00. {} logs, {} meals, {} axes. {} jobs resumed.",
                          game.time / ticks_a_day + 1, static_cast<int>(hour), game.store.logs,
                          game.store.meals, game.store.axes, game.jobs_resumed));
}

}  // namespace colony
