// The released AISystem, with its saving and debugging, over an engine of the game's own.
#include <doctest/doctest.h>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>
#include "release/fort.hpp"

namespace {
namespace system_test {

bool has(const std::string& text, const char* part) { return text.find(part) != std::string::npos; }

TEST_CASE_FIXTURE(Fort, "a released game ticks in parts, under an observer") {
  Diary diary;
  minds.add_player(engine.add(game::person | game::foe, {100, 0, 0}));
  minds.make_noise({{1, 0}, 1, any_kind, {}});
  minds.think(engine, 0, minds.begin(engine, diary), diary);
  minds.commit(engine, diary);
  CHECK(diary.calls == 4);
  CHECK(guard->events == 1);
  CHECK(guard->luck >= 1);

  engine.add(game::foe, {200, 0, 0});
  minds.wake(sentry);
  minds.tick(engine, diary);
  CHECK(guard->recall<Target>() == guard->blackboard().get<Target>());
  CHECK(engine.damage == 2);
  minds.set_paused(true);
  run(3);
  CHECK(minds.clock().now == minds.thinks());
  CHECK_FALSE(minds.dormant(sentry));

  int guards = 0;
  minds.for_each_creature([&](int /*body*/, const Guard& /*one*/) { ++guards; });
  CHECK(guards == 1);
  minds.remove_player(1);
  minds.despawn(engine, sentry, ExitReason::died, diary);
  CHECK(diary.changes == "+Rest-Rest+Strike-Strike");
  CHECK_FALSE(minds.contains(sentry));
}

TEST_CASE_FIXTURE(Fort, "a released command tree passes orders down and reports up") {
  const NodeId keep = *minds.add_node({"keep", {}, 4, 4, Succession::successor});
  const NodeId post = *minds.add_node({.name = "post"}, sentry);
  REQUIRE(minds.attach(post, keep));
  REQUIRE(minds.set_commander(
      keep, *BehaviorStateMachine::build({{"sally", {{{Advance{}}}}}, {"out"}},
                                         {{"sally", "out", {.reported = "advancing"}}})));
  run(6);
  CHECK(guard->running_name() == "Advance");
  CHECK(minds.node(keep)->mode() == "out");
  CHECK(minds.node(keep)->first_child() == minds.node_of(sentry));
  CHECK(has(graphviz(minds), "post"));

  const OrderId order = minds.order(post, {Wait{}, {}, Priority::order, Queueing::append, forever});
  std::vector<Name> endings;
  for (int i = 0; i < 4; ++i) {
    run(1);
    for (const Report& report : minds.reports()) {
      if (report.order == order) endings.push_back(report.topic);
    }
  }
  CHECK(endings == std::vector{topic_of(Outcome::rejected)});

  CHECK_FALSE(minds.move(keep, post));
  CHECK(minds.detach(post));
  CHECK(minds.remove_node(keep));
  minds.for_each_node([&](const AINode& node) { CHECK(node.name() == "post"); });
}

TEST_CASE_FIXTURE(Fort, "a released game saves, rolls back, shifts and moves its creatures") {
  guard->zeal = 1;
  run(2);
  const std::string before = save(minds, Cover{{1, 2}, 3});
  const std::uint64_t hash = state_hash(minds);
  Snapshot<Garrison> snapshot(minds);
  snapshot.take(minds);
  run(2);
  const auto difference = compare_saves(before, save(minds, Cover{}));
  REQUIRE((difference && *difference));
  CHECK_FALSE((*difference)->text().empty());
  snapshot.restore(minds);
  CHECK(state_hash(minds) == hash);

  Cover cover;
  std::vector<std::string> dropped;
  REQUIRE(load(before, minds, cover, {[](EntityId id) { return id; }, &dropped}));
  CHECK(dropped.empty());
  CHECK(cover.height == 3);
  shift_origin(minds, {5, 0, 0});
  resend_moves(minds, engine);
  CHECK(engine.moves.back().destination.x == 1500);

  const std::string parcel = *take_out(minds, sentry);
  CHECK(minds.size() == 0);
  CHECK(put_in(parcel, minds, engine, {}, {1, 0, 0})->bodies.size() == 1);
  CHECK(minds.get<Guard>(sentry)->home() == Point(6, 0));
}

TEST_CASE_FIXTURE(Fort, "a released game traces, explains and draws") {
  const EntityId id = from_engine<Engine>(sentry);
  const EntityId behind = from_engine<Engine>(engine.add(game::foe, {-900, 0, 0}));
  Tracer tracer(TraceConfig{.title = "fort", .kinds = {{game::foe, "foe"}}, .everyone = false});
  tracer.watch(id);
  minds.tick(engine, tracer);
  CHECK(has(tracer.explain(id), "Target is unset"));
  CHECK(tracer.perception(id, behind, game::foe) == Perceived::cone);
  CHECK(has(tracer.text(), "fort"));
  CHECK(tracer.page().size() > tracer.text().size());
  tracer.unwatch(id);

  int cone_lines = 0;
  draw(minds, engine, [&](Float3 /*from*/, Float3 /*to*/, Mark mark) {
    cone_lines += mark == Mark::cone ? 1 : 0;
  });
  CHECK(cone_lines > 0);
  CHECK(fmt::format("{} {}", Point(1, 2), MoveStatus::no_path) == "(1, 2, 0) no_path");
}

}  // namespace system_test
}  // namespace
