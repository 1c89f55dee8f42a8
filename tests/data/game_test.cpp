// Readings, events, requests and noises in creature files. See Barracks::think for saves and
// reloads.
#include <limits>
#include "barracks.hpp"

namespace {
namespace game_test {

using namespace barracks;

TEST_CASE("a file chooses by readings of its own body and of a key's, in each of two worlds") {
  const std::string_view file = R"(senses.interests = "blue"
keys.Target.nearest = "blue"
choices = [{ when = "health < 50 and Target.threat < 2", action = "Wait" }])";
  Barracks hurt(file);
  Barracks well(file);
  const EntityId id = hurt.spawn();
  REQUIRE(well.spawn() == id);
  hurt.add(blue, {3, 0});
  well.add(blue, {3, 0});
  hurt.world.healths[id.value()] = 49;
  hurt.think();
  well.think();
  CHECK(hurt[id].running<Wait>());
  CHECK(!well[id].running<Wait>());
}

TEST_CASE("two bestiaries keep their own readings, and a reading is replaced at the next load") {
  const std::string_view file = "stats.seen.update = 'health'";
  Barracks plain(file);
  Barracks scaled(file);
  const EntityId id = plain.spawn();
  scaled.spawn();
  const float scale = 3;
  scaled.bestiary.add_reading<Field>(
      "health", [scale](const Field& game, EntityId body) { return game.health(body) * scale; });
  scaled.ai.tick(scaled.world);
  CHECK(scaled[id].stat("seen") == 100);
  REQUIRE(scaled.read(file) == "");
  plain.think();
  scaled.think();
  CHECK(plain[id].stat("seen") == 100);
  CHECK(scaled[id].stat("seen") == 300);
}

TEST_CASE("a reading is 0 of an unset key, a place and a body that is gone, and is never NaN") {
  Barracks game("keys.Target.from = 'game'\nstats.seen.update = 'Target.health'");
  const EntityId id = game.spawn();
  const EntityId other = game.add(blue, {3, 0});
  const auto seen = [&] {
    game.think();
    return *game[id].stat("seen");
  };
  CHECK(seen() == 0);
  game[id].remember<Target>(Sighting{.position = {1, 1}});
  CHECK(seen() == 0);
  game[id].remember<Target>(Sighting{.id = other});
  CHECK(seen() == 100);
  using Limits = std::numeric_limits<double>;
  for (const auto& [health, read] : {std::pair(Limits::quiet_NaN(), 0.0F),
                                     {Limits::infinity(), forever},
                                     {-1.0e300, -forever}}) {
    game.world.healths[other.value()] = health;
    CHECK(seen() == read);
  }
  game.remove(other);
  CHECK(seen() == 0);
}

TEST_CASE("formulas count and sum the events of one think, in stats and in choices") {
  Barracks game(R"toml(stats.hits.update = "Damage.count"
stats.pain.update = "pain + Damage.amount"
stats.blows.update = "Damage.blow.force * 10 + Damage.blow.critical"
stats.calls.update = "Call * 100 + Call.count"
choices = [{ when = "Damage.amount > 20", action = "Wait" }])toml");
  const EntityId id = game.spawn();
  game.ai.tell(id, Damage{15, {}, {3, true}});
  game.ai.tell(id, Call{.count = 7});
  game.think();
  CHECK(game[id].stat("hits") == 1);
  CHECK(game[id].stat("calls") == 107);
  CHECK(!game[id].running<Wait>());

  game.ai.tell(id, Damage{15, {}, {3, true}});
  game.ai.tell(id, Damage{6, {}, {4, true}});
  game.think();
  CHECK(game[id].stat("hits") == 2);
  CHECK(game[id].stat("blows") == 72);
  CHECK(game[id].running<Wait>());

  game.think();
  CHECK(game[id].stat("hits") == 0);
  CHECK(game[id].stat("pain") == 36);
}

TEST_CASE("a key is filled from the latest event that points at a body, a place or a sighting") {
  Barracks game(R"(keys.Target = [{ from = "Damage.attacker" }, { from = "Call.enemy" }]
keys.Bed.from = "Call.to")");
  const EntityId id = game.spawn();
  const EntityId first = game.add(blue, {0, 30});
  const EntityId second = game.add(blue, {0, 40});
  const EntityId dead = game.add(blue, {0, 50});
  game.remove(dead);
  for (const EntityId attacker : {first, second, dead, EntityId{}})
    game.ai.tell(id, Damage{1, attacker});
  game.think(3);
  REQUIRE(game.subject(id) == second);
  CHECK(game[id].recall<Target>()->distance == 40);

  game.ai.tell(id, Call{.to = {3, 4}, .enemy = {first, {0, 12}, {}, 1, 2}});
  game.think();
  REQUIRE(game.subject(id) == first);
  CHECK(game[id].recall<Target>()->distance == 12);
  CHECK(game[id].recall<Target>()->time == 2);
  REQUIRE(game[id].recall<Bed>() != nullptr);
  CHECK(game[id].recall<Bed>()->distance == 5);
  CHECK(!game[id].recall<Bed>()->id);
}

TEST_CASE("a key's sources are tried in order, and any of them can forget it") {
  Barracks game(R"(stats.mode = 0
keys.Bites = [
  { value = 1, when = "mode == 1" },
  { value = 2, when = "mode >= 1", forget_when = "mode == 3" },
  { value = 9 },
]
keys.Target.from = "game")");
  const EntityId id = game.spawn();
  for (const auto& [mode, bites] : {std::pair(0.0F, 9), {1.0F, 1}, {2.0F, 2}, {3.0F, -1}}) {
    game[id].set_stat("mode", mode);
    game.think();
    const std::uint8_t* const known = game[id].recall<zoo::Bites>();
    CHECK((known != nullptr ? *known : -1) == bites);
  }
}

TEST_CASE("a key listens for one sort of noise") {
  Barracks game(R"(senses = { interests = "blue", hearing = 20 }
keys.Target = { from = "noise", sort = "gunshot" }
keys.Bed.from = "noise")");
  const EntityId id = game.spawn();
  game.ai.make_noise({.position = {1, 0}, .sort = "step"});
  game.think();
  CHECK(game[id].recall<Target>() == nullptr);
  game.ai.make_noise({.position = {2, 0}, .sort = "gunshot"});
  game.ai.make_noise({.position = {3, 0}, .sort = "gunshot"});
  game.ai.make_noise({.position = {4, 0}});
  game.think();
  REQUIRE(game[id].recall<Target>() != nullptr);
  CHECK(game[id].recall<Target>()->distance == 3);
  CHECK(game[id].recall<Bed>()->distance == 4);
}

TEST_CASE("a file asks the engine, and goes on by its answer or gives up waiting") {
  Barracks game(R"([[species.a.choices]]
when = "not bow.done and not bow.failed"
name = "bow"
action = "Ask<PlayClip>"
tuning = { what = { clip = "stagger", rate = "health / 50" }, timeout_seconds = 0.5 }
[[species.a.choices]]
when = "bow.done"
action = "Wait")");
  const EntityId answered = game.spawn();
  const EntityId ignored = game.spawn();
  game.think(3);
  REQUIRE(game.world.clips.size() == 2);
  CHECK(game.world.clips[0].what.clip == Clip::stagger);
  CHECK(game.world.clips[0].what.rate == 2);
  CHECK(game[answered].running<Ask<PlayClip>>());

  CHECK(game.ai.answer(answered, game.world.clips[0].ticket, Reply::done));
  game.think(5);
  CHECK(game[answered].running<Wait>());
  CHECK(game[ignored].last_exit<Ask<PlayClip>>() == ExitReason::failed);
  CHECK(game.world.clips.size() == 2);
  CHECK(game.world.abandoned == 1);
}

struct it : Key<Sighting> {};  // NOLINT(readability-identifier-naming): the clash is the test.
struct Clash : FileCreature<Clash, Keys<it, Target>, Actions<Wait>> {
  using Events = wits::Events<Damage>;
};

TEST_CASE("a file's own stats, and a game's own kinds and keys, hide the newer words") {
  Bestiary<Clash> bestiary{{{green, "enemies"}}};
  bestiary.add_reading<Field>("health", [](const Field& /*game*/, EntityId /*body*/) { return 1; });
  REQUIRE(load_creature_file(bestiary, R"([species.a]
senses.interests = "enemies"
keys.it.nearest = "enemies"
[species.a.stats]
health = 10
Damage = 200
enemies = 3000
is_free = 40000
count = 500000
sum.update = "it.distance + health + Damage + enemies + is_free + count"
)",
                             "a.toml")
              .error()
              .message == "");
  Field world;
  AISystem<Field, Clash> ai;
  const Clash& creature = *ai.spawn(world, world.add({}), *bestiary.create("a"));
  world.add({.kinds = green, .position = {6, 0}});
  ai.tick(world);
  CHECK(creature.stat("sum") == 543216);
}

