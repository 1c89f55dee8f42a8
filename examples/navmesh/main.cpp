// The pasture's sheep and wolves, unchanged, on two floors: glm, a Recast navmesh and oneTBB.
#include <algorithm>
#include <atomic>
#include "adapter.hpp"
#include "farmhand.hpp"
#include "support/jobs/jobs.hpp"
#include "support/loop.hpp"
#include "support/trace.hpp"
#include "support/watch.hpp"

namespace {

using barn::Level;
using barn::Tag;
using example::Color;

constexpr float tick_seconds = 0.1F;
constexpr std::size_t bales = 30;

/// Also counts how often the loft's floor lay between a creature and a sheep close by, and how
/// often anything was seen through it.
struct FloorWatch : example::Watch<example::Trace> {
  using Watch::Watch;
  std::atomic<std::uint64_t> hidden = 0;
  std::atomic<std::uint64_t> seen_through = 0;

  void perceived(const wits::Context& self, const auto& creature, const wits::Percepts& seen) {
    Watch::perceived(self, creature, seen);
    const auto floor_between = [a = self.position()](const wits::Sighting& other) {
      return std::min(a.x, other.position.x) > Level::loft_start &&
             std::abs(a.z - other.position.z) > Level::loft_height / 2;
    };
    const auto closest = self.closest(pasture::sheep, 10);
    if (closest && floor_between(*closest)) ++hidden;
    if (std::ranges::any_of(seen.all(), floor_between)) ++seen_through;
  }
};

glm::vec3 anywhere(const Level& level, wits::Random& random) {
  for (;;) {
    const Level::Footing footing = level.footing_at({random.uniform(0, Level::width),
                                                     random.chance(0.5F) ? Level::loft_height : 0,
                                                     random.uniform(0, Level::depth)});
    if (footing.polygon != 0) return footing.at;
  }
}

std::size_t count(const barn::Game& game, Tag tag) {
  return static_cast<std::size_t>(
      std::ranges::count(game.active(), tag, [&](barn::ActorId id) { return game[id].tag; }));
}

/// The picture has the ground floor on the left, and the ramp and the loft this far to the right.
constexpr float shift = Level::width + 2 - Level::ramp_start;

example::Spot spot_of(glm::vec3 at) {
  const bool upstairs = at.z < Level::ramp_depth ? at.y > 0.5F : at.y > Level::heap_top.y + 1;
  return {at.x + (upstairs ? shift : 0), at.z};
}

void draw(example::View& view, const barn::Game& game) {
  view.scene({.width = shift + Level::width, .height = Level::depth, .blocked = [](int x, int y) {
                const auto along = static_cast<float>(x);
                return along >= Level::width &&
                       along - shift < (static_cast<float>(y) < Level::ramp_depth
                                            ? Level::ramp_start
                                            : Level::loft_start);
              }});
  view.shade(Color::dark_yellow, [](example::Spot at) {
    const float x = at.x < Level::width ? at.x : at.x - shift;
    const float from_heap =
        std::max(std::abs(at.x - Level::heap_top.x), std::abs(at.y - Level::heap_top.z));
    return from_heap < Level::heap_radius ||
           (x > Level::ramp_start && x < Level::loft_start && at.y < Level::ramp_depth);
  });
  for (const example::Level::Link& link : Level::links) {
    const example::Glyph glyph{link.both_ways ? U'H' : U'<', Color::cyan};
    for (const wits::Vec3 end : {link.from, link.to})
      view.put(spot_of({end.x, end.y, end.z}), glyph);
  }
  const auto show = [&](Tag tag, example::Glyph glyph, const char* label) {
    view.legend(glyph, label, count(game, tag));
    for (const barn::ActorId id : game.active()) {
      if (game[id].tag == tag) view.put(spot_of(game[id].at), glyph);
    }
  };
  show(Tag::hay, {U'"', Color::green}, "hay");
  show(Tag::sheep, {U'o', Color::white}, "sheep");
  show(Tag::wolf, {U'W', Color::red}, "wolves");
  show(Tag::farmhand, {U'F', Color::orange}, "farmhand");
  view.status("left: the ground floor; right: the ramp and the loft; H ladder; < jump");
}

}  // namespace

int main(int argc, char** argv) {
  example::Flags flags("navmesh", "Sheep and wolves in a barn with a loft, a ramp and a ladder.");
  std::size_t sheep = 40;
  std::size_t wolves = 2;
  int threads = 2;
  flags.number("--sheep", sheep, "How many sheep", 0, 2000);
  flags.number("--wolves", wolves, "How many wolves", 0, 100);
  flags.number("--threads", threads, "How many threads think", 1, 256);
  FloorWatch watch(flags, {.title = "navmesh",
                           .kinds = {{pasture::sheep, "sheep"},
                                     {pasture::wolf, "wolf"},
                                     {pasture::grass, "hay"},
                                     {barn::farmhand, "farmhand"}}});
  example::RunOptions options;
  options.parse(flags, argc, argv);

  barn::Game game;
  barn::Adapter world{game};
  wits::AISystem<barn::Adapter, pasture::Sheep, pasture::Wolf, barn::Farmhand> ai(
      {.seed = options.seed, .tick_seconds = tick_seconds});
  wits::Random random(options.seed);
  const auto create = [&](Tag tag) { return game.create(tag, anywhere(game.level, random)); };
  for (std::size_t i = 0; i < sheep; ++i) ai.spawn(world, create(Tag::sheep), pasture::Sheep{});
  for (std::size_t i = 0; i < wolves; ++i) ai.spawn(world, create(Tag::wolf), pasture::Wolf{});
  ai.spawn(world, game.create(Tag::farmhand, {12, 0, 20}), barn::Farmhand{});

  example::Jobs jobs(threads);
  const auto think = [&](std::size_t first, std::size_t last) {
    ai.think(world, first, last, watch);
  };
  const auto step = [&] {
    if (count(game, Tag::hay) < bales) create(Tag::hay);
    jobs.for_ranges(ai.begin(world, watch), think, 16);
    ai.commit(world, watch);
    world.legs.step(ai);
  };
  const auto picture = [&](example::View& view) {
    draw(view, game);
    example::count_running(view, ai);
  };
  watch.spot_of = [](wits::Point at) { return spot_of(wits::to_engine<barn::Adapter>(at)); };
  example::Summary summary;
  summary.add("ticks", example::run(options, {tick_seconds, step, picture, &watch}));
  summary.add("thinks", ai.thinks());
  summary.add("sheep", count(game, Tag::sheep));
  summary.add("climbs", game.climbs);
  summary.add("descents", game.descents);
  summary.add("ladder_trips", game.ladder_trips);
  summary.add("jumps", game.jumps);
  summary.add("hidden_by_floor", watch.hidden.load());
  summary.add("seen_through_floor", watch.seen_through.load());
  summary.add("actions", watch.actions());
  watch.finish(summary);
  summary.print(options.json);
}
