// What the release wrote and read opens whole. Later behaviour may differ, so the checks of what
// happens after a load are ones that any sound version passes.
#include <doctest/doctest.h>
#include <map>
#include <string>
#include <vector>
#include "release/game.hpp"
#include "release/stored.hpp"

namespace {
namespace files_test {

std::string cause(const auto& result) { return result ? "" : result.error().message; }

std::string lost(const std::string& old, const std::string& fresh) {
  return Stored(old).lost_in(Stored(fresh));
}

void open_whole(Game& game, const std::string& name) {
  const std::string old = read_file("release/files/" + name);
  REQUIRE(cause(game.open(old)) == "");
  CHECK(lost(old, save(game.minds, game.level)) == "");
}

using Endings = std::map<OrderId, std::vector<Outcome>>;

Endings run_and_listen(Game& game, int ticks) {
  Endings endings;
  for (int i = 0; i < ticks; ++i) {
    game.run(1);
    for (const Report& report : game.minds.reports()) {
      if (report.order != OrderId::none) endings[report.order].push_back(report.outcome);
    }
  }
  for (const auto& ending : endings) CHECK(ending.second.size() == 1);
  return endings;
}

std::vector<OrderId> orders_of(const AINode& node) {
  std::vector<OrderId> orders;
  for (const Command& command : node.queue()) {
    if (command.source == Source::order) orders.push_back(OrderId{command.id});
  }
  return orders;
}

/// The stage has four bodies for each role: three that play it, and a prop.
EntityId player(std::size_t role, std::size_t way) { return EntityId(4 * role + way); }

struct Before {
  int kept = 1;
  std::vector<float> changed{2};
  int removed = 3;
  WITS_FIELDS(kept, changed, removed)
};
struct After {
  int added = 0;
  std::vector<float> changed{4};
  int kept = 1;
  WITS_FIELDS(added, changed, kept)
};

TEST_CASE("the check for lost values sees a changed and a removed field, and allows a new one") {
  CHECK(lost(save(Before{}), save(After{})) ==
        "game.changed[0]: f 00000040 became f 00008040\ngame.removed: i 6 became nothing\n");
}

TEST_CASE("a released save with every bundled action running opens whole, and plays on") {
  Game game;
  open_whole(game, "stage.wits");
  for (std::size_t role = 0; role < roles.size(); ++role) {
    for (std::size_t way = 0; way < 3; ++way) CHECK(game.doing(player(role, way)) == roles[role]);
  }

  const OrderId to_forage = orders_of(game.node("Forage")).at(0);
  const OrderId to_wait = orders_of(game.node("Wait")).at(0);
  const int shots = game.level.shots;
  const Point fleeing_from = game.level.position(player(0, 1));

  Endings endings = run_and_listen(game, 40);
  CHECK_FALSE(endings.contains(to_wait));
  endings = run_and_listen(game, 60);
  CHECK(endings[to_wait] == std::vector{Outcome::done});
  CHECK(endings[to_forage] == std::vector{Outcome::done});
  CHECK(game.level.bites >= 3);
  CHECK(game.level.shots > shots);
  CHECK(distance(game.level.position(player(0, 1)), fleeing_from) > 1);
  CHECK(game.minds.size() == 3 * roles.size());
  CHECK(cause(Game().open(save(game.minds, game.level))) == "");
}

TEST_CASE("a released save with orders, claims and paths in flight opens whole, and plays on") {
  Game game;
  open_whole(game, "campaign.wits");
  const auto body = [&](std::string_view name) { return game.node(name).body(); };
  const auto near = [&](std::string_view name, Point place) {
    return distance(game.level.position(body(name)), place) < 3;
  };
  CHECK(game.node("captain").mode() == "fight");
  CHECK(game.node("top").state_manager().count("foe") > 0);
  CHECK(game.node("alarmed").instincts().firing("duck"));
  CHECK(game.doing(body("holder")) == "Occupy");
  CHECK(game.doing(body("taunter")) == "Taunt");

  const OrderId to_hold = orders_of(game.node("holder")).at(0);
  const OrderId to_resume = orders_of(game.node("alarmed")).at(0);
  const std::vector<OrderId> queued = orders_of(game.node("busy"));
  REQUIRE(queued.size() == 4);
  const int noises = game.minds.get<Actor>(body("holder"))->noises;
  const int finished = game.node("crew").commander<Foreman>()->finished;

  game.run(1);
  OrderId to_rival{};
  for (const SentOrder& sent : game.minds.orders()) {
    if (sent.to == game.minds.find_node("rival")) to_rival = sent.id;
  }
  Endings endings = run_and_listen(game, 300);
  CHECK(endings[to_rival] == std::vector{Outcome::failed});
  CHECK(endings[queued[3]] == std::vector{Outcome::expired});
  for (const OrderId order : {to_hold, to_resume, queued[0], queued[1], queued[2]})
    CHECK(endings[order] == std::vector{Outcome::done});
  CHECK(game.minds.get<Actor>(body("holder"))->noises > noises);
  CHECK(game.node("crew").commander<Foreman>()->finished > finished);
  CHECK(near("walker", {44, 30}));
  CHECK(near("marcher", {50, 30}));
  CHECK(near("late", {40, 30}));
  CHECK(near("later", {34, 34}));
  CHECK(near("heir", {32, 20}));
  CHECK(cause(Game().open(save(game.minds, game.level))) == "");
}

TEST_CASE("a released parcel arrives whole, and plays on") {
  const std::string old = read_file("release/files/army.parcel");
  Game game;
  REQUIRE(cause(game.read_creatures()) == "");
  game.await_parcel();
  const Result<Arrival> arrival = put_in(old, game.minds, game.level);
  REQUIRE(cause(arrival) == "");
  CHECK(arrival->bodies.size() == 8);
  CHECK_FALSE(arrival->orders.empty());

  const std::string fresh = *take_out(game.minds, arrival->node);
  CHECK(lost(old, fresh) == "");

  REQUIRE(cause(put_in(fresh, game.minds, game.level)) == "");
  REQUIRE(cause(game.bestiary.adopt(game.minds)) == "");
  const int finished = game.node("crew").commander<Foreman>()->finished;
  game.run(60);
  CHECK(game.node("crew").commander<Foreman>()->finished > finished);
  CHECK(game.node("captain").child_count() == 4);
}

TEST_CASE("released weights and a released checkpoint open whole") {
  NeuralCommander commander = *NeuralCommander::build(
      {.topics = {"foe", "saluted"}, .roles = {{"stand"}, {"charge"}, {"salute"}}, .hidden = 1});
  const std::string weights = read_file("learn/format1.weights");
  REQUIRE(cause(load_weights(weights, commander)) == "");
  CHECK(lost(weights, save_weights(commander)) == "");

  Evolution evolution;
  const std::string checkpoint = read_file("learn/format1.checkpoint");
  REQUIRE(cause(load(checkpoint, evolution)) == "");
  CHECK(lost(checkpoint, save(evolution)) == "");
}

TEST_CASE("a released creature file gives the commanders and node instincts that it did") {
  const std::string plain = read_file("release/files/creatures.toml");
  std::string from_windows = "\xEF\xBB\xBF";
  for (const char letter : plain) from_windows += letter == '\n' ? "\r\n" : std::string(1, letter);

  for (const std::string& text : {plain, from_windows}) {
    Game game;
    REQUIRE(cause(game.read_creatures(text)) == "");
    game.appoint_from_file();
    // A file does not say what State an action starts with.
    const auto comes_from_file = [](const std::string& path) {
      const auto has = [&](const char* part) { return path.find(part) != std::string::npos; };
      return (has(".commander") || has(".instinct.")) && !has(".state.");
    };
    CHECK(Stored(read_file("release/files/appointments.wits"))
              .lost_in(Stored(save(game.minds)), comes_from_file) == "");
  }
}

TEST_CASE("the species of a released creature file mean what they did") {
  Game game;
  REQUIRE(cause(game.read_creatures()) == "");
  const Extra& sums = *game.minds.get<Extra>(game.add_extra({50, 0}, "sums"));
  const Extra& grazer = *game.minds.get<Extra>(game.add_extra({0, 1}, "grazer"));
  const Extra& ram = *game.minds.get<Extra>(game.add_extra({0, -1}, "ram"));
  game.level.add({.kinds = game::prop, .position = {4, 0}, .radius = 0});
  game.minds.make_noise({.position = {0, 2}});
  game.run(5);

  for (const char* const name : {"is_arithmetic", "is_logic", "is_functions", "is_curves",
                                 "is_keys", "is_time", "is_rest"}) {
    INFO(std::string(name));
    CHECK(sums.stat(name) == 1.0F);
  }
  CHECK(grazer.running<Forage>());
  CHECK(grazer.recall<LastSeen>() != nullptr);
  CHECK(*grazer.recall<Ammo>() == 7);
  CHECK((grazer.stat("sprint") >= 3.5F && grazer.stat("sprint") <= 4.5F));
  CHECK(ram.running<Attack>());
  CHECK(ram.stat("sprint") == 5.0F);
  CHECK(ram.stat("size") == 2.0F);

  game.level.add({.kinds = game::foe, .position = {2, 0}});
  game.run(15);
  CHECK(ram.running<FleePredator>());
}

}  // namespace files_test
}  // namespace
