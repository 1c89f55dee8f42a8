#include <fstream>
#include <wits/actions/forage.hpp>
#include "barracks.hpp"

namespace {
namespace creature_file_test {

using namespace zoo;

void check_refused(std::string_view text, int line, std::string_view cause) {
  const std::string message = refusal(text);
  CHECK_MESSAGE(message.starts_with(fmt::format("zoo.toml:{}: ", line)), message, " / ", cause);
  CHECK_MESSAGE(message.find(cause) != std::string::npos, message, " / ", cause);
}

/// A fault on the second line of a species.
void check_species(std::string_view body, std::string_view cause) {
  check_refused("[species.a]\n" + std::string(body), 2, cause);
}

void check_song(std::string_view tuning, std::string_view cause) {
  check_species(fmt::format("choices = [{{ action = 'Sing', tuning = {{ {} }} }}]", tuning), cause);
}

std::uint64_t hash_of_life(std::string_view text) {
  Zoo zoo(text);
  zoo.spawn("sheep");
  zoo.wolf_at({9.5F, 0});
  zoo.run(80);
  return state_hash(zoo.system);
}

TEST_CASE("a file reads the same however it was typed and saved") {
  const std::uint64_t plain = hash_of_life(flock);
  std::string crlf;
  for (const char letter : flock) crlf += letter == '\n' ? "\r\n" : std::string(1, letter);
  CHECK(hash_of_life(crlf) == plain);
  CHECK(hash_of_life("\xEF\xBB\xBF" + crlf) == plain);
  CHECK(hash_of_life(flock.substr(0, flock.size() - 1)) == plain);
  CHECK(hash_of_life("# Sch\xE4"
                     "fer's [[[ \"\n" +
                     std::string(flock)) == plain);
  CHECK(hash_of_life(edited(flock, "sight = 10", "sight = 10.0")) == plain);
  CHECK(hash_of_life(
            edited(flock, "\"age + elapsed_seconds\"", "'''age\n\t+ elapsed_seconds'''")) == plain);
  CHECK(hash_of_life(edited(flock, "sight = 10", "sight = 9")) != plain);
  CHECK(Zoo("[species.\"Sch\xC3\xA4"
            "fer #1\"]")
            .bestiary.create("Sch\xC3\xA4"
                             "fer #1"));
}

TEST_CASE("a misspelt name is refused with its line and a suggestion") {
  const auto check = [](const char* right, const char* wrong, int line, const char* cause) {
    check_refused(edited(flock, right, wrong), line, cause);
  };
  check("species.", "speceis.", 1, "unknown section 'speceis'; did you mean 'species'?");
  check("senses", "sense", 2, "unknown field 'sense'; did you mean 'senses'?");
  check("sight", "fov", 2, "did you mean 'fov_degrees'?");
  check("\"wolf\"", "\"Wolf\"", 2, "unknown kind 'Wolf'; did you mean 'wolf'?");
  check("Predator", "Preditor", 3, "unknown key 'Preditor'; did you mean 'Predator'?");
  check("nearest", "neerest", 3, "did you mean 'nearest'?");
  check("update", "updates", 5, "did you mean 'update'?");
  check("FleePredator", "flee_predator", 7, "did you mean 'FleePredator'?");
  check("speed", "sped", 7, "unknown FleePredator field 'sped'; did you mean 'speed'?");
  check("when", "wehn", 8, "did you mean 'when'?");
  check("\"Wait\"", "\"Xylophone\"", 9, "choose from FleePredator, Chase, WanderSimple");
  check_species("extends = 'shep'\n" + std::string(flock), "did you mean 'sheep'?");
}

TEST_CASE("no table of a file lets an unknown field by") {
  const std::string file =
      R"(species = { a = { senses = { interests = "wolf", quotas = [{ count = 2 }] }, stats = { s = { start = 1 } }, keys = { Target = { nearest = "wolf" } }, instincts = [{ action = "Wait" }], choices = [{ best_of = [{ action = "Sequence<Wait,Sing>", score = 1, tuning = { first = { seconds = 1 } } }] }], node_instincts = [{ action = "Wait", tuning = { seconds = 1 } }] }, b = { extends = "a", choices = [{ inherit = true }] } }
commanders = { c = { states = [{ name = "s", formation = { shape = "ring" }, orders = [{ action = "Wait", tuning = { seconds = 1 } }] }], transitions = [{ to = "s", when = { at_least = 2 } }] } })";
  REQUIRE(refusal(file) == "");
  int tables = 0;
  for (std::size_t at = 0; (at = file.find('{', at)) != std::string::npos; ++tables)
    CHECK_MESSAGE(refusal(std::string(file).insert(++at, " stray = 'x',")) != "", file.substr(at));
  CHECK(tables == 25);
}

TEST_CASE("the blackboard contract is checked at load") {
  check_refused(edited(flock, "keys.Predator", "keys.Target"), 7,
                "FleePredator needs the key 'Predator', which the species 'sheep' never fills");
  check_refused(edited(flock, "[\"wolf\", \"sheep\"]", "'sheep'"), 3, "never notices 'wolf'");
  check_species("instincts = [{ action = 'Chase' }]", "Chase needs the key 'Target'");
  check_species("choices = [{ best_of = [{ action = 'Chase', score = 1 }] }]",
                "Chase needs the key");
  check_species("node_instincts = [{ action = 'Chase' }]", "Chase needs the key 'Target'");
  check_species("node_instincts = [{ when_set = 'Alarm', reports = 'x' }]",
                "needs the key 'Alarm'");
  CHECK(refusal("species.a.node_instincts = [{ action = 'Chase', when_reported = 'x' }]") == "");
  check_species("keys.Bites.nearest = 'wolf'", "does not hold a sighting");
  check_species("keys.Target.value = 1", "does not hold a number");
  check_species("keys.Alarm.from = 'noise'", "needs hearing");
  check_species("keys.Target = 'wolf'", "as in Target.nearest = \"KIND\"");
  check_species("keys.Target = { nearest = 'wolf', from = 'game' }",
                "one of nearest, best, track, value and from");
  check_species("keys.Target = { from = 'game', when = 'true' }", "'when' has no say");
  check_species("keys.Target.nearest = []", "names no kind");
}

TEST_CASE("each sort of field of a game's own action can be tuned") {
  Zoo zoo(R"([[commanders.c.states]]
name = "s"
formation = { shape = "wedge", centre = [1, 2, 3] }
[[commanders.c.states.orders]]
action = "Sing"
tuning = { volume = 2, verses = -3.0, tune = 1, song = "baa", audience = ["wolf", "grass"], stage = [4, 5.5] }
priority = "forced"
queueing = "append"
expires_seconds = "forever"
[[commanders.c.states.orders]]
action = "Patrol"
tuning = { path = [[0, 0], [7, 8]], loop = false }
priority = 175
to = "self")");
  const BehaviorStateMachine machine = *zoo.bestiary.commander("c");
  const State& state = machine.states()[0];
  CHECK(state.formation.shape == Shape::wedge);
  CHECK(state.formation.centre == Point{1, 2, 3});
  const Order& order = state.orders[0].order;
  CHECK(order.priority == Priority::forced);
  CHECK(order.queueing == Queueing::append);
  CHECK(order.expires_seconds == forever);
  const Sing& sing = *order.action.get<Sing>();
  CHECK(sing.volume == 2);
  CHECK(sing.verses == -3);
  CHECK(sing.tune == Tune::high);
  CHECK(sing.song == Name("baa"));
  CHECK(sing.audience == (test::wolf | test::grass));
  CHECK(sing.stage == Vec2{4, 5.5F});
  CHECK(state.orders[1].to == To::self);
  CHECK(state.orders[1].order.priority == Priority{175});
  const Patrol& patrol = *state.orders[1].order.action.get<Patrol>();
  REQUIRE(patrol.path.size() == 2);
  CHECK(patrol.path[1] == Point{7, 8});
  CHECK_FALSE(patrol.loop);
  CHECK(patrol.speed == Patrol{}.speed);
}

TEST_CASE("a value of the wrong type or out of range is refused") {
  check_song("verses = 128", "'verses' takes a whole number from -128 to 127, not 128");
  check_song("verses = 1.5", "takes a whole number");
  check_song("verses = nan", "takes a whole number");
  check_song("verses = '3'", "takes a number, not text");
  check_song("verses = 13", "thirteen verses are unlucky");
  check_song("volume = inf", "takes a finite number or \"forever\"");
  check_song("volume = 1e39", "takes a finite number");
  check_song("volume = 1979-05-27", "not a date");
  check_song("stage = [1, 2, 3]", "takes [x, y]");
  check_song("partner = 1", "a file cannot set");
  check_song("song = '" + repeated("a", 32) + "'", "longer than 31 bytes");
  check_species("senses.sight = -1", "'sight' must be 0 or more");
  check_species("senses.fov_degrees = 400", "from 0 to 360");
  check_species("senses = { interests = 'wolf', quotas = [{ kinds = 'wolf', count = 65 }] }",
                "at most 64");
  check_species("stats.s = [2, 1]", "must start low");
  check_species("stats.s = [1, 2, 3]", "a range is two numbers");
  check_species("stats.random = 1", "a stat cannot be called 'random'");
  check_species("stats.run-speed = 1", "a stat cannot be called 'run-speed'");
  check_species("choices = { action = 'Wait' }", "'choices' takes a list, not a table");
  check_species("choices = ['Wait']", "takes a table");
  check_species("choices = [{ when = 'true' }]", "'action' is missing");
  check_species("choices = [{ action = 'Wait', score = 1 }]",
                "belongs to the options of a 'best_of'");
  check_species("choices = [{ action = 'Wait', priority = 'high' }]", "choose from idle, choice");
  check_species("choices = [{ best_of = [{ action = 'Wait' }] }]", "'score' is missing");
  check_species("choices = [{ best_of = [] }]", "has no options");
  check_species("choices = [{ best_of = [], commitment = -1 }]", "'commitment' must be");
  check_species("choices = [{ inherit = true }]", "needs a species that extends another");
  check_refused("# Nothing yet.", 1, "has no [species.NAME]");
}

TEST_CASE("a commander's states and transitions are checked") {
  const std::string start = "[commanders.c]\nstates = [{ name = 'graze' },\n";
  check_refused(start + "{ name = 'graze' }]", 3, "the state 'graze' is declared twice");
  check_refused(start + "{ orders = [] }]", 3, "'name' is missing");
  check_refused(start + "{ name = 'b', orders = [{ tuning = {} }] }]", 3, "needs an 'action'");
  check_refused(start + "{ name = 'b', orders = [{}, {}, {}, {}, {}] }]", 3, "at most 4 entries");
  check_refused(start + "]\ntransitions = [{ to = 'grase' }]", 4, "did you mean 'graze'?");
  check_refused(start + "]\ntransitions = [{ from = 'graze' }]", 4, "'to' is missing");
  check_refused("[commanders.c]", 1, "has no states");
}

TEST_CASE("a cycle of extends is refused, and named") {
  check_species("extends = 'a'", "cycle: a extends a");
  check_refused("[species]\na.extends = 'b'\nb.extends = 'c'\nc.extends = 'b'", 4,
                "cycle: a extends b extends c extends b");
}

TEST_CASE("each limit admits its number and refuses one more") {
  const auto numbered = [](int count, std::string_view pattern) {
    std::string all;
    for (int i = 0; i < count; ++i) all += fmt::format(fmt::runtime(pattern), i, i + 1);
    return all;
  };
  const auto check = [](int limit, std::string_view cause, auto&& file) {
    CHECK(refusal(file(limit)) == "");
    CHECK_MESSAGE(refusal(file(limit + 1)).find(cause) != std::string::npos, cause);
  };
  check(256 * 1024, "larger than 256 KiB", [](int n) {
    return "[species.a]\n#" + std::string(static_cast<std::size_t>(n) - 13, 'x');
  });
  check(256, "more than 256 species", [&](int n) { return numbered(n, "[species.s{}]\n"); });
  check(32, "more than 32 stats", [&](int n) { return numbered(n, "species.a.stats.s{} = 1\n"); });
  check(16, "more than 16 ancestors",
        [&](int n) { return "[species]\ns0 = {}\n" + numbered(n, "s{1}.extends = 's{0}'\n"); });
  check(64, "more than 64 instincts, choices and options",
        [&](int n) { return numbered(n, "[[species.a.choices]]\naction = 'Wait'\n"); });
}

TEST_CASE("deep nesting is refused before it is parsed") {
  check_species("x = " + repeated("[", 100'000), "nested more than 16 deep");
  check_species("x = " + repeated("{a=", 50'000), "nested more than 16 deep");
  check_species(repeated("a.", 100'000) + "a = 1", "more than 16 parts");
  check_species("[" + repeated("'a' . ", 30'000) + "a]", "more than 16 parts");
  check_species(R"(x = ["\"", '\', """a"""", )" + repeated("[", 17), "nested more than 16 deep");
  check_species("x = ['" + repeated("[.", 20) + "', " + repeated("1.5, ", 20) + "]", "field 'x'");
}

TEST_CASE("damaged text is refused with its line") {
  check_species("[!]", "expected bare key");
  check_species("x = [}", "could not determine value type");
  check_species(
      "extends = \xE2\x80\x9C"
      "b\xE2\x80\x9D",
      "curly quote");
  check_species("\xC3\xA9 = 1", "not ASCII");
  check_species("x = 1\"\xC3\xA9\"", "not ASCII");
  check_species("x = 1\ry = 2", "lone carriage return");
  check_species("[species.a]", "cannot redefine");
  check_refused(std::string("\xFF\xFE[\0s\0", 6), 1, "save it as UTF-8");
}

TEST_CASE("a file with random damage either runs or is refused with a line") {
  Random random(8);
  int refused = 0;
  for (int round = 0; round < 400; ++round) {
    std::string text(flock);
    const std::size_t at = random.below(static_cast<std::uint32_t>(text.size()));
    if (round % 4 == 0)
      text.resize(at);
    else
      text[at] = round % 4 == 1 ? static_cast<char>(random.below(256))
                                : "[]{}.,='\"#\n-0 ("[random.below(15)];
    Zoo zoo;
    const std::string message = zoo.load(text);
    if (!message.empty()) {
      ++refused;
      CHECK_MESSAGE(message.starts_with("zoo.toml:"), message);
    } else if (zoo.bestiary.create("sheep")) {
      const EntityId id = zoo.spawn("sheep");
      zoo.run(2);
      CHECK(detail::finite(zoo.world[id].position));
    }
  }
  CHECK(refused > 300);
  CHECK(refused < 400);
}

struct Farm : FileCreature<Farm, Keys<Predator, Food, Target, barracks::Bed, barracks::Foes>,
                           Actions<FleePredator, Forage, Chase, WanderSimple, Attack,
                                   Ask<barracks::PlayClip>, Sequence<GoTo, Wait, ReturnHome>>> {
  using Events = wits::Events<barracks::Damage>;
};

TEST_CASE("the manual's examples load together as one file") {
  std::ifstream page(WITS_SOURCE_DIR "/docs/creature-files.md");
  std::string text;
  bool inside = false;
  for (std::string line; std::getline(page, line); text += '\n') {
    if (line.starts_with("```"))
      inside = line.starts_with("```toml");
    else if (inside)
      text += line;
  }
  Bestiary<Farm> farm = barracks::stocked<Farm>();
  CHECK(load_creature_file(farm, text, "creature-files.md").error().message == "");
  CHECK(farm.create("lamb"));
  CHECK(farm.commander("shepherd"));
}

}  // namespace creature_file_test
}  // namespace
