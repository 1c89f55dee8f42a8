// Bodies that a Navigator leads over a tiled navmesh of rolling ground, and through its links.
#include <fstream>
#include <iterator>
#include <limits>
#include <set>
#include <string>
#include <wits/save/save.hpp>
#include "adapters/hills.hpp"

namespace {
namespace hills_walk_test {

using namespace hills;
using Ids = std::vector<std::uint32_t>;

constexpr int walks = 400;

void check_footing(const Walk& walk) {
  if (walk.link) return;
  // Recast's surface is a little above the ground, and cuts across its bumps.
  REQUIRE(std::min(std::abs(walk.at.z - height(walk.at.x, walk.at.y)),
                   std::abs(walk.at.z - deck_height)) < 0.8F);
}

TEST_CASE("every walk over the hills keeps to the surface and arrives, never stuck") {
  Hills land;
  Random random(7);
  std::set<std::uint32_t> links;
  std::uint64_t searches = 0;
  for (int i = 0; i < walks; ++i) {
    CAPTURE(i);
    Walk walk{.at = land.anywhere(random),
              .stride = random.uniform(0.1F, 1.2F),
              .link_ticks = i % 2 == 0 ? 0 : 50};
    const Point goal = land.anywhere(random);
    walk.send(goal);
    REQUIRE(walk.finish(land.nav, [&] { check_footing(walk); }) == MoveStatus::arrived);
    REQUIRE(distance(walk.at, goal) < 0.4F);
    links.insert(walk.crossed.begin(), walk.crossed.end());
    searches += walk.searches;
  }
  CHECK(links == std::set<std::uint32_t>{south_jump, north_jump, deck_ladder, deck_drop, gate});
  CHECK(searches < walks * 11 / 10);
}

TEST_CASE(
    "walks arrive through new orders, stops, shut links and rebuilt tiles, on a small budget") {
  Hills land;
  Random random(8);
  int disturbed_in_link = 0;
  for (int i = 0; i < walks / 4; ++i) {
    CAPTURE(i);
    Walk walk{.at = land.anywhere(random),
              .stride = 0.8F,
              .link_ticks = i % 2 == 0 ? 0 : 12,
              .navigator = Navigator<DetourNavigation>({.work_per_update = 60, .max_points = 8})};
    Point goal = land.anywhere(random);
    walk.send(goal);
    for (int tick = 0; tick < 200; ++tick) {
      walk.step(land.nav);
      check_footing(walk);
      REQUIRE(walk.status != MoveStatus::stuck);
      if (!random.chance(walk.link ? 0.3F : 0.03F)) continue;
      disturbed_in_link += walk.link ? 1 : 0;
      if (random.chance(0.3F)) walk.send(goal = land.anywhere(random));
      if (random.chance(0.1F) && walk.link) walk.navigator.stop(Walk::id);
      if (random.chance(0.3F)) land.set_open(north_jump, random.chance(0.5F));
      if (random.chance(0.5F))
        land.put_back(land.remove_tile(random.chance(0.5F) ? walk.at : goal));
    }
    walk.send(goal);
    REQUIRE(walk.finish(land.nav, [&] { check_footing(walk); }) == MoveStatus::arrived);
    REQUIRE(distance(walk.at, goal) < 0.4F);
    REQUIRE(walk.most_work <= 60 + 50);  // Pulling one path tight, or checking one, may run over.
  }
  CHECK(disturbed_in_link > 50);
}

TEST_CASE("a walk that needs more nodes than the query has is searched a piece at a time") {
  Hills land(16);
  for (const float arrive_radius : {0.25F, 30.0F}) {
    Walk walk{.at = on_ground(53, 3), .stride = 0.05F};
    walk.navigator.move_to(Walk::id, {.to = on_ground(93, 66), .arrive_radius = arrive_radius});
    CHECK(walk.finish(land.nav) == MoveStatus::arrived);
    CHECK((walk.searches > 1 && walk.searches < 10));
  }
}

TEST_CASE("a stride slides along an edge, and takes a body neither off a deck nor over a gorge") {
  Hills land;
  const Point bank = *land.nav.snap(on_ground(45, 30));
  const Point slid = land.nav.slide(bank, bank + Vec3{8, 1, 50});
  CHECK(slid.x < 46);
  CHECK(slid.y == doctest::Approx(31).epsilon(0.02));
  CHECK(std::abs(slid.z - height(slid.x, slid.y)) < 0.5F);
  CHECK(land.nav.slide({31, 50, deck_height}, on_ground(34, 50)).z > deck_height - 0.1F);

  const Point in_the_air{45, 30, 50};
  CHECK_FALSE(land.nav.snap(in_the_air));
  CHECK(land.nav.slide(in_the_air, bank) == in_the_air);
  CHECK(distance(land.nav.slide(bank, {std::numeric_limits<float>::quiet_NaN(), 0}), bank) < 0.01F);
}

TEST_CASE("a body that is called back in mid-jump lands, and then jumps back") {
  Hills land;
  for (const int link_ticks : {0, 30}) {
    Walk walk{.at = on_ground(43, 15), .link_ticks = link_ticks};
    walk.send(on_ground(53, 15));
    walk.reach_link(land.nav);
    walk.send(on_ground(43, 15));
    CHECK(walk.finish(land.nav) == MoveStatus::arrived);
    CHECK(walk.crossed == Ids{south_jump, south_jump});
  }
}

TEST_CASE("a body that has dropped into a pit has no path out") {
  Hills land;
  Walk walk{.at = on_ground(15, 5)};
  walk.send({3, 3, -6});
  walk.reach_link(land.nav);
  walk.send(on_ground(15, 5));
  CHECK(walk.finish(land.nav) == MoveStatus::no_path);
  CHECK(walk.at.z < -5);
}

TEST_CASE("a body whose landing is streamed out in mid-jump waits there until it is back") {
  Hills land;
  for (const int link_ticks : {0, 30}) {
    Walk walk{.at = on_ground(43, 15), .link_ticks = link_ticks};
    walk.send(on_ground(60, 3));
    walk.reach_link(land.nav);
    const Link link = *walk.link;
    const TileData tile = land.remove_tile(link.to);
    CHECK_FALSE(land.nav.is_open(link));
    CHECK(walk.finish(land.nav) == MoveStatus::no_path);
    CHECK(walk.at == link.to);
    land.put_back(tile);
    CHECK(walk.finish(land.nav) == MoveStatus::arrived);
  }
}

TEST_CASE("a body goes round by another link when the landing ahead of it is streamed out") {
  Hills land;
  Walk walk{.at = on_ground(42, 15)};
  walk.send(on_ground(60, 3));
  for (int tick = 0; tick < 3; ++tick) walk.step(land.nav);
  REQUIRE(walk.navigator.links(Walk::id)[0].id == south_jump);
  land.remove_tile(on_ground(51, 15));
  CHECK(walk.finish(land.nav) == MoveStatus::arrived);
  CHECK(walk.crossed == Ids{north_jump});
}

TEST_CASE("a walk that is saved and loaded on every tick, in links and in searches, is the same") {
  Hills land;
  for (const int link_ticks : {0, 5}) {
    Walk kept{.at = on_ground(72, 73),
              .stride = 1.5F,
              .link_ticks = link_ticks,
              .navigator = Navigator<DetourNavigation>({.work_per_update = 100})};
    kept.send({29, 48, deck_height});
    Walk loaded = kept;
    const MoveStatus end = kept.finish(land.nav, [&] {
      const std::string bytes = save(loaded);
      loaded = {};
      REQUIRE(load(bytes, loaded));
      loaded.step(land.nav);
      REQUIRE(loaded.at == kept.at);
    });
    CHECK(end == MoveStatus::arrived);
    CHECK(state_hash(loaded) == state_hash(kept));
    CHECK(loaded.crossed == Ids{gate, north_jump, deck_ladder});
  }
}

// Version 1.0.0 wrote the file: a navigator whose body has come from (40, 15) on its way to
// (53, 15), and stands stuck at (45, 15), before a jump that its path does not mark.
TEST_CASE("a body that version 1.0 saved at the edge of a link loads and gets across") {
  std::ifstream file(WITS_SOURCE_DIR "/tests/adapters/navigator-1.0.wits", std::ios::binary);
  const std::string bytes(std::istreambuf_iterator<char>(file), {});
  Hills land;
  Walk walk{.at = on_ground(45, 15)};
  REQUIRE(load(bytes, walk.navigator));
  REQUIRE_FALSE(walk.navigator.path(Walk::id).empty());
  for (int tick = 0; tick < 60; ++tick) walk.step(land.nav);
  CHECK(walk.status == MoveStatus::arrived);
  CHECK(walk.crossed == Ids{south_jump});
}

}  // namespace hills_walk_test
}  // namespace
