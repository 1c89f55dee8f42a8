// Cover, peeking, flanking, range and suppression, in the ready-made world.
#include <algorithm>
#include <set>
#include <vector>
#include <wits/actions/go_to.hpp>
#include <wits/routine/layers.hpp>
#include "places/range.hpp"

namespace {
namespace tactics_test {

using namespace range;

TEST_CASE("soldiers take cover, each in his own place") {
  Range range;
  range.wall(20, 17, 1, 6);
  const EntityId foe = range.enemy({32, 20});
  std::vector<EntityId> squad;
  for (const float x : {14.0F, 15.0F, 16.0F}) squad.push_back(range.hand({x, 27}, Job::cover, foe));
  range.run(8);
  std::set<std::uint64_t> posts;
  for (const EntityId id : squad) {
    CHECK(!range.sees(foe, id));
    posts.insert(places::id_of(range.at(id)).value());
  }
  CHECK(posts.size() == 3);
  CHECK(range.findings() == "");
}

TEST_CASE("between two places that are nearly as good, a soldier stays in one") {
  Range range;
  range.wall(20, 17, 1, 6);
  const EntityId foe = range.enemy({32, 20});
  const EntityId id = range.hand({15, 20}, Job::cover, foe);
  range.run(4);
  const Point first = range.at(id);
  for (int i = 0; i < 10; ++i) {
    range.put(foe, {32, i % 2 == 0 ? 18.0F : 22.0F});
    range.run(1);
    REQUIRE(distance(range.at(id), first) < 0.2F);
  }
}

TEST_CASE("cover that the threat has got round is left for other cover") {
  Range range;
  range.wall(20, 17, 1, 6);
  const EntityId foe = range.enemy({32, 20});
  const EntityId id = range.hand({15, 20}, Job::cover, foe);
  range.run(4);
  range.put(foe, {8, 20});
  range.run(6);
  CHECK(!range.sees(foe, id));
  CHECK(range.findings() == "");
}

TEST_CASE("with a tag only a designer's spots are cover, and with none to be had it fails") {
  Range range;
  range.wall(20, 17, 1, 6);
  range.ai.add_slot({.place = {15, 27}, .tags = {"cover"}});
  const EntityId hidden = range.ai.add_slot({.place = {17, 21}, .tags = {"cover"}});
  const EntityId foe = range.enemy({32, 20});
  const EntityId first = range.hand({15, 26}, Job::cover, foe);
  const EntityId second = range.hand({13, 26}, Job::cover, foe);
  range[first].spots = range[second].spots = "cover";
  range.run(4);
  CHECK(range.ai.holds_claim(first, hidden) != range.ai.holds_claim(second, hidden));
  CHECK(range[range.ai.holds_claim(first, hidden) ? second : first].last_exit<TakeCover>() ==
        ExitReason::failed);
}

TEST_CASE("from cover a soldier peeks, fires and ducks back, from whatever side the threat is") {
  for (const Point threat : {Point{32, 20.5F}, Point{30, 30}, Point{22, 6}, Point{9, 14}}) {
    CAPTURE(threat.x);
    Range range;
    range.wall(20, 20, 2, 2);
    const EntityId foe = range.enemy(threat);
    const EntityId id = range.hand({17, 24}, Job::fight, foe);
    range.run(4);
    int ducks = 0;
    for (int tick = 0; tick < 400; ++tick) {
      const bool was_exposed = range.sees(foe, id);
      range.tick();
      ducks += int{was_exposed && !range.sees(foe, id)};
    }
    CHECK(ducks >= 3);
    CHECK(range.ground.shots.size() >= 7);
    for (const Ground::Shot& shot : range.ground.shots)
      CHECK(range.ground.line_clear(shot.from, threat));
    CHECK(range.findings() == "");
  }
}

TEST_CASE("a flanker ends to one side with a line to the threat, and two take different places") {
  Range range;
  range.wall(18, 17, 1, 6);
  const EntityId foe = range.enemy({20, 20});
  const EntityId first = range.hand({4, 19}, Job::flank, foe);
  const EntityId second = range.hand({4, 18}, Job::flank, foe);
  range.run(10);
  for (const EntityId id : {first, second}) {
    CHECK(range[id].last_exit<Flank>() == ExitReason::done);
    CHECK(range.sees(foe, id));
    CHECK(std::abs(range.at(id).y - 20) > 8);
  }
  CHECK(distance(range.at(first), range.at(second)) > 1);
}

TEST_CASE("a flanker keeps to his enemy while two take turns at being the threat") {
  for (const bool first_dies : {false, true}) {
    CAPTURE(first_dies);
    Range range;
    const EntityId foes[] = {range.enemy({34, 4}), range.enemy({34, 36})};
    for (const EntityId foe : foes) range.ground.set_body(foe, {.position = range.at(foe)});
    const EntityId id = range.hand({4, 20}, Job::flank);
    for (int second = 0; second < 14; ++second) {
      if (first_dies && second == 3) range.ground.remove(foes[0]);
      range[id].known = foes[second % 2];
      range.run(1);
    }
    CHECK(range[id].last_exit<Flank>() == ExitReason::done);
    CHECK(distance(range.at(id), range.at(foes[first_dies ? 1 : 0])) < 11);
    CHECK(range.findings() == "");
  }
}

TEST_CASE(
    "a soldier keeps his range from a threat that comes and goes, and stands while it suits") {
  Range range;
  const EntityId foe = range.enemy({30, 20});
  const EntityId id = range.hand({5, 20}, Job::range);
  range.run(8);
  const Point settled = range.at(id);
  range.put(foe, {29, 20});
  range.run(2);
  CHECK(distance(range.at(id), settled) < 0.1F);
  for (const Point to : {Point{3, 20}, Point{30, 30}}) {
    range.ground.apply(foe, MoveTo<Vec3>{to, 1.5F});
    for (int tick = 0; tick < 400; ++tick) {
      range.tick();
      const float gap = distance(range.at(id), range.at(foe));
      REQUIRE(gap > 2.5F);
      REQUIRE(gap < 14);
    }
  }
  CHECK(range.findings() == "");
}

TEST_CASE("suppression fires at a threat behind its cover, but not into a wall of its own") {
  Range range;
  range.wall(28, 18, 1, 4);
  range.wall(6, 29, 1, 3);
  const EntityId foe = range.enemy({29.5F, 20});
  const EntityId gunner = range.hand({10, 20}, Job::suppress, foe);
  range.hand({5, 31}, Job::suppress, foe);
  range.run(6);
  CHECK(range[gunner].last_exit<Suppress>() == ExitReason::done);
  CHECK(range.ground.shots.size() == 13);
  for (const Ground::Shot& shot : range.ground.shots) {
    CHECK(shot.from == range.at(gunner));
    CHECK(!shot.at.target);
  }
}

struct Runner : AIPlayer<Runner, Keys<Target>, Layers<Layer<GoTo>, Layer<FireAtWill>>> {
  static constexpr Senses senses{.interests = theirs, .sight = 60};
  void analyze_world(const Percepts& seen) { remember<Target>(seen.nearest(theirs)); }
  static void choose_action(auto& choice) {
    if (!choice.attempt(GoTo({10, 35}, 4))) choice.attempt(FireAtWill{});
  }
};

TEST_CASE("firing at will goes on past a row of posts, and fires only through the gaps") {
  Range range;
  for (int y = 8; y < 32; y += 4) range.wall(12, y);
  AISystem<Ground, Runner> ai({.tick_seconds = 0.05F});
  const EntityId foe = range.enemy({28, 20});
  const EntityId body = range.ground.add({ours, {10, 5}});
  ai.spawn(range.ground, body, Runner{});
  int hidden = 0;
  for (int tick = 0; tick < 160; ++tick) {
    ai.tick(range.ground, range.watchdog);
    range.ground.step(ai);
    hidden += range.sees(body, foe) ? 0 : 1;
  }
  CHECK(hidden > 20);
  CHECK(!ai.get<Runner>(body)->last_exit<FireAtWill>());
  CHECK(range.findings() == "");
  CHECK(range.ground.shots.size() >= 4);
  CHECK(range.ground.shots.size() <= 8);
  for (const Ground::Shot& shot : range.ground.shots)
    CHECK(range.ground.line_clear(shot.from, range.at(foe)));

  ai.set_hostile(ours, theirs);
  ai.set_hostile(ours, theirs, false);
  for (int tick = 0; tick < 10; ++tick) ai.tick(range.ground);
  CHECK(ai.get<Runner>(body)->last_exit<FireAtWill>() == ExitReason::failed);
}

/// Waits for the one token, fires a shot and gives it up.
struct Volley {
  static constexpr EntityId token{5000};
  static Status execute(Context& self) {
    if (self.reserve(token, {.wait = true}) != ClaimStatus::held) return Status::running;
    self.fire({});
    return Status::done;
  }
};

struct Rifleman : AIPlayer<Rifleman, Keys<Threat>, Layers<Layer<TakeCover>, Layer<Volley>>> {
  static constexpr Senses senses{};
  void analyze_world(const Percepts& /*seen*/) {
    remember<Threat>(Sighting{.position = {32, 20}, .time = context().clock().now});
  }
  static void choose_action(auto& choice) {
    if (!choice.attempt(TakeCover{.stays = true})) choice.attempt(Volley{});
  }
};

TEST_CASE("an attack token and a cover spot are both held, and every attacker gets a turn") {
  Range range;
  range.wall(20, 17, 1, 6);
  AISystem<Ground, Rifleman> ai({.tick_seconds = 0.1F});
  std::vector<EntityId> squad;
  for (const float y : {18.0F, 20.0F, 22.0F})
    ai.spawn(range.ground, squad.emplace_back(range.ground.add({ours, {18, y}})), Rifleman{});
  std::set<std::uint64_t> with_both;
  for (int tick = 0; tick < 60; ++tick) {
    ai.tick(range.ground);
    range.ground.step(ai);
    for (const EntityId id : squad) {
      if (ai.holds_claim(id, Volley::token) && ai.holds_claim(id, places::id_of(range.at(id))))
        with_both.insert(id.value());
    }
  }
  CHECK(with_both.size() == 3);
}

}  // namespace tactics_test
}  // namespace