TEST_CASE("a fault in what a file asks of the game gives its line, its cause and a way out") {
  const std::pair<const char*, const char*> faults[] = {
      {"stats.s.update = 'helth'", "unknown name 'helth'; did you mean 'health'?"},
      {"stats.s.update = 'Bed.helth'", "unknown property 'helth'; did you mean 'health'?"},
      {"stats.s.update = 'Target.health'", "reads the key 'Target', which the species 'a' never"},
      {"stats.s.update = 'Bites.health'", "holds no sighting, so it has no health"},
      {"stats.s.update = 'Foes.cont'", "did you mean 'count'?"},
      {"stats.s.update = 'it.health'", "'it' belongs to the 'score' of a key's 'best'"},
      {"stats.s.update = 'Damage.amont'", "did you mean 'amount'?"},
      {"stats.s.update = 'Damage.'", "choose from count, amount, blow.force, blow.critical"},
      {"stats.s.update = 'Damge.amount'", "unknown key or event 'Damge'; did you mean 'Damage'?"},
      {"stats.s.update = 'Damage.attacker'", "by from = \"Damage.attacker\""},
      {"keys.Target.from = 'Damage.atacker'", "did you mean 'Damage.attacker'?"},
      {"keys.Target.from = 'Damage.amount'", "needs an EntityId, Point or Sighting"},
      {"keys.Bites.from = 'Damage.attacker'", "does not hold a sighting"},
      {"keys.Target.nearest = 'enemys'", "did you mean 'enemies'?"},
      {"keys.Target = []", "from 1 to 8 sources"},
      {"keys.Target = ['blue']", "as in Target.nearest"},
      {"keys.Target = { nearest = 'blue', sort = 'x' }", "'sort' goes with from = \"noise\""},
      {"keys.Target = { nearest = 'blue', score = 1 }", "'score' goes with 'best'"},
      {"keys.Target = { best = 'blue' }", "'score' is missing"},
      {"keys.Target = { best = 'red', score = 1 }", "never notices 'red'"},
      {"keys.Target = { best = 'blue', score = 'it' }", "as in 'it.distance'"},
      {"keys.Target = { best = 'blue', score = 'it.treat' }", "did you mean 'threat'?"},
      {"keys.Target = { best = 'blue', score = 1, when = 'it.health' }", "'it' belongs to"},
      {"keys.Target = { best = 'blue', score = 1, commitment = -1 }", "must be 0 or more"},
      {"keys.Target = { best = 'foes', score = 1 }", "did you mean 'Foes'?"},
      {"keys.Target = { best = 'Foes', score = 1 }", "'best' reads the key 'Foes', which"},
      {"keys.Target.track = 'blue'", "did you mean 'nearest'?"},
      {"keys.Foes.nearest = 'blue'", "write Foes.track = \"KIND\""},
      {"keys.Foes = [{ track = 'blue' }, { track = 'blue' }]", "one 'track', which can"},
      {"keys.Foes.from = 'Damage.attacker'", "one 'track'"},
  };
  for (const auto& [line, cause] : faults) {
    const std::string message = Barracks().read(
        fmt::format("senses.interests = 'blue'\nkeys.Bed.nearest = 'blue'\n{}", line));
    CHECK_MESSAGE(message.starts_with("a.toml:4: "), message);
    CHECK_MESSAGE(message.find(cause) != std::string::npos, message);
  }
  CHECK(Barracks().read("keys.Target.nearest = 'enemies'").find("add the teams") !=
        std::string::npos);
  for (const char* const name : {"hit points", "random", "distance", "min", ""}) {
    Barracks game;
    game.bestiary.add_reading<Field>(name,
                                     [](const Field& /*game*/, EntityId /*body*/) { return 1; });
    CHECK(game.read("").find("reading cannot be called") != std::string::npos);
  }
}

}  // namespace game_test
}  // namespace
