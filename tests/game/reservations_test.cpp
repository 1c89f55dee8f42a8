// Tokens, cover, beds and benches.
#include <set>
#include "game/arena.hpp"

namespace {
namespace reservations_test {

using namespace arena;

TEST_CASE_FIXTURE(Arena, "a token and a cover spot are both held, and every attacker gets a turn") {
  std::string turns;
  for (std::uint64_t i = 0; i < 4; ++i) {
    add().always(doing([&turns, i](Context& self) {
      const ClaimStatus spot = self.reserve(EntityId(2000 + i));
      if (self.reserve(token, {.wait = true}) != ClaimStatus::held) return;
      CHECK(spot == ClaimStatus::held);
      turns += std::to_string(i);
      self.release(token);
      CHECK(!self.holds_claim(token));
      CHECK(self.holds_claim(EntityId(2000 + i)));
    }));
  }
  run(10);
  CHECK(turns == "012301230");
}

TEST_CASE_FIXTURE(Arena, "a claim still replaces only the last claim") {
  Soldier& soldier = add();
  soldier.always(doing([&](Context& self) {
    self.reserve(token);
    self.claim(EntityId(2000 + self.clock().now));
  }));
  run(2);
  CHECK(ai.holds_claim(soldier.id(), token));
  CHECK(ai.holds_claim(soldier.id(), EntityId(2001)));
  CHECK(ai.is_free(EntityId(2000)));
}

TEST_CASE_FIXTURE(Arena,
                  "one who turns to another target gives up the old token, and not its cover") {
  const EntityId id = add().id();
  const EntityId player = game.add({});
  EntityId target = token;
  bool waits = false;
  ai.get<Soldier>(id)->always(doing([&](Context& self) {
    self.reserve(cover, {.role = "cover"});
    self.reserve(target, {.wait = waits, .role = "token"});
  }));
  run();
  target = EntityId(2000);
  SUBCASE("once it has the new one") {}
  SUBCASE("or is in line for it") {
    ai.seize(player, target);
    run();
    CHECK(ai.holds_claim(id, token));
    waits = true;
  }
  run();
  CHECK(ai.is_free(token));
  CHECK(ai.holds_claim(id, cover));
  ai.release(player, target);
  CHECK(ai.holds_claim(id, target));
}

TEST_CASE_FIXTURE(Arena, "four who choose among four beds on one tick all get one") {
  std::set<EntityId> slept_in;
  for (int i = 0; i < 4; ++i) {
    game.add({bed, {5 + static_cast<float>(i), 0}});
    Soldier& villager = add();
    villager.analyze = [&villager](const Percepts& seen) {
      const auto score = [&](const Sighting& one) {
        return villager.context().is_free(one.id) ? 1 / one.distance : 0;
      };
      villager.remember<Target>(seen.best(bed, score, villager.recall<Target>()));
    };
    villager.always(doing([&](Context& self) {
      const EntityId mine = villager.recall<Target>()->id;
      if (self.reserve(mine) == ClaimStatus::held && self.clock().now == 4) slept_in.insert(mine);
    }));
  }
  run(5);
  CHECK(slept_in.size() == 4);
}

TEST_CASE_FIXTURE(Arena, "a reservation outlasts its action for as long as was asked") {
  Soldier& soldier = add();
  const Do step{[](Context& self) {
    return self.reserve(cover, {.keep_seconds = 3}) == ClaimStatus::held ? Status::done
                                                                         : Status::running;
  }};
  soldier.always(step);
  run(2);
  soldier.always(Wait{});
  run();
  CHECK(ai.holds_claim(soldier.id(), cover));
  SUBCASE("it lapses") {
    run();
    CHECK(!ai.is_free(cover));
    run();
    CHECK(ai.is_free(cover));
  }
  SUBCASE("the next step takes it up") {
    soldier.always(doing([](Context& self) { CHECK(self.reserve(cover) == ClaimStatus::held); }));
    run(9);
    soldier.always(Wait{});
    run();
    CHECK(ai.is_free(cover));
  }
}

TEST_CASE_FIXTURE(Arena,
                  "death, removal and the loss of the target each release a kept reservation") {
  Soldier& soldier = add();
  const EntityId body = soldier.id();
  const EntityId bench = game.add({bed});
  soldier.always(doing([&](Context& self) { self.reserve(bench, {.keep_seconds = forever}); }));
  run(2);
  soldier.always(Wait{});
  run(2);
  REQUIRE(!ai.is_free(bench));
  SUBCASE("death") { game.remove(body); }
  SUBCASE("removal") { ai.despawn(game, body); }
  SUBCASE("loss") { game.remove(bench); }
  run();
  CHECK(ai.is_free(bench));
}

TEST_CASE_FIXTURE(Arena, "one who leaves the line is not handed the token") {
  Soldier* const all[] = {&add(), &add(), &add()};
  for (Soldier* one : all)
    one->always(doing([](Context& self) { self.reserve(token, {.wait = true}); }));
  run();
  all[1]->always(Wait{});
  run();
  ai.despawn(game, all[0]->id());
  CHECK(!ai.holds_claim(all[1]->id(), token));
  CHECK(ai.holds_claim(all[2]->id(), token));
}

TEST_CASE_FIXTURE(Arena, "the player takes a bench, and has it until it gets up or is gone") {
  Soldier& sitter = add();
  const EntityId player = game.add({test::player});
  ClaimStatus status{};
  sitter.always(doing([&](Context& self) { status = self.reserve(cover); }));
  run(2);
  CHECK(!ai.reserve(player, cover));
  ai.seize(player, cover);
  run(3);
  CHECK(status == ClaimStatus::taken);
  SUBCASE("gets up") { CHECK(ai.release(player, cover)); }
  SUBCASE("is gone") { game.remove(player); }
  run(2);
  CHECK(status == ClaimStatus::held);
  CHECK(!ai.release(player, cover));
}

TEST_CASE_FIXTURE(Arena, "a bench for three that the player takes is his alone, and then all sit") {
  std::vector<EntityId> sitters;
  for (int i = 0; i < 3; ++i) {
    Soldier& one = add();
    one.always(doing([](Context& self) { self.reserve(cover, {.limit = 3, .wait = true}); }));
    sitters.push_back(one.id());
  }
  const auto seated = [&] {
    return std::ranges::count_if(sitters, [&](EntityId id) { return ai.holds_claim(id, cover); });
  };
  const EntityId player = game.add({test::player});
  run();
  ai.seize(player, cover);
  run(3);
  CHECK(seated() == 0);
  SUBCASE("he makes room for one") {
    CHECK(ai.reserve(player, cover, 2));
    CHECK(seated() == 1);
  }
  ai.release(player, cover);
  CHECK(seated() == 3);
}

TEST_CASE_FIXTURE(Arena, "one in line is not left waiting while there is room by its own limit") {
  Soldier* const all[] = {&add(), &add(), &add()};
  std::uint32_t limit = 1;
  for (Soldier* one : all) {
    one->always(doing([&](Context& self) {
      self.reserve(token, {.limit = self.id() == EntityId(2) ? limit : 1, .wait = true});
    }));
  }
  run(2);
  limit = 2;
  run();
  CHECK(!ai.holds_claim(all[1]->id(), token));
  CHECK(ai.holds_claim(all[2]->id(), token));
}

TEST_CASE("a Solo's reservation is granted at once, unless a test has given it to another") {
  Game game;
  Solo<Soldier> solo(game, game.add({}));
  const EntityId player = game.add({});
  ClaimStatus status{};
  solo->always(doing([&](Context& self) { status = self.reserve(cover); }));
  solo.think(game);
  CHECK(status == ClaimStatus::held);
  CHECK(solo.holds_claim(EntityId(0), cover));
  CHECK(!solo.is_free(cover));
  solo.seize(player, cover);
  solo.think(game);
  CHECK(status == ClaimStatus::taken);
}

}  // namespace reservations_test
}  // namespace
