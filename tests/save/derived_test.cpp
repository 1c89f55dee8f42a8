// Types derived from the library's: what their lists must name, and how they may be patched.
// meadow.wits was written by version 1.0, from a `Meadow` of 20 bodies that had no fields, and a
// Cat that was on the second step of a Sequence<Doze, Wait>.
#include <limits>
#include <optional>
#include <string>
#include <vector>
#include <wits/save/transfer.hpp>
#include "save/checks.hpp"
#include "save/forge.hpp"

namespace {
namespace derived_test {

using namespace wits;
using test::cause;

struct Doze {
  static constexpr auto stable_name = "Nap";
  static Status execute(Context& /*self*/) { return Status::done; }
};
struct Cat : AIPlayer<Cat, Keys<>, Actions<Sequence<Doze, Wait>>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};
using Cats = AISystem<cast::Game, Cat>;

struct Meadow : sim::World {};
/// It hides the `after_load` that makes a loaded world ready to step.
struct Watchful : sim::World {
  Result<> after_load() const { return bodies().empty() ? Error{"empty"} : Result<>{}; }
};
/// sim::World has a field called `bodies` too.
struct FirstField : sim::World {
  int bodies_ = 7;  // NOLINT(readability-identifier-naming): as a private member would be.
  WITS_FIELDS(base(), bodies_)
};
struct SecondField : sim::World {
  int config = 8;
  int bodies_ = 0;  // NOLINT(readability-identifier-naming)
  WITS_FIELDS(config, bodies_, base())
};
struct Deeper : FirstField {
  int gold = 9;
  FirstField& farm() { return *this; }
  WITS_FIELDS(farm(), gold)
};

/// Whether it has the kept world's bodies, and the first of them is still on its way.
bool is_whole(sim::World& world) {
  if (world.bodies().size() != 20) return false;
  const Vec3 before = world.position(EntityId(0));
  world.step(0.1F, [](auto... /*answer*/) {});
  return world.position(EntityId(0)).y > before.y;
}

template <class World>
World from_kept() {
  Cats cats;
  World world;
  REQUIRE(cause(load(test::read(WITS_SOURCE_DIR "/tests/save/meadow.wits"), cats, world)) == "");
  CHECK(cats.get<Cat>(EntityId(1))->running<Sequence<Doze, Wait>>());
  return world;
}

TEST_CASE_TEMPLATE("a kept world that had no fields opens in each later form", World, Meadow,
                   Watchful, FirstField, SecondField, Deeper) {
  auto world = from_kept<World>();
  CHECK(is_whole(world));
}

TEST_CASE("a derived world's fields are told from its base's, however the two are nested") {
  auto first = from_kept<FirstField>();
  CHECK(first.bodies_ == 7);
  first.bodies_ = 70;

  SecondField second;
  REQUIRE(cause(load(save(first), second)) == "");
  CHECK((is_whole(second) && second.bodies_ == 70 && second.config == 8));

  Deeper deeper;
  REQUIRE(cause(load(save(first), deeper)) == "");
  CHECK((is_whole(deeper) && deeper.bodies_ == 70 && deeper.gold == 9));

  FirstField shallower;
  std::vector<std::string> lost;
  REQUIRE(cause(load(save(deeper), shallower, {.dropped = &lost})) == "");
  CHECK((is_whole(shallower) && shallower.bodies_ == 70));
  CHECK(lost == std::vector<std::string>{"game: the field 'gold'"});
}

TEST_CASE("a world that loses its last field loses only that") {
  const std::string bytes = save(from_kept<FirstField>());
  Meadow meadow;
  CHECK(cause(load(bytes, meadow)) == "game: the game has no place for the field 'bodies'");
  CHECK(meadow.bodies().empty());
  std::vector<std::string> lost;
  REQUIRE(cause(load(bytes, meadow, {.dropped = &lost})) == "");
  CHECK(is_whole(meadow));
  CHECK(lost == std::vector<std::string>{"game: the field 'bodies'"});
}

TEST_CASE("a damaged save that is nested anew is refused whole, or else steps") {
  const std::string sound = save(from_kept<Deeper>());
  Random random(1);
  int refused = 0;
  for (int i = 0; i < 300; ++i) {
    std::string bytes = sound;
    const std::size_t at = 12 + random.below(static_cast<std::uint32_t>(sound.size() - 28));
    bytes[at] = static_cast<char>(random.below(i % 2 == 0 ? 24 : 256));
    CAPTURE(at);
    SecondField world;
    std::vector<std::string> lost;
    if (load(test::resealed(bytes), world, {.dropped = &lost})) {
      world.step(0.1F, [](auto... /*answer*/) {});
    } else {
      ++refused;
      REQUIRE((world.bodies().empty() && world.bodies_ == 0 && lost.empty()));
    }
  }
  CHECK(refused > 30);
}

/// As in the village example of version 1.0.
struct Scratchy : sim::World {
  int score = 0;
  std::vector<int> scratch;
  WITS_FIELDS(base(), score)
};

TEST_CASE("a world that is hashed but never saved may leave a member out") {
  Scratchy world;
  const std::uint64_t hash = state_hash(world);
  world.scratch = {1};
  CHECK(state_hash(world) == hash);
  world.score = 1;
  CHECK(state_hash(world) != hash);
}

struct Machine : BehaviorStateMachine {};
struct Tactician : BehaviorStateMachine {
  static constexpr auto stable_name = "Machine";
  int retreats = 4;
  BehaviorStateMachine& base() { return *this; }
  WITS_FIELDS(base(), retreats)
};

TEST_CASE("a derived commander keeps its time in another system, and can gain a first field") {
  cast::Game game;
  AISystem<cast::Game, Machine> west({.tick_seconds = 1});
  const NodeId top = *west.add_node({});
  REQUIRE(west.set_commander(
      top, Machine{*BehaviorStateMachine::build({{.name = "a"}, {.name = "b"}},
                                                {{"a", "b", {.after_seconds = 5}}})}));
  for (int i = 0; i < 2; ++i) west.tick(game);
  const std::string parcel = *take_out(west, top);

  const auto ticks_to_change = [&](auto east) {
    for (int i = 0; i < 50; ++i) east.tick(game);
    const Result<Arrival> arrival = put_in(parcel, east, game);
    REQUIRE(cause(arrival) == "");
    int ticks = 0;
    for (; ticks < 20 && east.node(arrival->node)->mode() != "b"; ++ticks) east.tick(game);
    return ticks;
  };
  CHECK(ticks_to_change(AISystem<cast::Game, Machine>({.tick_seconds = 1})) == 4);
  CHECK(ticks_to_change(AISystem<cast::Game, Tactician>({.tick_seconds = 1})) == 4);
}

struct Before {
  int a = 1;
  int b = 2;
  std::optional<int> c = 3;
  double far_off = static_cast<double>(std::numeric_limits<float>::infinity());
  WITS_FIELDS(a, b, c, far_off)
};
struct After {
  Name a;
  Name b;
  std::optional<Name> c;
  float far_off = 0;
  WITS_FIELDS(a, b, c, far_off)
};

TEST_CASE("each field that has changed type is listed, and is left as it was") {
  After after;
  std::vector<std::string> lost;
  REQUIRE(cause(load(save(Before{}), after, {.dropped = &lost})) == "");
  CHECK(lost == std::vector<std::string>{"game.a: its old type, 'i'", "game.b: its old type, 'i'",
                                         "game.c: its old type, '?i'"});
  CHECK(!after.c);
  CHECK(after.far_off == std::numeric_limits<float>::infinity());
}

}  // namespace derived_test
}  // namespace
