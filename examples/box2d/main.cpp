// The pasture's sheep and wolves, unchanged, in a Box2D game.
#include <algorithm>
#include "adapter.hpp"
#include "support/loop.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace {

using example::Color;
using farm::Type;

constexpr float width = 60;
constexpr float height = 36;
constexpr float tick_seconds = 1.0F / 30;
constexpr std::size_t tufts = 60;

/// The fence, a barn and two hedges.
const b2AABB walls[] = {{{0, 0}, {width, 1}},  {{0, height - 1}, {width, height}},
                        {{0, 0}, {1, height}}, {{width - 1, 0}, {width, height}},
                        {{26, 14}, {34, 21}},  {{12, 6}, {13, 22}},
                        {{40, 27}, {53, 28}}};

bool in_wall(b2Vec2 at, float margin) {
  const b2AABB around{at - b2Vec2(margin, margin), at + b2Vec2(margin, margin)};
  return std::ranges::any_of(walls,
                             [&](const b2AABB& wall) { return b2TestOverlap(wall, around); });
}

b2Vec2 open_ground(wits::Random& random) {
  for (;;) {
    const b2Vec2 at{random.uniform(0, width), random.uniform(0, height)};
    if (!in_wall(at, 0.5F)) return at;
  }
}

std::size_t count(const farm::Game& game, Type type) {
  return static_cast<std::size_t>(std::ranges::count_if(
      game.entities, [&](const auto& one) { return one.body != nullptr && one.type == type; }));
}

void draw(example::View& view, const farm::Game& game) {
  view.scene({.width = width, .height = height, .blocked = [](int x, int y) {
                return in_wall({static_cast<float>(x) + 0.5F, static_cast<float>(y) + 0.5F}, 0);
              }});
  const auto show = [&](Type type, example::Glyph glyph, const char* label) {
    view.legend(glyph, label, count(game, type));
    for (const farm::Entity& one : game.entities) {
      if (one.body != nullptr && one.type == type) view.put(one.body->GetPosition(), glyph);
    }
  };
  show(Type::grass, {U'"', Color::green}, "grass");
  show(Type::sheep, {U'o', Color::white}, "sheep");
  show(Type::wolf, {U'W', Color::red}, "wolves");
}

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("box2d", "Sheep and wolves in a Box2D game, moved by forces.");
  std::size_t sheep = 50;
  std::size_t wolves = 2;
  flags.number("--sheep", sheep, "How many sheep", 0, 1000);
  flags.number("--wolves", wolves, "How many wolves", 0, 100);
  example::Watch<example::Trace> watch(
      flags,
      {.title = "box2d",
       .kinds = {{pasture::sheep, "sheep"}, {pasture::wolf, "wolf"}, {pasture::grass, "grass"}}});
  example::RunOptions options{.ticks = 3000};
  options.parse(flags, argc, argv);

  farm::Game game;
  Adapter world{game};
  wits::AISystem<Adapter, pasture::Sheep, pasture::Wolf> ai(
      {.seed = options.seed, .tick_seconds = tick_seconds});
  wits::Random random(options.seed);
  for (const b2AABB& wall : walls) game.add_wall(wall);
  for (std::size_t i = 0; i < sheep; ++i)
    ai.spawn(world, game.create(Type::sheep, open_ground(random)), pasture::Sheep{});
  for (std::size_t i = 0; i < wolves; ++i)
    ai.spawn(world, game.create(Type::wolf, open_ground(random)), pasture::Wolf{});

  const auto step = [&] {
    if (count(game, Type::grass) < tufts) game.create(Type::grass, open_ground(random));
    ai.tick(world, watch);
    world.step(ai);
  };
  const auto picture = [&](example::View& view) {
    draw(view, game);
    example::count_running(view, ai);
  };
  example::Summary summary;
  summary.add("ticks", example::run(options, {tick_seconds, step, picture, &watch}));
  summary.add("thinks", ai.thinks());
  summary.add("sheep", count(game, Type::sheep));
  summary.add("caught", sheep - count(game, Type::sheep));
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
