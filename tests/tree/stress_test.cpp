// Trees that are huge, steady, or changed at random.
#include <algorithm>
#include <map>
#include "support/counting_memory.hpp"
#include "troop.hpp"

namespace {
namespace stress_test {

using namespace troop;

// Nothing here is timed: at this size, quadratic work would run for many minutes.
constexpr std::uint32_t huge = 100000;

TEST_CASE_FIXTURE(Troop, "a chain 100,000 deep is built, checked for cycles and taken down") {
  std::vector<NodeId> chain(huge);
  for (NodeId& node : chain) node = headquarters();
  bool all_made = true;
  for (std::uint32_t i = huge / 2; i != 0; --i) {  // Outwards from the middle, at both ends.
    all_made = ai.attach(chain[i], chain[i - 1]) && all_made;
    if (i != huge / 2) all_made = ai.attach(chain[huge - i], chain[huge - i - 1]) && all_made;
  }
  CHECK(!ai.attach(chain.front(), chain.back()));
  watcher(chain.back(), {});
  wolf();
  tick(1001);
  CHECK(wolves_at(chain[huge - 1000]) == 1);
  CHECK(wolves_at(chain[huge - 1001]) == 0);
  for (const NodeId id : chain) all_made = ai.remove_node(id) && all_made;
  CHECK(all_made);
}

TEST_CASE_FIXTURE(Troop, "a node 100,000 wide orders all, hears from all and is taken down") {
  hooks.on = false;
  std::vector<NodeId> nodes{headquarters()};
  for (std::uint32_t i = 0; i < huge; ++i)
    nodes.push_back(unit({.parent = nodes[0], .queue_capacity = 1}, {static_cast<float>(i), 0}));
  command(nodes[0], {{"work", {{{Work{1}}}}, {Shape::line}}, {"rest"}},
          {{"work", "rest", {.orders_over = true}}});
  tick(3);
  CHECK(ai.reports().size() == huge);
  CHECK(node(nodes[0]).mode() == "rest");
  REQUIRE(ai.remove_node(nodes[0]));
  CHECK(node(nodes[1]).parent() == nodes[1 + huge / 2]);
  bool all_removed = true;
  for (std::uint32_t i = 1; i <= huge; ++i) all_removed = ai.remove_node(nodes[i]) && all_removed;
  CHECK(all_removed);
}

TEST_CASE("a tree that keeps reporting and ordering allocates nothing") {
  test::CountingMemory memory;
  Troop troop(&memory);
  const NodeId top = troop.headquarters();
  for (int squad = 0; squad < 5; ++squad) {
    const NodeId leader = troop.unit(top);
    troop.command(leader,
                  {{"calm", {{{TakeCover{EntityId(7), 9}}}}, {Shape::wedge}},
                   {"alarm", {{.order = {Strike{}}, .at_subject = true}}, {Shape::ring}}},
                  {{"calm", "alarm", {"wolf"}}, {"alarm", "calm", {.clear = "wolf"}}});
    for (int i = 0; i < 9; ++i) troop.node(troop.unit(leader)).instincts().set(dodge("wolf"));
  }
  const EntityId raider = troop.wolf();
  const auto raid = [&] {
    for (const float x : {50.0F, 1.0F}) {
      troop.world[raider].position.x = x;
      troop.tick(5);
    }
  };
  raid();
  raid();
  const std::size_t before = memory.allocations;
  troop.heard({});
  raid();
  CHECK(troop.heard({}) == "wolf ended, wolf began");
  CHECK(memory.allocations == before);
}

struct Chaos : Troop {
  Random random;
  std::vector<NodeId> nodes;  ///< Stale ones too.
  std::vector<EntityId> wolves;
  std::map<OrderId, int> open;  ///< Times delivered, less times ended.

  explicit Chaos(std::uint64_t seed) : random(seed) {
    ai.set_config({.seed = seed, .tick_seconds = 1, .think_seconds = seed % 2 == 0 ? 1.0F : 2.0F});
  }

  NodeId any_node() {
    const auto recent = static_cast<std::uint32_t>(std::min<std::size_t>(nodes.size(), 24));
    return recent != 0 ? nodes[nodes.size() - 1 - random.below(recent)] : NodeId{};
  }
  Point any_place() { return {random.uniform(0, 30), 0}; }

