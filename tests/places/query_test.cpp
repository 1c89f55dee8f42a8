// What a query generates, how it ranks, what it costs, and how it shows in a trace.
#include <algorithm>
#include <cmath>
#include <string>
#include <vector>
#include <wits/agent/solo.hpp>
#include <wits/data/creature_file.hpp>
#include <wits/debug/tracer.hpp>
#include "places/range.hpp"
#include "support/misuse.hpp"

namespace {
namespace query_test {

using namespace range;
using places::Anchor, places::Measure, places::Pick, places::Query;
using From = places::Generator;

/// One asker at (20, 20), facing along x, with a target at (30, 20).
struct Asker : Range {
  EntityId target = enemy({30, 20});
  Solo<Hand> solo{ground, ground.add({ours, {20, 20}})};

  places::Results ask(const Query& query, std::optional<places::Place> current = {}) {
    places::Results answer;
    solo.with_context(ground, [&](Context& self) {
      answer = *places::find(self, query, {self.locate(target), {20, 30}, current});
    });
    return answer;
  }
  bool finds(const Query& query, Point place) {
    const places::Results answer = ask(query);
    return !answer.empty() && distance(answer[0].position, place) < 0.01F;
  }
};

TEST_CASE("each generator makes its candidates") {
  Asker asker;
  const auto all = [&](Query query) { return query.pick = Pick::all, asker.ask(query); };
  const places::Results ring = all({.around = Anchor::target, .radius = 4, .count = 7});
  CHECK(ring.size() == 7);
  for (const places::Scored& one : ring)
    CHECK(distance(one.position, {30, 20}) == doctest::Approx(4));
  for (const places::Scored& one : all({.generator = From::arc, .radius = 5, .degrees = 60}))
    CHECK(one.position.x > 24.3F);
  CHECK(asker.finds({.generator = From::arc, .around = Anchor::target, .radius = 3, .count = 1},
                    {27, 20}));
  CHECK(all({.generator = From::grid, .radius = 3.2F, .count = 128}).size() == 12);
  CHECK(all({.generator = From::grid, .radius = 1000, .count = 128}).size() == 128);
  asker.enemy({22, 20});
  CHECK(all({.generator = From::bodies, .radius = 20, .kinds = theirs}).size() == 2);
  asker.solo.add_slot({.place = {21, 20}, .tags = {"seat"}});
  const EntityId perch = asker.solo.add_slot({.place = {23, 20}, .tags = {"seat", "perch"}});
  CHECK(all({.generator = From::slots, .tag = "perch"})[0].id == perch);
  CHECK(all({.generator = From::cover}).empty());
  asker.wall(24, 20);
  CHECK(all({.generator = From::cover}).size() == 1);
  CHECK(asker.finds({.generator = From::cover}, {23.5F, 20.5F}));
}

TEST_CASE("the nearest slots are found among thousands, as a search of all would") {
  Asker asker;
  Random random(1);
  std::vector<float> gaps;
  for (int i = 0; i < 2000; ++i) {
    const Point place{random.uniform(-100, 100), random.uniform(-100, 100)};
    asker.solo.add_slot({.place = place, .tags = {"seat"}});
    gaps.push_back(distance(place, {20, 20}));
  }
  std::sort(gaps.begin(), gaps.end());
  const places::Results found = asker.ask(
      {.generator = From::slots, .pick = Pick::all, .radius = 25, .count = 40, .tag = "seat"});
  REQUIRE(found.size() == 40);
  for (std::size_t i = 0; i < 40; ++i) CHECK(distance(found[i].position, {20, 20}) == gaps[i]);
}

TEST_CASE("each measure is of what its name says") {
  Asker asker;
  // The candidates are (20, 15) and (20, 25), in that order.
  const auto winner = [&](const places::Test& test) {
    const places::Results found =
        asker.ask({.radius = 5, .count = 2, .kinds = theirs, .tests = {test}});
    return found.empty() ? 0 : std::lround(found[0].position.y);
  };
  CHECK(winner({.from = Anchor::other, .weight = 1}) == 25);
  CHECK(winner({.min = 5.1F}) == 0);
  CHECK(winner({.measure = Measure::bearing, .to = Anchor::other, .max = 0.5F}) == 25);
  CHECK(winner({.measure = Measure::bearing, .min = 89.9F, .max = 90.1F}) == 15);
  CHECK(
      winner({.measure = Measure::bearing, .from = Anchor::target, .min = 153.4F, .max = 153.5F}) ==
      15);
  asker.enemy({20, 14});
  CHECK(winner({.measure = Measure::crowding, .min = 1.1F}) == 25);
  asker.solo.reserve(asker.target, asker.ask({.radius = 5, .count = 2})[0].id);
  CHECK(winner({.measure = Measure::free, .min = 1}) == 25);
  asker.wall(17, 17, 6);
  CHECK(winner({.measure = Measure::line, .min = 1}) == 25);
  CHECK(winner({.measure = Measure::line, .from = Anchor::target, .to = Anchor::other, .max = 0}) ==
        0);
  CHECK(winner({.measure = Measure::path, .max = 5.5F}) == 25);
  asker.wall(0, 17, 40);
  CHECK(winner({.measure = Measure::path}) == 25);
}

TEST_CASE("a tie, or a last candidate, is still chosen, and the same each time") {
  Asker asker;
  const places::Results first =
      asker.ask({.tests = {{.measure = Measure::line, .ideal = 1, .weight = 1}}});
  REQUIRE(first.size() == 1);
  CHECK(asker.ask({}).size() == 1);
  CHECK(asker.ask({})[0].id == first[0].id);
  CHECK(asker.ask({.count = 1, .tests = {{.max = 10.5F, .weight = 1}}}).size() == 1);
}

TEST_CASE("one of the best few is each of them in time, and no other") {
  Asker asker;
  const Query query{.pick = Pick::one_of_best,
                    .tests = {{.from = Anchor::other, .max = 30, .weight = 1}}};
  std::vector<std::uint64_t> seen(40);
  for (std::uint64_t& one : seen) one = asker.ask(query)[0].id.value();
  std::sort(seen.begin(), seen.end());
  CHECK(std::unique(seen.begin(), seen.end()) - seen.begin() == 3);
}

TEST_CASE("a lazy query gives what the exhaustive one does, for less work") {
  std::uint32_t lazy_work = 0;
  std::uint32_t full_work = 0;
  int answered = 0;
  for (std::uint64_t seed = 0; seed < 120; ++seed) {
    Random random(seed);
    Asker asker;
    for (int i = 0; i < 40; ++i)
      asker.wall(static_cast<int>(random.below(19)) * 2 + 1, static_cast<int>(random.below(40)));
    Query query{.generator = random.chance(0.5F)   ? From::grid
                             : random.chance(0.5F) ? From::ring
                                                   : From::cover,
                .radius = random.uniform(4, 12),
                .count = 1 + random.below(24),
                .kinds = theirs};
    for (unsigned left = 1 + random.below(6); left != 0; --left) {
      const auto measure = static_cast<Measure>(random.below(7));
      const bool is_flag =
          measure == Measure::free || measure == Measure::line || measure == Measure::game;
      const float top = is_flag ? 1 : measure == Measure::bearing ? 180 : 30;
      query.tests.push_back({measure, random.chance(0.5F) ? Anchor::self : Anchor::target,
                             Anchor::place, static_cast<std::uint8_t>(left),
                             random.chance(0.2F) ? top / 10 : 0, top, random.chance(0.5F) ? 0 : top,
                             static_cast<float>(random.below(3)) * 0.7F});
    }
    const auto current = random.chance(0.3F)
                             ? std::optional(places::Place{places::id_of({22, 22}), {22, 22}})
                             : std::nullopt;
    const auto ask = [&](Pick pick, std::uint32_t& work) {
      query.pick = pick;
      asker.ground.work = 0;
      const places::Results answer = asker.ask(query, current);
      work += asker.ground.work;
      return answer;
    };
    // To return all, it must run every test on every candidate that is not ruled out.
    const places::Results all = ask(Pick::all, full_work);
    const places::Results best = ask(Pick::best, lazy_work);
    CAPTURE(seed);
    REQUIRE(best.empty() == all.empty());
    if (all.empty()) continue;
    ++answered;
    for (const places::Scored& one : all) REQUIRE(one.score <= best[0].score);
    REQUIRE(best[0].position == all[0].position);
    REQUIRE(best[0].score == all[0].score);
    // A test's part of the score does not depend on the others.
    float sum = 0;
    for (const places::Test& test : query.tests) {
      const places::Results alone = asker.ask({.pick = Pick::all,
                                               .radius = query.radius,
                                               .count = 1,
                                               .kinds = theirs,
                                               .commitment = 0,
                                               .tests = {test}},
                                              best[0]);
      const auto* const same = std::find_if(alone.begin(), alone.end(),
                                            [&](const auto& one) { return one.id == best[0].id; });
      REQUIRE(same != alone.end());
      sum += same->score;
    }
    REQUIRE(best[0].score ==
            doctest::Approx(sum + (current && current->id == best[0].id ? query.commitment : 0)));
  }
  CHECK(answered > 80);
  CHECK(lazy_work < full_work * 3 / 4);
}

TEST_CASE("a hundred who ask at once stay within the budget on every tick, and all get an answer") {
  Range range;
  const Query costly{.radius = 3, .count = 7, .tests = {{.measure = Measure::path, .min = 100}}};
  range.ai.set_config({.tick_seconds = 0.05F, .query_work = 1000});
  for (int i = 0; i < 100; ++i) {
    const EntityId id =
        range.hand({10 + static_cast<float>(i % 10) * 2, 10 + static_cast<float>(i - i % 10) / 5},
                   Job::nothing);
    range.ai.order(id, {.action = GoToBest<>{costly}});
  }
  std::uint32_t busiest = 0;
  for (int tick = 0; tick < 45; ++tick) {
    range.ground.work = 0;
    const std::uint64_t thinks = range.ai.thinks();
    range.tick();
    busiest = std::max(busiest,
                       range.ground.work - static_cast<std::uint32_t>(range.ai.thinks() - thinks));
  }
  CHECK(busiest <= 1000);
  CHECK(busiest > 600);
  range.ai.for_each_creature([](EntityId /*id*/, const Hand& one) {
    CHECK(one.last_exit<GoToBest<>>() == ExitReason::failed);
  });
}

TEST_CASE("a query that is larger than the budget still gets its turn") {
  Range range;
  range.ai.set_config({.tick_seconds = 0.05F, .query_work = 0});
  const EntityId id = range.hand({20, 20}, Job::nothing);
  range.ai.order(id, {.action = GoToBest<>{{.radius = 3, .tests = {{.measure = Measure::path}}}}});
  range.run(3);
  CHECK(range[id].last_exit<GoToBest<>>() == ExitReason::done);
}

TEST_CASE("a query that makes no sense is misuse, and finds nothing") {
  Asker asker;
  const auto misuse = [&](const Query& query) {
    return test::misuse_of([&] { CHECK(asker.ask(query).empty()); });
  };
  CHECK(misuse({.count = 129}) == "a query's 'count' is from 1 to 128");
  CHECK(misuse({.generator = From::slots}) == "a query of slots needs a 'tag'");
  asker.ground.remove(asker.target);
  CHECK(misuse({.around = Anchor::target}) == "this query needs a target");
}

struct Sniper : FileCreature<Sniper, Keys<Threat>, Actions<GoToBest<Threat>>> {};

TEST_CASE("a file has queries, and a trace lists each candidate's score or what ruled it out") {
  std::string file = R"(
    [species.sniper]
    senses = { interests = "enemy", sight = 50, fov_degrees = 360 }
    keys.Threat.nearest = "enemy"
    stats.reach = 4
    [[species.sniper.choices]]
    action = "GoToBest<Threat>"
    tuning.query = { generator = "arc", around = "target", radius = "reach * 2", count = 3, degrees = 270, tests = [
      { measure = "line", from = "target", min = 1 },
      { measure = "distance", max = 20, weight = 1 },
    ] })";
  Bestiary<Sniper> bestiary({{theirs, "enemy"}});
  REQUIRE(load_creature_file(bestiary, file, "sniper.toml").error().message == "");
  sim::World world;
  world.set_map(GridMap(40, 40));
  world.map()->set_blocked(14, 20, true);
  world.add({theirs, {20.5F, 20.5F}});
  const EntityId id = world.add({ours, {2.5F, 20.5F}});
  AISystem<sim::World, Sniper> ai;
  ai.spawn(world, id, *bestiary.create("sniper"))
      ->remember<Threat>(Sighting{.position = {20.5F, 20.5F}});
  Tracer tracer;
  std::string text;
  for (int tick = 0; tick < 20 && text.find("  place ") == std::string::npos; ++tick) {
    ai.tick(world, tracer);
    text = tracer.explain(id);
  }
  CAPTURE(text);
  CHECK(text.find("  place   (20.5, 28.5): chosen, with 0.015\n"
                  "  place   (12.5, 20.5): ruled out by test 1, line\n"
                  "  place   (20.5, 12.5): scores at most 0.015\n") != std::string::npos);
  CHECK(tracer.text().find("test 1, line") != std::string::npos);

  CHECK(load_creature_file(bestiary, std::string(file).replace(file.find("\"arc"), 4, "\"ark"),
                           "s.toml")
            .error()
            .message == "s.toml:8: unknown word 'ark'; did you mean 'arc'?");
  CHECK(load_creature_file(bestiary, file.replace(file.find("count = 3"), 9, "count = 0"), "s.toml")
            .error()
            .message == "s.toml:8: a query's 'count' is from 1 to 128");
}

}  // namespace query_test
}  // namespace
