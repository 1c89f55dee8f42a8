// Each way to change a game, against a save that was written before the change.
#include <fmt/ranges.h>
#include <algorithm>
#include <string>
#include <vector>
#include "save/checks.hpp"
#include "save/forge.hpp"
#include "save/mine.hpp"

namespace {
namespace patch_test {

using namespace mine;
using test::cause;

std::string kept() { return test::read(WITS_SOURCE_DIR "/tests/save/mine.wits"); }

// The patches. Each changes one thing.

struct Mud : Key<Point> {};
struct Whisper {};
struct Added : Shipped {
  using KeyList = Keys<Mud, Foes, Mood>;
  using EventList = Events<Whisper, Shout>;
  using Limbs = Layers<Layer<Wait, Queue, Haul>, Layer<Wave>, Layer<Lift>>;
};

namespace grown {
struct Nap {
  float snore = 2;
  double depth = 0;
  WITS_FIELDS(snore, depth)
  struct State {
    int turns = 0;
    WITS_FIELDS(turns)
  };
  static Status execute(Context& /*self*/, State& /*state*/) { return Status::done; }
};
struct Dig : mine::Dig {
  float pace = 1;
  WITS_FIELDS(pace)
};
struct Foreman : mine::Foreman {
  int orders = 0;
  WITS_FIELDS(orders)
};
struct Mood : Key<float> {};
struct Foes : TrackKey<8> {};
}  // namespace grown
struct FieldsAdded : Shipped {
  using Own = grown::Dig;
  using Step = grown::Nap;
  struct Shift : Sequence<Step, Lift> {};
  using KeyList = Keys<grown::Mood, grown::Foes>;
  using Boss = grown::Foreman;
};

struct Doze : Nap {
  static constexpr auto stable_name = "Nap";
};
struct Delve : Dig {
  static constexpr auto stable_name = "Dig";
};
struct Tote : Haul {
  static constexpr auto stable_name = "Haul";
};
struct Temper : Key<int> {
  static constexpr auto stable_name = "Mood";
};
struct Yell : Shout {
  static constexpr auto stable_name = "Shout";
};
struct Chief : Foreman {
  static constexpr auto stable_name = "Foreman";
};
struct Renamed : Shipped {
  using Own = Delve;
  using Step = Doze;
  struct Stint : Sequence<Doze, Lift> {
    static constexpr auto stable_name = "Shift";
  };
  using Shift = Stint;
  using KeyList = Keys<Temper, Foes>;
  using EventList = Events<Yell>;
  using Leaf = Tote;
  using Limbs = Layers<Layer<Tote, Wait>, Layer<Wave>>;
  using Boss = Chief;
};

struct OwnActionDropped : Shipped {
  using Own = Wait;
};
struct StepDropped : Shipped {
  using Step = Wait;
};
struct StepsReordered : Shipped {
  struct Shift : Sequence<Lift, Nap> {};
};

namespace shrunk {
struct Nap {
  static Status execute(Context& /*self*/) { return Status::done; }
};
struct Shout {
  Name loudness;
  WITS_FIELDS(loudness)
};
struct Mood : Key<Point> {};
struct Foes : TrackKey<1> {};
struct Manager : Foreman {};
}  // namespace shrunk
struct FieldsLost : Shipped {
  using Step = shrunk::Nap;
  struct Shift : Sequence<Step, Lift> {};
  using KeyList = Keys<shrunk::Mood, shrunk::Foes>;
  using EventList = Events<shrunk::Shout>;
};
struct RestDropped : Shipped {
  using KeyList = Keys<>;
  using EventList = Events<>;
  static constexpr std::string_view encore = "finale";
  using Boss = shrunk::Manager;
};

struct LeafDropped : Shipped {
  using Leaf = Wait;
  using Limbs = Layers<Layer<Wait>, Layer<Wave>>;
};
struct LayerDropped : Shipped {
  using Arm = Wait;
  using Limbs = Actions<Haul, Wait, Routine>;
};

struct LayersSwapped : Shipped {
  using Limbs = Layers<Layer<Wave, Wait>, Layer<Haul>>;
};
/// It has no layers and no routines.
struct Clown : AIPlayer<Clown, Keys<>, Actions<Haul, Wave>> {
  static constexpr auto stable_name = "Juggler";
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};

struct Outcome {
  std::string lost;    ///< What `dropped` lists, without the places.
  std::string left;    ///< Right after the load: reserved tokens, then requests, marks and holds.
  std::string engine;  ///< What it is sent in the next tick.
  bool operator==(const Outcome&) const = default;
};

std::string dealings(const detail::SystemState& state) {
  std::vector<std::string> parts;
  for (const detail::Claim& one : state.ledger.claims.all()) {
    parts.push_back(
        fmt::format("{}{}{}", one.holder.value(), one.waiting ? "?" : ":", one.target.value()));
  }
  std::ranges::sort(parts);
  std::size_t requests = 0;
  std::size_t marks = 0;
  std::string moving;
  state.population.for_each([&](std::uint32_t number) {
    requests += state.ledger.requests.count(number);
    marks += state.ledger.marks.count(number);
    const detail::Slot& slot = state.population.slot(number);
    if (slot.status != MoveStatus::idle) moving += std::to_string(slot.id.value());
  });
  return fmt::format("{}; {} requests, {} marks, moving {}", fmt::join(parts, " "), requests, marks,
                     moving);
}

template <class Patched>
Outcome load_into() {
  Patched ai;
  const Result<> strict = load(kept(), ai);
  CHECK((strict || ai.size() == 0));
  std::vector<std::string> lost;
  REQUIRE(cause(load(kept(), ai, {.dropped = &lost})) == "");
  CHECK(static_cast<bool>(strict) == lost.empty());
  for (std::string& line : lost) line.erase(0, line.find(": ") + 2);

  // What is still to be tidied must survive a save that is made at once.
  Patched again;
  REQUIRE(cause(load(save(ai), again)) == "");
  CHECK(state_hash(again) == state_hash(ai));
  const std::string left = dealings(detail::core_of(again).state);
  Pit pit;
  again.tick(pit);
  std::ranges::sort(pit.intents);
  const std::string engine = fmt::format("{}", fmt::join(pit.intents, ", "));
  pit.intents.clear();
  for (int i = 0; i < 3; ++i) again.tick(pit);
  CHECK(pit.intents.empty());
  return {fmt::format("{}", fmt::join(lost, "; ")), left, engine};
}

TEST_CASE("a kept save opens after each patch, and what is left out leaves nothing behind") {
  const char* const all = "0:100 1:401 2?100 3:203 3:303; 4 requests, 1 marks, moving 013";
  const struct {
    const char* patch;
    Outcome (*load)();
    Outcome expected;
  } table[] = {
      {"none", &load_into<System<Shipped>>, {"", all, ""}},
      {"keys, events, actions and a layer are added and reordered",
       &load_into<System<Added>>,
       {"", all, ""}},
      {"species are reordered",
       &load_into<AISystem<Pit, Foreman, Juggler<Shipped>, Miner<Shipped>>>,
       {"", all, ""}},
      {"first fields are added, and numbers widened",
       &load_into<System<FieldsAdded>>,
       {"", all, ""}},
      {"everything is renamed", &load_into<System<Renamed>>, {"", all, ""}},
      {"fields are removed and retyped",
       &load_into<System<FieldsLost>>,
       {"a value of its old type; more than 1 elements; its old type, 'i'; the field 'depth'; "
        "the field 'depth'; the field 'depth'",
        all, ""}},
      {"keys, an event, a commander and an instinct's routine are dropped",
       &load_into<System<RestDropped>>,
       {"the field 'Mood'; the field 'Foes'; the event 'Shout'; the commander 'Foreman'; "
        "the instinct 'bow', whose action or key a Juggler does not have",
        all, ""}},
      {"an own choice is dropped",
       &load_into<System<OwnActionDropped>>,
       {"the action 'Dig'; the action 'Dig'",
        "1:401 2:100 3:203 3:303; 3 requests, 1 marks, moving 13",
        "0 abandoned, 0 clear aim, 0 stop"}},
      {"a step of the running order is dropped",
       &load_into<System<StepDropped>>,
       {"the action 'Sequence<Nap,Lift>'; the action 'Sequence<Nap,Lift>'",
        "0:100 2?100 3:203 3:303; 3 requests, 1 marks, moving 03",
        "1 abandoned, 1 aim, 1 clear aim, 1 move, 1 request, 1 stop"}},
      {"the steps of a queued order are reordered",
       &load_into<System<StepsReordered>>,
       {"the action 'Shift', whose steps have changed", all, ""}},
      {"a tree's leaf is dropped",
       &load_into<System<LeafDropped>>,
       {"the action 'Haul'", "0:100 1:401 2?100 3:303; 3 requests, 0 marks, moving 01",
        "3 abandoned, 3 stop"}},
      {"a layer is dropped",
       &load_into<System<LayerDropped>>,
       {"more than 1 elements; more than 1 elements",
        "0:100 1:401 2?100 3:203; 3 requests, 1 marks, moving 013", "3 abandoned, 3 clear aim"}},
      {"layers change places, so their actions exit and start again",
       &load_into<System<LayersSwapped>>,
       {"", all, "3 abandoned, 3 abandoned, 3 aim, 3 request, 3 stop"}},
      {"a species loses its layers and routines",
       &load_into<AISystem<Pit, Miner<Shipped>, Clown, Foreman>>,
       {"the action 'Routine'; the field 'lanes'; the field 'shape'; the field 'led'; the field "
        "'tips'; "
        "the field 'marks'; the action 'Routine'; the instinct 'bow', whose action or key a "
        "Juggler does not have",
        "0:100 1:401 2?100; 2 requests, 0 marks, moving 01",
        "3 abandoned, 3 abandoned, 3 clear aim, 3 stop"}},
      {"a species is dropped",
       &load_into<AISystem<Pit, Miner<Shipped>, Foreman>>,
       {"the species 'Juggler'; the action 'Routine'; a node whose creature is missing; "
        "a claim whose creature is missing",
        "0:100 1:401 2?100; 2 requests, 0 marks, moving 01",
        "3 abandoned, 3 abandoned, 3 clear aim, 3 stop"}},
  };
  for (const auto& row : table) {
    INFO(std::string(row.patch));
    const Outcome outcome = row.load();
    CHECK(outcome.lost == row.expected.lost);
    CHECK(outcome.left == row.expected.left);
    CHECK(outcome.engine == row.expected.engine);
  }
}

TEST_CASE("what a patch keeps has its old value, and what it adds or retypes has none") {
  System<FieldsAdded> grown;
  REQUIRE(cause(load(kept(), grown)) == "");
  const auto& miner = *grown.get<Miner<FieldsAdded>>(EntityId(0));
  CHECK(*miner.recall<grown::Mood>() == 5);
  CHECK(miner.recall<grown::Foes>()->size() == 2);
  const AnyAction& order = grown.node(grown.find_node("hand"))->queue().begin()->action;
  CHECK(order.get<Sequence<grown::Nap, Lift>>()->first.depth == 7);
  CHECK(order.get<Sequence<grown::Nap, Lift>>()->first.snore == 2);

  System<FieldsLost> shrunk;
  std::vector<std::string> lost;
  REQUIRE(cause(load(kept(), shrunk, {.dropped = &lost})) == "");
  CHECK(shrunk.get<Miner<FieldsLost>>(EntityId(0))->recall<shrunk::Mood>() == nullptr);
}

TEST_CASE("a renaming changes no byte of a save, so the next renaming can read it too") {
  System<Shipped> shipped;
  System<Renamed> renamed;
  REQUIRE((load(kept(), shipped) && load(kept(), renamed)));
  CHECK(test::difference(save(shipped), save(renamed)) == "");
}

template <class A, int Times>
struct Repeat {};
template <class A, class Default = void>
struct Wrap {};
using detail::saved_name;
static_assert(saved_name<Sequence<Doze, Sequence<Wait, Delve>, Doze>> ==
              "Sequence<Nap,Sequence<Wait,Dig>,Nap>");
static_assert(saved_name<Repeat<Wrap<Doze>, 3>> == "Repeat<Wrap<Nap>,3>");
struct DozeOff {};
static_assert(saved_name<Wrap<DozeOff, Doze>> == "Wrap<DozeOff,Nap>");

TEST_CASE("a dropped action's order is rejected, and its hold does not bind the next action") {
  System<StepDropped> ai;
  std::vector<std::string> lost;
  REQUIRE(cause(load(kept(), ai, {.dropped = &lost})) == "");
  const auto& hand = *ai.get<Miner<StepDropped>>(EntityId(1));
  CHECK(detail::Brain::actions(hand).state.held_ticks == 0);
  Pit pit;
  ai.tick(pit);
  CHECK(hand.running<Shipped::Shift>());
  CHECK(pit[EntityId(1)].moving);
  ai.tick(pit);
  CHECK(std::ranges::count(ai.reports(), wits::Outcome::rejected, &Report::outcome) == 1);
}

/// A composite of the game's own, as the leaf of a tree.
template <class Part>
struct Chores {
  struct State {
    ActionModule<Part> module;
    WITS_FIELDS(module)
  };
  static Status execute(Context& self, State& state) {
    return state.module.run(Part{}, Blackboard<>{}, self);
  }
};
template <class Part>
struct NamedChores : Chores<Part> {
  static constexpr auto stable_name = "Chores";
};

template <class Leaf>
struct Servant : AIPlayer<Servant<Leaf>, Keys<>, Actions<Routine, Leaf>> {
  static constexpr auto stable_name = "Servant";
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const { choice.attempt(Routine{"day"}); }
  static constexpr auto routines() { return bt::named("day", Leaf{}); }
};

/// What the engine is sent in the first tick after a patch changes the leaf.
template <class Before, class After>
std::string after_patch(std::size_t losses) {
  Pit pit;
  AISystem<Pit, Servant<Before>> before({.tick_seconds = 1, .think_seconds = 1});
  before.spawn(pit, EntityId(0), Servant<Before>{});
  for (int i = 0; i < 2; ++i) before.tick(pit);
  REQUIRE(!before.is_free(EntityId(100)));
  AISystem<Pit, Servant<After>> after;
  std::vector<std::string> lost;
  REQUIRE(cause(load(save(before), after, {.dropped = &lost})) == "");
  CHECK(lost.size() == losses);
  CHECK(after.is_free(EntityId(100)) == (losses != 0));
  pit.intents.clear();
  after.tick(pit);
  return fmt::format("{}", fmt::join(pit.intents, ", "));
}

TEST_CASE("a part of the game's own composite can be renamed or dropped") {
  CHECK(after_patch<Chores<Dig>, Chores<Delve>>(0) == "");
  CHECK(after_patch<NamedChores<Dig>, NamedChores<Wait>>(1) == "0 abandoned, 0 stop, 0 clear aim");
}

TEST_CASE("a parcel whose action is dropped arrives with no move and no reservation") {
  System<Shipped> before;
  REQUIRE(cause(load(kept(), before)) == "");
  System<OwnActionDropped> after(before.config());
  Pit pit;
  std::vector<std::string> lost;
  REQUIRE(cause(put_in(*take_out(before, EntityId(0)), after, pit, {.dropped = &lost})) == "");
  CHECK(after.is_free(EntityId(100)));
  after.tick(pit);
  CHECK(pit.intents.empty());
}

TEST_CASE("a damaged save that a patch has to tidy is refused whole, or else ticks") {
  const std::string sound = kept();
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < 600; ++i) {
    std::string bytes = sound;
    const std::size_t at = 12 + random.below(static_cast<std::uint32_t>(sound.size() - 28));
    bytes[at] = static_cast<char>(random.below(i % 2 == 0 ? 24 : 256));
    CAPTURE(at);
    System<LeafDropped> ai;
    std::vector<std::string> lost;
    const Result<> loaded = load(test::resealed(bytes), ai, {.dropped = &lost});
    for (const char letter : cause(loaded) + fmt::format("{}", fmt::join(lost, "")))
      REQUIRE(static_cast<unsigned char>(letter) >= ' ');
    if (!loaded) {
      REQUIRE((ai.size() == 0 && lost.empty()));
      continue;
    }
    ++accepted;
    Pit pit;
    ai.tick(pit);
    REQUIRE(cause(load(save(ai), ai)) == "");
  }
  CHECK(accepted > 60);
}

TEST_CASE("the game still plays to where its kept save was made") {
  System<Shipped> fresh;
  Pit pit;
  start_work(fresh, pit);
  System<Shipped> loaded;
  REQUIRE(cause(load(kept(), loaded)) == "");
  CHECK(dealings(detail::core_of(fresh).state) == dealings(core_of(loaded).state));
}

}  // namespace patch_test
}  // namespace