  Order any_order() {
    const std::vector<AnyAction> actions{Work{3},
                                         Work{9, 2},
                                         Fail{},
                                         Strike{2},
                                         Unlisted{},
                                         Defect{any_node()},
                                         TakeCover{EntityId(1)},
                                         {}};
    Order order{.action = actions[random.below(8)],
                .priority = Priority{static_cast<std::uint8_t>(50 + 50 * random.below(5))},
                .queueing = static_cast<Queueing>(random.below(5) % 3),
                .expires_seconds = random.chance(0.3F) ? 4 : forever};
    if (!wolves.empty() && random.chance(0.5F)) order.target = sighting(wolves.back());
    return order;
  }

  void add() {
    NodeConfig config{.parent = any_node(),
                      .max_children = 1 + random.below(4),
                      .queue_capacity = 1 + random.below(3),
                      .succession = static_cast<Succession>(random.below(2))};
    const AINode* const above = ai.node(config.parent);
    if (above == nullptr || above->child_count() == above->max_children()) config.parent = {};
    const NodeId id = random.chance(0.8F) ? unit(config, any_place()) : headquarters(config);
    node(id).instincts().set(dodge("wolf"));
    node(id).instincts().set({.action = Strike{}, .when_reported = "wolf"});
    nodes.push_back(id);
    if (!random.chance(0.5F)) return;
    script(id, [this](Squad& squad) {
      if (random.chance(0.2F)) squad.order_all(any_order());
      if (random.chance(0.1F)) squad.order(squad.leader().id, any_order());
    });
  }

  void edit() {
    const NodeId id = any_node();
    const std::uint32_t what = random.below(12);
    if (what < 3) static_cast<void>(ai.move(id, any_node()));
    if (what == 3) static_cast<void>(ai.detach(id));
    if (what == 4) static_cast<void>(ai.remove_node(id));
    if (what == 5 && ai.node(id) != nullptr) ai.despawn(world, body(id), ExitReason::died, hooks);
    if (what > 5) ai.order(id, any_order());
  }

  void step(bool meddle) {
    tick_with([&] {
      if (meddle) edit();
    });
    for (const SentOrder& sent : ai.orders()) ++open[sent.id];
    for (const Report& report : ai.reports()) {
      if (report.order != OrderId::none) --open[report.order];
    }
  }

  void stir() {
    for (int i = 0; i < 150; ++i) {
      if (random.chance(0.6F)) add();
      if (random.chance(0.2F)) wolves.push_back(wolf(any_place()));
      if (random.chance(0.2F) && !wolves.empty()) {
        world.remove(wolves.front());
        wolves.erase(wolves.begin());
      }
      if (const AINode* const one = ai.node(any_node()); one && one->body() && random.chance(0.1F))
        world.remove(one->body());
      edit();
      step(true);
    }
    for (const NodeId id : nodes) {
      if (ai.node(id) != nullptr) script(id, [](Squad& /*squad*/) {});
    }
    for (int i = 0; i < 40; ++i) step(false);
  }

  void check_tallies() {
    ai.for_each_node([&](const AINode& one) {
      std::uint32_t reporters = one.instincts().firing("Dodge") ? 1 : 0;
      for (const NodeId child : children(one.id())) reporters += wolves_at(child) != 0 ? 1U : 0U;
      CHECK(wolves_at(one.id()) == reporters);
      CHECK(children(one.id()).size() == one.child_count());
      CHECK(one.child_count() <= one.max_children());
      const std::optional<Sighting> subject = one.state_manager().subject("wolf");
      if (reporters != 0) CHECK(world.alive(subject.value_or(Sighting{}).id));
    });
  }

  void clear_up() {
    for (const NodeId id : nodes) static_cast<void>(ai.remove_node(id));
    for (std::size_t i = 0; i < world.all.size(); ++i)
      ai.despawn(world, EntityId(i), ExitReason::removed, hooks);
    step(false);
    step(false);
  }
};

TEST_CASE("under random edits, tallies stay true, orders end once and enters match exits") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    Chaos chaos(seed);
    chaos.stir();
    chaos.check_tallies();
    chaos.clear_up();
    CHECK(chaos.open.size() > 100);
    CHECK(std::ranges::all_of(chaos.open, [](const auto& entry) { return entry.second == 0; }));
    for (const std::vector<std::string>& calls : chaos.hooks.lines) {
      REQUIRE(calls.size() % 2 == 0);
      for (std::size_t i = 0; i < calls.size(); i += 2) {
        const std::string action = calls[i].substr(1, calls[i].find(' ') - 1);
        REQUIRE((calls[i].starts_with('+') && calls[i + 1].starts_with('-' + action)));
      }
    }
    int topics = 0;
    for (const Report& report : chaos.reports) {
      if (!report.to) topics += (report.change == Change::began) - (report.change == Change::ended);
    }
    CHECK(topics == 0);
  }
}

}  // namespace stress_test
}  // namespace
