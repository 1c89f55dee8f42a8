// Creatures read the game's own data, pick among enemies, and know sides.
#include <wits/debug/draw.hpp>
#include "game/arena.hpp"

namespace {
namespace data_test {

using namespace arena;

struct Reader : AIPlayer<Reader, Keys<>, Actions<Do>> {
  mutable std::vector<std::string> read;

  int note(const char* hook, const Context& self) const {
    const int health = self.world<Game>().health.at(self.id().value());
    const std::string line = fmt::format("{} {}", hook, health);
    if (std::find(read.begin(), read.end(), line) == read.end()) read.push_back(line);
    return health;
  }

  void roll_stats(Random& /*random*/) const { note("roll", context()); }
  Senses senses() const {
    return {
        .interests = blue, .sight = static_cast<float>(note("senses", context())), .hearing = 1};
  }
  bool ignores(const Sighting& /*other*/, Kinds /*kinds*/) const {
    return note("veto", context()) == 0;
  }
  void analyze_world(const Percepts& /*seen*/) const { note("analyze", context()); }
  void choose_action(auto& choice) const {
    note("choose", context());
    choice.otherwise(doing([this](Context& self) { note("execute", self); }));
  }
};

struct Medic {
  int* health = nullptr;
  void command(Squad& squad) const { *health = squad.world<Game>().health[0]; }
};

TEST_CASE("every hook reads its own world, with two in one process") {
  struct Shard {
    Game game;
    AISystem<Game, Reader, Medic> ai;
    int commander_read = 0;
  } shards[2];
  shards[0].game.health[0] = 30;
  for (Shard& shard : shards) {
    shard.ai.spawn(shard.game, shard.game.add({red}), Reader{});
    shard.game.add({blue, {5, 0}});
    REQUIRE(shard.ai.set_commander(*shard.ai.add_node({}), Medic{&shard.commander_read}));
    shard.ai.make_noise({});
  }
  for (Shard& shard : shards) {
    shard.ai.tick(shard.game);
    draw(shard.ai, shard.game, [](Vec3 /*from*/, Vec3 /*to*/, Mark /*mark*/) {});
    const int health = shard.game.health[0];
    std::vector<std::string> expected;
    for (const char* hook : {"roll", "senses", "veto", "analyze", "choose", "execute"})
      expected.push_back(fmt::format("{} {}", hook, health));
    CHECK(shard.ai.get<Reader>(EntityId(0))->read == expected);
    CHECK(shard.commander_read == health);
  }
}

TEST_CASE("only the adapter's own type is its world") {
  const Game game;
  const detail::ViewOf<Game> view({game, nullptr, 1});
  CHECK(view.adapter(detail::type_id<Game>) == &game);
  CHECK(view.adapter(detail::type_id<test::World>) == nullptr);
}

/// With handles as EnTT has them. Bodies 0 and 1 are alive until `count` is lowered.
struct Registry {
  enum class Handle : std::uint32_t {};
  using Vector = Vec2;
  static constexpr Space space{};
  static constexpr Handle nobody{~0U};

  std::uint32_t count = 2;

