#include <wits/debug/graphviz.hpp>
#include "debug/meadow.hpp"

namespace {
namespace graphviz_test {

using namespace meadow;

constexpr const char* awkward = "\"];\\N &lt;\n";

BehaviorStateMachine herding() {
  return *BehaviorStateMachine::build(
      {{.name = "graze", .orders = {{.order = {.action = WanderSimple{}}}}},
       {.name = awkward, .formation = {.shape = Shape::ring}, .reports = "afraid"}},
      {{.to = awkward, .when = {.reported = "wolf", .at_least = 2}},
       {awkward, "graze", {.clear = "wolf", .after_seconds = 1.5F}}});
}

TEST_CASE("graphviz shows a machine's states, orders and conditions") {
  const std::string graph = graphviz(herding());
  CHECK(has(graph, R"(s0 [label="graze\nall: WanderSimple", style="rounded,filled")"));
  CHECK(has(graph, R"(s1 [label="\"];\\N &amp;lt;\\x0a\nform ring\nreport afraid"];)"));
  CHECK(has(graph, R"(any -> s1 [label="2 report wolf"];)"));
  CHECK(has(graph, R"(s1 -> s0 [label="no wolf\nafter 1.5 s"];)"));
  offer_file("machine.dot", graph);
}

TEST_CASE("graphviz shows a tree's nodes, modes and actions") {
  Meadow<> scene;
  const NodeId top = *scene.system.add_node({.name = awkward});
  REQUIRE(scene.system.add_node({.parent = top}, scene.add_ewe()));
  REQUIRE(scene.system.set_commander(top, herding()));
  scene.run(3, Observer{});
  const std::string graph = graphviz(scene.system);
  CHECK(has(graph, R"(\\x0a\n[graze]", style="rounded,dashed"];)"));
  CHECK(has(graph, R"(n1 [label="Ewe 0\nWanderSimple"];)"));
  CHECK(has(graph, "n0 -> n1;"));
  offer_file("tree.dot", graph);
}

}  // namespace graphviz_test
}  // namespace
