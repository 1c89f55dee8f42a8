#include <string>
#include <wits/debug/watchdog.hpp>
#include "imgui/yard.hpp"

namespace {
namespace panels_test {

using namespace yard;

TEST_CASE("the why panel says what won, what lost and why each body was missed") {
  Screen screen;
  Yard yard;
  const EntityId ewe = yard.add(Ewe{});
  yard.world.add({test::grass, {6, 0}});
  yard.world.add({test::wolf, {-4, 0}});
  CHECK_SHOWS(screen.read(yard, Panel::why), "Pick a creature.");
  yard.inspector.select(ewe);
  yard.run(1);
  const std::string text = screen.read(yard, Panel::why);
  CHECK_SHOWS(text, "Ewe 0 runs GotoFood since tick 0");
  CHECK_SHOWS(text, "FleePredator Predator is unset");
  CHECK_SHOWS(text, "GotoFood won (choice, priority 100)");
  CHECK_SHOWS(text, "wolf 2 4.0 m outside its cone");
  CHECK_SHOWS(text, "grass 1 6.0 m seen");
}

TEST_CASE("a creature that is picked between ticks shows its keys at once, and then its reasons") {
  Screen screen;
  Yard yard;
  const EntityId ewe = yard.add(Ewe{});
  yard.world.add({test::grass, {6, 0}});
  yard.run(3);
  yard.inspector.select(ewe);
  CHECK_SHOWS(screen.read(yard, Panel::state), "Food body 1 at 5.");
  CHECK_SHOWS(screen.read(yard, Panel::why), "runs GotoFood since before tick 3 This shows from");
  yard.run(1);
  CHECK_SHOWS(screen.read(yard, Panel::why), "Its choice at tick 3");
}

TEST_CASE("in a small enough game every think is recorded, for whoever is picked later") {
  Screen screen;
  Yard yard({.record_all_up_to = 2});
  const EntityId first = yard.add(Ewe{});
  const EntityId second = yard.add(Ewe{});
  yard.run(2);
  yard.inspector.select(first);
  CHECK_SHOWS(screen.read(yard, Panel::why), "Its choice at tick 1");
  yard.add(Ewe{});
  yard.run(1);
  yard.inspector.select(second);
  CHECK_SHOWS(screen.read(yard, Panel::why), "This shows from its next think.");
}

TEST_CASE("the dead keep their last think, and say when they died") {
  Screen screen;
  Yard yard;
  const EntityId ewe = yard.add(Ewe{});
  yard.inspector.select(ewe);
  yard.run(4);
  yard.ai.despawn(yard.world, ewe, ExitReason::died, yard.inspector);
  yard.world.remove(ewe);
  yard.run(5);
  const std::string text = screen.read(yard, Panel::why);
  CHECK_SHOWS(text, "Ewe 0 died at tick 4");
  CHECK_SHOWS(text, "Its choice at tick 3");
  yard.inspector.select(yard.world.add({test::grass, {}}));
  CHECK_SHOWS(screen.read(yard, Panel::state), "Body 1 has no creature now.");
}

TEST_CASE("the state panel has layers, keys, claims and requests") {
  Screen screen;
  Yard yard;
  const EntityId sentry = yard.add(Sentry{});
  const EntityId wolf = yard.world.add({test::wolf, {10, 0}});
  yard.ai.reserve(sentry, wolf);
  yard.inspector.select(sentry);
  yard.run(3);
  const std::string text = screen.read(yard, Panel::state);
  CHECK_SHOWS(text, "Layer 1 GoToBest");
  CHECK_SHOWS(text, "Layer 2 Ask");
  CHECK_SHOWS(text, "Threat wolf 1 at");
  CHECK_SHOWS(text, "Its requests Shout pending");
  CHECK_SHOWS(text, "Its claims holds wolf 1");
}

TEST_CASE("an order names its giver and its tick, though nobody was picked when it came") {
  Screen screen;
  Yard yard;
  const EntityId ewe = yard.add(Ewe{});
  yard.run(2);
  yard.ai.order(ewe, Order{.action = WanderSimple{}});
  const EntityId other = yard.add(Ewe{});
  for (int i = 0; i < 40; ++i) {  // Enough for the orders that are over to be swept away.
    yard.ai.order(other, Order{.action = WanderSimple{}});
    yard.run(1);
  }
  yard.inspector.select(ewe);
  CHECK_SHOWS(screen.read(yard, Panel::state), "WanderSimple priority 150 from the game at tick 2");
}

TEST_CASE("a tree opens along its running branches, and a folded branch says why it was passed") {
  Screen screen;
  Yard yard;
  const EntityId sentry = yard.add(Sentry{});
  yard.world.add({test::wolf, {10, 0}});
  yard.inspector.select(sentry);
  yard.run(2);
  std::string text = screen.read(yard, Panel::routine);
  CHECK_SHOWS(text, "watch alongside reactive selector when tired its condition is false GoToBest");
  screen.click(yard, Panel::routine, {200, Screen::middle_of_line(3)});
  CHECK_SHOWS(screen.read(yard, Panel::routine), "is false timeout 99 s GoToBest");

  yard.ai.get<Sentry>(sentry)->tired = true;
  yard.run(1);
  CHECK_SHOWS(screen.read(yard, Panel::routine), "when tired timeout 99 s Wait GoToBest");
}

TEST_CASE("a plan shows its open methods and the steps that are done") {
  Screen screen;
  Yard yard;
  yard.inspector.select(yard.add(Woodcutter{}));
  yard.run(2);
  CHECK_SHOWS(screen.read(yard, Panel::routine), "method fetch to the shed GoTo");
  yard.run(50);
  CHECK_SHOWS(screen.read(yard, Panel::routine), "method chop do get an axe done to the forest");
}

TEST_CASE("a query's candidates are listed best first, and stay until the next query") {
  Screen screen;
  Yard yard;
  yard.inspector.select(yard.add(Sentry{}));
  yard.world.add({test::wolf, {10, 0}});
  yard.run(2);
  const std::string text = screen.read(yard, Panel::query);
  CHECK_SHOWS(text, "8 candidates at tick 0");
  CHECK(text.find("chosen, with") < text.find("scores"));
  CHECK_SHOWS(text, "(5.5, 2.3) ruled out by test 1, distance");
  int chosen = 0, ruled_out = 0;
  yard.inspector.for_each_place([&](Point at, Verdict verdict) {
    chosen += verdict == Verdict::eligible ? 1 : 0;
    ruled_out += verdict == Verdict::cannot_start ? 1 : 0;
    CHECK((verdict == Verdict::cannot_start) == (distance(at, Point{10, 0}) < 8));
  });
  CHECK(chosen == 1);
  CHECK(ruled_out == 2);
}

TEST_CASE("a search takes words in any case, and a click on a row picks its creature") {
  Screen screen;
  Yard yard;
  yard.add(Ewe{});
  yard.add(Woodcutter{});
  const EntityId captain = yard.add(Ewe{});
  REQUIRE(yard.ai.add_node({.name = "the Captain"}, captain));
  yard.run(1);
  CHECK_SHOWS(screen.read(yard, Panel::creatures), "Woodcutter 1 GoTo");
  screen.click(yard, Panel::creatures, {100, 8});
  const auto type = [&](const char* letters) {
    ImGui::GetIO().AddInputCharactersUTF8(letters);
    return screen.read(yard, Panel::creatures);
  };
  std::string text = type("EWE ");
  CHECK_SHOWS(text, "Ewe 0 WanderSimple the Captain (Ewe 2)");
  CHECK(!has(text, "Woodcutter"));
  CHECK(!has(type("capt"), "Ewe 0"));
  screen.click(yard, Panel::creatures, {100, ImGui::GetFrameHeightWithSpacing() + 8});
  CHECK(yard.inspector.selected() == captain);
  screen.click(yard, Panel::creatures, {800, 8});
  CHECK_SHOWS(type(" 1"), "No creature matches.");
}

TEST_CASE("the command tree opens on the way to the selected creature") {
  Screen screen;
  Yard yard;
  const NodeId army = *yard.ai.add_node({.name = "army"});
  const EntityId sergeant = yard.add(Ewe{});
  const NodeId squad = *yard.ai.add_node({.parent = army}, sergeant);
  const EntityId soldier = yard.add(Woodcutter{});
  REQUIRE(yard.ai.add_node({.parent = squad}, soldier));
  REQUIRE(yard.ai.add_node({.name = "reserve", .parent = army}));
  yard.run(1);
  CHECK_SHOWS(screen.read(yard, Panel::command_tree), "army (2) Ewe 0 (1) WanderSimple reserve");
  yard.inspector.select(soldier);
  CHECK_SHOWS(screen.read(yard, Panel::command_tree), "WanderSimple Woodcutter 1 GoTo reserve");
  screen.click(yard, Panel::command_tree, {200, Screen::middle_of_line(1)});
  CHECK(yard.inspector.selected() == sergeant);
  screen.click(yard, Panel::command_tree, {200, Screen::middle_of_line(0)});
  CHECK(!has(screen.read(yard, Panel::command_tree), "reserve"));
}

TEST_CASE("a watchdog's findings are listed, and a click on one picks its creature") {
  Screen screen;
  Yard yard;
  const EntityId sentry = yard.add(Sentry{});
  yard.world.add({test::wolf, {10, 0}});
  Watchdog watchdog({.request_seconds = 1});
  yard.run(15, watchdog.with(yard.inspector));
  REQUIRE(watchdog.count() == 1);
  const Finding& found = watchdog.findings()[0];
  CHECK_SHOWS(screen.read(yard, Panel::findings),
              fmt::format("long_request at tick {} {}", found.tick, found.sentence));
  screen.click(yard, Panel::findings, {200, Screen::middle_of_line(0)});
  CHECK(yard.inspector.selected() == sentry);

  for (int i = 0; i < 204; ++i) yard.inspector.flag(sentry, "own", "Again.");
  CHECK_SHOWS(screen.read(yard, Panel::findings), "5 earlier ones are left out.");
}

TEST_CASE("a game's text is shown as it is, but for control characters") {
  Screen screen;
  Yard yard;
  const EntityId sentry = yard.add(Sentry{});
  REQUIRE(yard.ai.add_node({.name = "100%s ##one###two"}, sentry));
  yard.inspector.select(sentry);
  yard.inspector.flag(sentry, "%n##fault", "a\nb\xFF");
  yard.run(1);
  for (const Panel which : {Panel::creatures, Panel::command_tree, Panel::why})
    CHECK_SHOWS(screen.read(yard, which), "100%s ##one###two");
  CHECK_SHOWS(screen.read(yard, Panel::state), "motto %s%n ##shown");
  CHECK_SHOWS(screen.read(yard, Panel::findings), "%n##fault at tick 0 a\\x0ab\xEF\xBF\xBD");
}

TEST_CASE("all the panels fit a window of any size, and draw only the rows that are in sight") {
  Screen screen;
  Yard yard;
  for (int i = 0; i < 1500; ++i) yard.add(Woodcutter{});
  yard.inspector.select(yard.add(Sentry{}));
  yard.world.add({test::wolf, {10, 0}});
  yard.run(1);
  const auto draw = [&] { imgui::panels(yard.look()); };
  for (const ImVec2 size :
       {ImVec2(1, 1), ImVec2(60, 60), ImVec2(400, 700), ImVec2(900, 500), ImVec2(1500, 500)}) {
    screen.size = size;
    for (int i = 0; i < 3; ++i) screen.frame(draw);
    CHECK(ImGui::GetDrawData()->TotalVtxCount < 15'000);
    if (size.x >= 400) CHECK_SHOWS(screen.words(draw), "Sentry 1500 runs GoToBest");
  }
  CHECK_SHOWS(screen.words(draw), "The first 1000:");
  CHECK_SHOWS(screen.words(draw), "watch alongside");
}

}  // namespace panels_test
}  // namespace