  bool alive(Handle body) const { return body < Handle{count}; }
  static Vec2 position(Handle /*body*/) { return {}; }
  static Vec2 velocity(Handle /*body*/) { return {}; }
  static Vec2 facing(Handle /*body*/) { return {}; }
  static Kinds kinds(Handle /*body*/) { return red; }
  static bool line_clear(Vec2 /*from*/, Vec2 /*to*/) { return true; }
  static void for_each_within(Vec2 /*centre*/, float /*radius*/, auto&& /*visit*/) {}
  static void apply(Handle /*body*/, const MoveTo<Vec2>& /*move*/) {}
  static void apply(Handle /*body*/, Stop /*intent*/) {}
};

TEST_CASE("a token whose id is wider than a handle is not lost with the body that it resembles") {
  const EntityId wide(std::uint64_t{1} << 40U | 1U);
  const Registry::Handle body{0};
  Registry registry;
  AISystem<Registry, Soldier> ai;
  Solo<Soldier> solo(registry, body);
  ai.reserve(body, wide);
  solo.reserve(EntityId(0), wide);
  for (const std::uint32_t count : {2U, 1U}) {
    registry.count = count;
    ai.tick(registry);
    solo.think(registry);
  }
  CHECK(ai.holds_claim(body, wide));
  CHECK(solo.holds_claim(EntityId(0), wide));
}

TEST_CASE("an engine says which handle means nobody") {
  CHECK(!from_engine<Registry>(Registry::nobody));
  CHECK(to_engine<Registry>(EntityId{}) == Registry::nobody);
  CHECK(from_engine<Registry>(Registry::Handle{7}) == EntityId(7));
}

TEST_CASE_FIXTURE(Arena, "the best is picked by score and not by distance, and sticks") {
  Soldier& soldier = add();
  const EntityId close = game.add({blue, {2, 0}});
  const EntityId distant = game.add({blue, {9, 0}});
  soldier.analyze = [&](const Percepts& seen) {
    const auto threat = [&](const Sighting& one) { return game.health[one.id.value()]; };
    soldier.remember<Target>(seen.best(blue, threat, soldier.recall<Target>()));
  };
  const auto picked = [&](int near_threat, int far_threat) {
    game.health[close.value()] = near_threat;
    game.health[distant.value()] = far_threat;
    run();
    return soldier.recall<Target>() != nullptr ? soldier.recall<Target>()->id : EntityId{};
  };
  CHECK(picked(0, -1) == EntityId{});
  CHECK(picked(10, 40) == distant);
  CHECK(picked(50, 40) == distant);
  CHECK(picked(51, 40) == close);
}

TEST_CASE_FIXTURE(Arena, "each tracked enemy is remembered where it was last seen or heard") {
  Soldier& soldier = add();
  soldier.analyze = [&](const Percepts& seen) { track<Foes>(soldier, seen, blue); };
  const EntityId ahead = game.add({blue, {9, 0}});
  const EntityId behind = game.add({blue, {-2, 0}});
  const EntityId doomed = game.add({blue, {5, 1}});
  run();
  const auto foes = [&] { return *soldier.recall<Foes>(); };
  REQUIRE(foes().size() == 3);
  CHECK(foes().find(ahead)->seen);
  CHECK(!foes().find(behind)->seen);

  game[ahead].position = {90, 0};
  game.remove(doomed);
  run(5);
  CHECK(foes().size() == 2);
  CHECK(foes().find(ahead)->position == Point{9, 0});
  CHECK(foes().best([](const Track& one) { return one.distance; })->id == ahead);
  run();
  CHECK(foes().find(ahead) == nullptr);
  game[behind].kinds = red;
  run();
  CHECK(soldier.recall<Foes>() == nullptr);
}

TEST_CASE("full tracks give up the stalest, and never take older news") {
  Tracks<2> tracks;
  const auto news = [](std::uint64_t id, Tick time, float distance) {
    return Track{{.id = EntityId(id), .distance = distance, .time = time}};
  };
  for (const Track& one :
       {news(1, 5, 1), news(2, 9, 8), news(3, 9, 2), news(4, 9, 30), news(2, 7, 0)})
    tracks.update(one);
  REQUIRE(tracks.size() == 2);
  CHECK(tracks.find(EntityId(2))->distance == 8);
  CHECK(tracks.find(EntityId(3)) != nullptr);
}

TEST_CASE_FIXTURE(Arena, "a noise keeps its sort and its loudness") {
  std::string heard;
  add().analyze = [&](const Percepts& seen) {
    REQUIRE(seen.noise_details().size() == seen.noises().size());
    for (const Noise& sound : seen.noise_details())
      heard += fmt::format("{} {};", sound.sort, sound.loudness);
  };
  ai.make_noise({.position = {1, 0}, .sort = "step"});
  ai.make_noise({.position = {9, 0}, .loudness = 5, .sort = "shot"});
  run(2);
  CHECK(heard == "step 1;shot 5;");
}

TEST_CASE("a Solo hears a sound once, and knows its enemies") {
  Game game;
  Solo<Soldier> solo(game, game.add({red}));
  std::string log;
  solo->analyze = [&](const Percepts& seen) {
    for (const Noise& sound : seen.noise_details())
      log += fmt::format("{} at {}, ", sound.sort, seen.noises()[0].distance);
    log += solo->context().enemies() == blue ? "war;" : "peace;";
  };
  solo.hear({.position = {3, 4}, .sort = "shot"});
  solo.think(game);
  solo.set_hostile(red, blue);
  solo.think(game);
  CHECK(log == "shot at 5, peace;war;");
}

TEST_CASE_FIXTURE(Arena,
                  "the nearest enemy follows the table of hostility, and a change of sides") {
  Soldier& soldier = add();
  const EntityId near_green = game.add({green, {2, 0}});
  const EntityId far_blue = game.add({blue, {9, 0}});
  EntityId enemy;
  soldier.analyze = [&](const Percepts& seen) {
    const Sighting* const nearest = seen.nearest(soldier.context().enemies());
    enemy = nearest != nullptr ? nearest->id : EntityId{};
  };
  const auto next = [&] { return run(), enemy; };
  CHECK(next() == EntityId{});
  ai.set_hostile(red, blue);
  ai.set_hostile_towards(green, red);
  CHECK(next() == far_blue);
  ai.set_hostile(red, green);
  CHECK(next() == near_green);
  game[soldier.id()].kinds = blue;
  CHECK(next() == EntityId{});
  CHECK(ai.enemies_of(red) == (blue | green));
}

TEST_CASE_FIXTURE(Arena, "peace that is declared while a shot is being aimed stops the shot") {
  Soldier& soldier = add();
  const EntityId enemy = game.add({blue, {5, 0}});
  const Attack attack{.aim_seconds = 3};
  soldier.analyze = [&](const Percepts& seen) { soldier.remember<Target>(seen.nearest(blue)); };
  SUBCASE("by choice") { soldier.always(attack); }
  SUBCASE("by order") { ai.order(soldier.id(), {attack, Sighting{enemy, {5, 0}}}); }
  ai.set_hostile(red, blue);
  REQUIRE(run(2) == "0 aim, 0 aim");
  ai.set_hostile(red, blue, false);
  CHECK(run(9) == "0 clear aim");
}

}  // namespace data_test
}  // namespace
