// Enums by name, the steps of a sequence as a list, and a full set of stats.
#include <wits/save/save.hpp>
#include "zoo.hpp"

namespace {
namespace tuning_test {

using namespace zoo;

enum class Clip : std::int16_t { none = -1, idle, roar = 17, bow = 63, secret = 500 };
enum Hand { left, right, both };
enum class Side : char { port, starboard };
enum class Lit : bool { off, on };
enum class Code : std::uint16_t { teapot = 418 };

struct Pose {
  Clip clip = Clip::idle;
  Hand hand = left;
  Side side = Side::port;
  Lit lit = Lit::off;
  Code code = Code::teapot;
  std::optional<Clip> next{};

  static Status execute(Context& /*self*/) { return Status::running; }
  WITS_FIELDS(clip, hand, side, lit, code, next)
};

using Show = Sequence<Wait, Pose, Sing>;
using Encore = Sequence<Wait, Sequence<Pose, Sing>>;

struct Dance : Sequence<Wait, Sing> {
  int steps = 0;
  WITS_FIELDS(first, then, steps)
};

struct Actor : FileCreature<Actor, Keys<>, Actions<Pose, Show, Encore, Dance>> {};

std::string order_file(std::string_view action, std::string_view tuning) {
  return fmt::format(
      "[[commanders.c.states]]\nname = 's'\norders = [{{ action = '{}', tuning = {{ {} }} }}]",
      action, tuning);
}

template <class A>
A tuned(std::string_view tuning) {
  Bestiary<Actor> bestiary({});
  REQUIRE(load_creature_file(bestiary, order_file(name_of<A>, tuning), "a.toml").error().message ==
          "");
  return *bestiary.commander("c")->states()[0].orders[0].order.action.template get<A>();
}

template <class A>
std::string fault(std::string_view tuning) {
  Bestiary<Actor> bestiary({});
  return load_creature_file(bestiary, order_file(name_of<A>, tuning), "a.toml").error().message;
}

TEST_CASE("a game's enum is given by name or by number") {
  const auto pose =
      tuned<Pose>("clip = 'bow', hand = 'both', side = 'starboard', lit = 'on', next = 'none'");
  CHECK(pose.clip == Clip::bow);
  CHECK(pose.hand == both);
  CHECK(pose.side == Side::starboard);
  CHECK(pose.lit == Lit::on);
  CHECK(pose.next == Clip::none);
  CHECK(tuned<Pose>("clip = 17").clip == Clip::roar);
  CHECK(tuned<Pose>("clip = 500").clip == Clip::secret);
  CHECK(fault<Pose>("clip = 'raor'") == "a.toml:3: unknown word 'raor'; did you mean 'roar'?");
  CHECK(fault<Pose>("clip = 'xylophone'").ends_with("choose from none, idle, roar, bow"));
  CHECK(fault<Pose>("hand = 'xylophone'").ends_with("choose from left, right, both"));
  CHECK(fault<Pose>("code = 'teapot'").ends_with("give its number"));
}

TEST_CASE("the steps of a sequence are tuned as a list, or as first and then") {
  for (const char* const tuning :
       {"steps = [{ seconds = 7 }, {}, { tune = 'high' }]", "first.seconds = 7, then.then.tune = 1",
        "first.seconds = 7, then.steps = [{}, { tune = 1 }]"}) {
    const auto show = tuned<Show>(tuning);
    CHECK(show.first.seconds == 7);
    CHECK(show.then.first.clip == Clip::idle);
    CHECK(show.then.then.tune == Tune::high);
  }
  CHECK(tuned<Encore>("steps = [{}, { steps = [{}, { verses = 4 }] }]").then.then.verses == 4);
  CHECK(tuned<Dance>("steps = 3").steps == 3);

  CHECK(fault<Show>("steps = [{}, {}]") ==
        "a.toml:3: this sequence has 3 steps, not 2; write {} for one that keeps its defaults");
  CHECK(fault<Show>("steps = [{}, { clp = 1 }, {}]")
            .ends_with("unknown Pose field 'clp'; did you mean 'clip'?"));
  CHECK(fault<Show>("steps = [{}, {}, { verses = 13 }]").ends_with("unlucky"));
  CHECK(fault<Show>("steps = [{}, {}, {}], first = {}").ends_with("or 'first' and 'then'"));
  CHECK(fault<Show>("step = []").ends_with("did you mean 'steps'?"));
}

TEST_CASE("a listed step takes formulas, and follows a reload") {
  const std::string_view file = R"([species.a]
stats.lungs = 3
[[species.a.choices]]
action = "Sequence<Wait,Sing>"
tuning.steps = [{ seconds = 0.2 }, { volume = "lungs * 2" }])";
  Zoo zoo(file);
  const EntityId id = zoo.spawn("a");
  zoo.think(5);
  CHECK(zoo.speed(id) == 6);
  REQUIRE(zoo.load(edited(file, "* 2", "* 3")) == "");
  zoo.think();
  CHECK(zoo.speed(id) == 9);
}

TEST_CASE("all of 32 stats are updated, saved and reloaded") {
  std::string file = "[species.a.stats]\n";
  for (int i = 0; i < 32; ++i) file += fmt::format("s{0}.update = 's{0} + {0}'\n", i);
  Zoo first(file);
  const EntityId id = first.spawn("a");
  first.think(2);

  Zoo second(edited(file, "+ 31", "+ 100"));
  second.world = first.world;
  REQUIRE(load(save(first.system), second.system));
  REQUIRE(second.bestiary.adopt(second.system));
  second.think();
  CHECK(second[id].stat("s9") == 27);
  CHECK(second[id].stat("s31") == 162);
}

}  // namespace tuning_test
}  // namespace
