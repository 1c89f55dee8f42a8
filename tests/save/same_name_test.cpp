// Types that share a short name, as intents, orders and commanders, and in saves.
#include <wits/save/transfer.hpp>
#include "save/checks.hpp"
#include "support/test_world.hpp"

namespace {
namespace same_name_test {

using namespace wits;
using test::cause;

namespace red {
struct Horn {
  int note;
};
struct Charge {
  int note = 0;
  Status execute(Context& self) const { return self.send(Horn{note}), Status::running; }
  WITS_FIELDS(note)
};
struct Foreman {
  void command(Squad& /*squad*/) {}
};
}  // namespace red

namespace blue {
struct Horn {
  float volume;
};
/// The library has an intent and a message of these names.
struct Noise {};
struct NoteLetter {};
struct Charge {
  float volume = 0;
  Status execute(Context& self) const {
    self.send(Horn{volume});
    self.send(Noise{});
    self.send(NoteLetter{});
    return Status::running;
  }
  WITS_FIELDS(volume)
};
struct Wait {
  static Status execute(Context& /*self*/) { return Status::running; }
};
}  // namespace blue

template <class Self, class Charge>
struct Soldier : AIPlayer<Self, Keys<>, Actions<Charge, Wait>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& /*choice*/) const {}
};
struct Red : Soldier<Red, red::Charge> {};
struct Blue : Soldier<Blue, blue::Charge> {};

struct Field : test::World {
  using Intents = wits::Intents<red::Horn, blue::Horn, blue::Noise, blue::NoteLetter>;
  using World::apply;
  std::string heard;
  void apply(EntityId /*who*/, red::Horn horn) { heard += fmt::format("red {};", horn.note); }
  void apply(EntityId /*who*/, blue::Horn horn) { heard += fmt::format("blue {};", horn.volume); }
  void apply(EntityId /*who*/, blue::Noise /*noise*/) { heard += "noise;"; }
  void apply(EntityId /*who*/, blue::NoteLetter /*letter*/) { heard += "letter;"; }
};

template <class... Species>
struct Battle {
  Field field;
  AISystem<Field, Species..., BehaviorStateMachine, red::Foreman> ai{{.think_seconds = 0}};

  template <class One>
  NodeId enlist(NodeId parent = {}) {
    const EntityId body = field.add({});
    ai.spawn(field, body, One{});
    return *ai.add_node({.parent = parent}, body);
  }
  std::string tick() {
    ai.tick(field);
    return std::exchange(field.heard, {});
  }
};
using Both = Battle<Red, Blue>;

TEST_CASE_FIXTURE(Both, "intents that share a name each arrive as themselves") {
  ai.order(enlist<Red>(), {red::Charge{7}});
  ai.order(enlist<Blue>(), {blue::Charge{0.5F}});
  CHECK(tick() == "red 7;blue 0.5;noise;letter;");
}

TEST_CASE_FIXTURE(Both, "an order for another action of the same name is rejected, saved or not") {
  const NodeId soldier = enlist<Red>();
  ai.order(soldier, {blue::Charge{0.5F}});
  ai.order(soldier, {blue::Wait{}});
  SUBCASE("saved") { REQUIRE(cause(load(save(ai), ai)) == ""); }
  SUBCASE("not saved") {}
  CHECK(tick() == "");
  tick();
  REQUIRE(ai.reports().size() == 2);
  for (const Report& report : ai.reports()) CHECK(report.outcome == Outcome::rejected);
}

TEST_CASE_FIXTURE(Both, "cancelling one action leaves another of its name running") {
  const NodeId soldier = enlist<Red>();
  ai.order(soldier, {red::Charge{7}});
  ai.order(soldier, {.action = blue::Charge{}, .queueing = Queueing::cancel});
  CHECK(tick() == "red 7;");
}

TEST_CASE_FIXTURE(Both, "a box gives up its action or commander only as its own type") {
  CHECK(AnyAction(red::Charge{}).get<blue::Charge>() == nullptr);
  const NodeId top = *ai.add_node({});
  REQUIRE(ai.set_commander(top, red::Foreman{}));
  CHECK(ai.node(top)->commander<red::Foreman>() != nullptr);
  CHECK(ai.node(top)->commander<cast::Foreman>() == nullptr);
}

TEST_CASE_FIXTURE(Both,
                  "queued, in flight, instinctive or a commander's, each is loaded as itself") {
  ai.order(enlist<Red>(), {red::Charge{1}});
  ai.order(enlist<Blue>(), {blue::Charge{2}});
  tick();
  ai.order(enlist<Blue>(), {blue::Charge{3}});
  ai.node(enlist<Blue>())->instincts().set({.action = blue::Charge{4}});
  const NodeId top = *ai.add_node({});
  enlist<Blue>(top);
  REQUIRE(ai.set_commander(top, *BehaviorStateMachine::build({{"go", {{{blue::Charge{5}}}}}})));
  const std::string bytes = save(ai);

  Battle<Blue, Red> reordered;
  reordered.field = field;
  REQUIRE(cause(load(bytes, reordered.ai)) == "");
  REQUIRE(cause(load(bytes, ai)) == "");
  CHECK(test::difference(save(ai), bytes) == "");
  tick(), reordered.tick();
  const std::string expected =
      "red 1;blue 2;noise;letter;blue 3;noise;letter;blue 4;noise;letter;blue 5;noise;letter;";
  CHECK(tick() == expected);
  CHECK(reordered.tick() == expected);
}

TEST_CASE("a save from before a name was shared looks it up in the species that will use it") {
  Battle<Blue> before;
  before.ai.order(before.enlist<Blue>(), {blue::Charge{2}});
  before.tick();
  before.ai.order(before.enlist<Blue>(), {blue::Charge{3}});
  Both after;
  after.field = before.field;
  REQUIRE(cause(load(save(before.ai), after.ai)) == "");
  CHECK(after.tick() == "blue 2;noise;letter;blue 3;noise;letter;");
}

}  // namespace same_name_test
}  // namespace
