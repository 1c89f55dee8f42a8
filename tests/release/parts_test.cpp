// The released classes that work alone, used directly.
#include <doctest/doctest.h>
#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>
#include "release/fort.hpp"

namespace {
namespace parts_test {

static_assert(World<Engine> && World<sim::World> && Action<Strike> && Action<Advance> &&
              Commander<BehaviorStateMachine> && Commander<NeuralCommander> &&
              Navigation<GridMap> && Navigation<DetourNavigation>);
static_assert(AnyAction::capacity >= 240 && Senses::max_sightings >= 64 && Name::capacity >= 31);

/// The first values that fmt shows, without their names. Later versions may add more after them.
std::string first_values(const auto& tuning, std::initializer_list<std::string_view> names) {
  const std::string text = fmt::format("{}", tuning);
  std::string values;
  for (const std::string_view name : names) {
    std::size_t at = text.find(fmt::format("{{{}=", name));
    at = text.find('=', at != std::string::npos ? at : text.find(fmt::format(" {}=", name)));
    values += at == std::string::npos ? '?' : text[at + 1];
  }
  return values;
}

TEST_CASE("released tuning keeps its order") {
  CHECK(first_values(Attack{1, 2, 3, 4, 5, true},
                     {"range", "speed", "aim_seconds", "cooldown_seconds", "hold_seconds",
                      "pathfind"}) == "12345t");
  CHECK(first_values(Boids{1, 2, 3, 4, 5, 6}, {"speed", "gap", "separation", "alignment",
                                               "cohesion", "homing"}) == "123456");
  CHECK(first_values(Chase{1, 2, 3, 4, true},
                     {"speed", "reach", "leash", "lead_seconds", "pathfind"}) == "1234t");
  CHECK(first_values(FleePredator{1, 2}, {"speed", "safe_distance"}) == "12");
  CHECK(first_values(FlockWithFriends{1, 2, 3}, {"min_gap", "max_gap", "speed"}) == "123");
  CHECK(first_values(FollowLeader{1, 2}, {"gap", "speed"}) == "12");
  CHECK(first_values(Forage{1, 2, 3, true}, {"speed", "reach", "bite_seconds", "pathfind"}) ==
        "123t");
  CHECK(first_values(GoTo({}, 1, 2), {"speed", "reach"}) == "12");
  CHECK(first_values(GotoFood{1, true}, {"speed", "pathfind"}) == "1t");
  CHECK(first_values(KeepFormation{1}, {"speed"}) == "1");
  CHECK(first_values(Patrol{{}, 1, 2, 3, false, true, false},
                     {"speed", "reach", "pause_seconds", "loop", "from_start", "pathfind"}) ==
        "123ftf");
  CHECK(first_values(Play{1, 2, 3}, {"radius", "speed", "turn_seconds"}) == "123");
  CHECK(first_values(RandomWalk(1, 2, 3), {"radius", "speed", "pause_seconds"}) == "123");
  CHECK(first_values(ReturnHome{1, 2, 3, false}, {"speed", "reach", "leash", "pathfind"}) ==
        "123f");
  CHECK(first_values(SearchLastSeen{1, 2, 3, false}, {"speed", "radius", "seconds", "pathfind"}) ==
        "123f");
  CHECK(first_values(Wait{1}, {"seconds"}) == "1");
  CHECK(first_values(WanderSimple{1, 2}, {"radius", "speed"}) == "12");
  CHECK(first_values(Config{0, 1, 2, 3, 4, 5, 6, 7, 8, 9},
                     {"seed", "tick_seconds", "think_seconds", "close_distance",
                      "distant_think_seconds", "dormant_distance", "awake_seconds", "max_thinks",
                      "max_loudness", "max_noise_distance"}) == "0123456789");
  CHECK(first_values(Senses{{}, 1, 2, 3}, {"sight", "fov_degrees", "hearing"}) == "123");
  CHECK(first_values(Move{1, false, true}, {"speed", "arrive", "pathfind"}) == "1ft");
  const Sequence steps{Wait{1}, GoTo({}, 2), Wait{3}};
  CHECK(steps.first.seconds + steps.then.first.speed + steps.then.then.seconds == 6);
}

TEST_CASE("the released small types work") {
  CHECK(length(normalized(rotated(Vec3{3, 4, 0}, 90))) == doctest::Approx(1));
  CHECK(cross(ground(Point(1, 0)), Vec2{0, 1}) == dot(lifted({1, 0}), Vec3{1, 0, 0}));
  CHECK(Clock{30, 0.5F}.seconds_since(Clock{0, 0.5F}.ticks(5)) == 10);
  CHECK(Random(1, 2, 3).below(1000) == Random(1, 2, 3).below(1000));
  CHECK(Name("abc").view() == InlineVector<Name, 2>{"abc"}[0].view());
  CHECK(name_of<Strike> == "Strike");
  CHECK(Result<int>(Error{"no"}).error().message == "no");
  CHECK(to_engine<Engine>(from_engine<Engine>(7)) == 7);
  CHECK(Formation{Shape::column, 3}.offset(0, 2) == Vec2{-3, 0});
  CHECK(AnyAction(Wait{2}).get<Wait>()->seconds == 2);
  const Sighting close{EntityId(1), {1, 0}, {}, 1, 0};
  CHECK(Awareness{}.update(&close, 2));
}

struct Alone {
  Engine engine;
  Solo<Guard> solo{engine, engine.add(game::actor)};
};

TEST_CASE_FIXTURE(Alone, "a released Solo thinks, decides and is answered") {
  Diary diary;
  solo.think(engine, diary);
  CHECK(diary.on_strike == Verdict::key_unset);
  solo->zeal = 1;
  solo.think(engine, diary);
  REQUIRE(engine.moves.size() == 1);
  CHECK(engine.moves[0].destination.x == 1000);
  CHECK(engine.moves[0].speed == 200);
  solo.answer(engine.moves[0].ticket, MoveStatus::arrived);
  solo.think(engine, diary);
  CHECK(diary.changes == "+Rest-Rest+Advance-Advance");

  solo->remember<Target>(Sighting{.distance = 1, .time = solo.clock().now});
  solo.decide(engine);
  Solo<Guard>::decide_all({&solo, 1}, engine);
  CHECK((*solo).running<Strike>());
  CHECK(engine.damage == 4);
}

TEST_CASE_FIXTURE(Alone, "a released Context answers about the creature and the world") {
  const EntityId foe = from_engine<Engine>(engine.add(game::foe, {-300, 0, 0}));
  solo.with_context(engine, [&](Context& self) {
    CHECK(self.position() == self.home());
    CHECK(self.locate(foe)->distance == doctest::Approx(3));
    CHECK(self.age_seconds(*self.closest(game::foe, 5)) == 0);
    CHECK(self.kinds(foe) == game::foe);
    CHECK(self.can_see_me(foe, {.sight = 5}));
    CHECK(self.line_of_sight(self.position() + self.facing() + self.velocity()));
    std::array<Point, 4> path;
    CHECK(self.find_path({5, 5}, path).status == PathStatus::found);
    CHECK(self.claim(foe, 2) == ClaimStatus::held);
    CHECK_FALSE((self.closest_player() || self.station() || self.target() || self.resuming()));
    self.move_to({1, 2});
    CHECK(self.destination() == Point(1, 2));
    self.join({});
  });
}

TEST_CASE_FIXTURE(Alone, "a released ActionModule runs actions from a Blackboard") {
  Diary diary;
  solo.with_context(engine, [&](Context& self) {
    ActionModule<Rest, Strike> module;
    static_assert(ActionModule<Rest, Strike>::has_action<Rest> && Blackboard<Food>::has_key<Food>);
    Blackboard<Target> board;
    CHECK(module.run(Rest{}, board, self, diary) == Status::running);
    CHECK(module.run(Strike{}, board, self, diary) == Status::failed);
    CHECK(module.running<Rest>());
    board.set<Target>({}, 0);
    CHECK(module.run(Strike{1, 2}, board, self, diary) == Status::running);
    CHECK(ActionModule(module).running_name() == "Strike");
    CHECK(module.run(Strike{10, 2}, board, self, diary) == Status::done);
    module.run(Rest{}, board, self);
    module.stop(self, ExitReason::removed, diary);
    board.expire({1000, 1});
    CHECK(board.get<Target>() == nullptr);
  });
  CHECK(diary.changes == "+Rest-Rest+Strike-Strike-Rest");
  CHECK(engine.damage == 11);
}

TEST_CASE_FIXTURE(Alone, "a released Choice takes the first attempt that can run") {
  solo.with_context(engine, [&](Context& self) {
    Observer nobody;
    const Command rival{.action = Rest{}, .priority = Priority::order};
    Choice<Guard> choice(*solo, self, nobody, &rival, false);
    CHECK(&choice.creature() == &*solo);
    CHECK_FALSE(choice.attempt(Strike{}, Priority::forced));
    CHECK_FALSE(choice.attempt(Rest{}));
    CHECK(choice.attempt(Advance{}, Priority{175}));
    CHECK_FALSE(choice.attempt(Rest{}, Priority::forced));
  });
}

TEST_CASE_FIXTURE(Alone, "a released InstinctModule fills a BehaviorQueue") {
  BehaviorQueue queue(2);
  InstinctModule instincts;
  instincts.set({"lash_out", Strike{}, Priority::instinct, key_id<Target>});
  instincts.set({.action = Advance{}, .priority = Priority::idle, .when_reported = "horn"});
  CHECK(instincts.prompt("horn", Change::began, {}));
  solo->remember<Target>(Sighting{.distance = 1});
  solo.with_context(engine, [&](Context& self) { instincts.fire(*solo, self, queue); });
  CHECK(instincts.firing(instincts[0].name));
  REQUIRE(queue.size() == queue.capacity());
  CHECK(queue.top()->action.name() == "Strike");

  std::string dropped;
  CHECK(queue.push({Rest{}, Source::order, Priority::instinct, Issuer::game, false, 9},
                   [&](const Command& command) { dropped = command.action.name(); }));
  CHECK(dropped == "Advance");
  queue.set_running(queue.find(Source::order, 9));
  CHECK(queue.is_running(*queue.top()));
  queue.remove_if([](const Command& /*command*/) { return true; });
  CHECK(queue.empty());
  CHECK(instincts.remove("lash_out"));
  CHECK(instincts.size() == 1);
}

TEST_CASE("a released StateManager routes reports, and a state machine can be edited") {
  StateManager manager;
  manager.set_rule({"foe", true, false, 5});
  const StateManager::Routing routing =
      manager.receive({"foe", Change::began, Sighting{.position = {1, 2}}}, Clock{});
  CHECK((routing.handled && !routing.escalated));
  CHECK(manager.count("foe") == 1);
  CHECK(manager.subject("foe")->position == Point(1, 2));
  CHECK(manager.remove_rule("foe"));

  BehaviorStateMachine machine = *BehaviorStateMachine::build({{"calm"}, {"spare"}});
  CHECK(machine.set_state({"fight", {{{Strike{}}, To::best_placed, true}}}));
  CHECK(machine.add_transition({"calm", "fight", {"noise"}}));
  CHECK(machine.replace_transition({"calm", "fight", When{"foe", 1}}));
  CHECK(machine.remove_state("spare"));
  CHECK(graphviz(machine).find("fight") != std::string::npos);
  CHECK(machine.remove_transition("calm", "fight"));
  CHECK(machine.states().size() + machine.transitions().size() == 2);
  CHECK(machine.mode() == "calm");
}

TEST_CASE("released navigation finds, follows and shares paths") {
  GridMap map =
      *read_moving_ai_map("type octile\nheight 3\nwidth 5\nmap\n..@..\n..@..\n.....\n", "yard.map");
  const std::vector<MovingAiQuery> queries =
      *read_moving_ai_queries("version 1\n0 yard.map 5 3 0 0 4 0 6.83\n", "yard.scen", map);
  CHECK(queries.size() == 1);
  const Point from(0.5F, 0.5F);
  const Point to(4.5F, 0.5F);
  map.set_weight(0, 2, 3);
  CHECK_FALSE(map.is_clear(from, to));

  GridSearch search;
  std::array<Point, 16> path;
  const PathResult found = search.find_path(map, {.from = from, .to = to, .radius = 0.3F}, path);
  REQUIRE(found.status == PathStatus::found);
  CHECK(path.at(found.count - 1) == to);

  FlowField field;
  field.update(map, to, {.radius = 0.3F, .max_cost = 100});
  CHECK(field.cost(from) > 4.0F);
  CHECK(length(field.direction(from)) > 0.5F);

  Navigator<GridMap> navigator(NavigatorConfig{.work_per_update = 100});
  navigator.move_to(EntityId(1), {.to = to, .radius = 0.3F, .arrive_radius = 0.25F});
  Point at = from;
  Steering steering;
  for (int i = 0; i < 100 && steering.status != MoveStatus::arrived; ++i) {
    navigator.update(map);
    steering = navigator.steer(map, EntityId(1), at, 0.1F);
    at += normalized(steering.target - at) * 0.2F;
  }
  CHECK(steering.status == MoveStatus::arrived);
  navigator.cancel(EntityId(1));
  CHECK(navigator.path(EntityId(1)).empty());
}

TEST_CASE("released avoidance keeps walkers apart") {
  Avoidance avoidance(AvoidanceConfig{1.5F, 2.5F});
  std::array walkers{Walker{{0, 0}, {}, {1, 0}}, Walker{{3, 0}, {}, {-1, 0}, 0.5F, 1.5F}};
  std::array<Vec2, 2> velocities;
  for (int step = 0; step < 40; ++step) {
    avoidance.steer(walkers, 0.1F, velocities, {.map = nullptr});
    for (std::size_t i = 0; i < walkers.size(); ++i) {
      walkers[i].velocity = velocities[i];
      walkers[i].position += velocities[i] * 0.1F;
    }
    CHECK(distance(walkers[0].position, walkers[1].position) > 0.99F);
  }
}

TEST_CASE("released evolution improves a genome") {
  const std::array<float, 1> start{0};
  Evolution evolution = *Evolution::build({.seed = 1, .population = 16, .parents = 4}, start);
  Generation last;
  while (evolution.generations() < 5) {
    evolution.evaluate(
        0, evolution.size(),
        [](std::span<const float> genome, std::uint64_t /*seed*/) { return genome[0]; });
    last = evolution.breed();
  }
  CHECK(last.best_fitness >= last.mean_fitness);
  CHECK(evolution.result()[0] > 0.5F);
}

}  // namespace parts_test
}  // namespace
