#include <doctest/doctest.h>
#include <deque>
#include <string>
#include <wits/agent/solo.hpp>
#include <wits/system/ai_system.hpp>
#include "scenes.hpp"
#include "support/counting_memory.hpp"

namespace scenes {
wits::detail::Scan other_files_scan();
}

namespace {
namespace brute_force_test {

using namespace scenes;

bool can_run_other_file() {
#ifdef WITS_TEST_AVX2
  return __builtin_cpu_supports("avx2") != 0;
#else
  return true;
#endif
}

constexpr Config every_tick{.think_seconds = 0};

template <class W>
struct Way {
  W world;
  AISystem<W, Eye, Watcher> ai;

  explicit Way(detail::Scan scan = &detail::scan<detail::NativeLanes>)
      : ai(every_tick, std::pmr::get_default_resource(), scan) {}

  void show(const test::BaseWorld& scene) { static_cast<test::BaseWorld&>(world) = scene; }
  View& view(EntityId id) {
    Eye* const eye = ai.template get<Eye>(id);
    return eye != nullptr ? eye->view : ai.template get<Watcher>(id)->view;
  }
};

/// One scene, perceived in every way that the library has.
struct Trial {
  Recipe recipe;
  Random random;
  Tracked scene;
  std::vector<std::pair<EntityId, Eye>> eyes;
  std::deque<Way<Tracked>> scans;
  Way<Queried> queried;
  Way<Plain> plain;
  std::size_t checked = 0;
  std::size_t sightings = 0;

  Trial(const Recipe& from, std::uint64_t seed, unsigned lookers) : recipe(from), random(seed) {
    scans.emplace_back();
    scans.emplace_back(&detail::scan<detail::ScalarLanes>);
    scans.emplace_back(detail::scan_for<Tracked, detail::NativeLanes, detail::WideLanes>());
    if (can_run_other_file()) scans.emplace_back(other_files_scan());
    for (unsigned i = 0; i < recipe.bodies; ++i) scene.add(body(recipe, random));
    for (unsigned i = 0; i < recipe.walls; ++i) {
      const Vec3 end = place({.side = recipe.side}, random);
      scene.walls.emplace_back(ground(end), ground(end + random.direction() * recipe.side / 3));
    }
    for (unsigned i = 0; i < lookers; ++i) eyes.emplace_back(scene.living[i], eye(recipe, random));
    each_way([&](auto& way) {
      way.show(scene);
      for (const auto& [id, its_eye] : eyes) {
        if (its_eye.veto_every != 0 || id.value() % 4 == 0)
          way.ai.spawn(way.world, id, its_eye);
        else
          way.ai.spawn(way.world, id, Watcher(its_eye));
      }
    });
  }

  void each_way(auto&& visit) {
    for (Way<Tracked>& way : scans) visit(way);
    visit(queried);
    visit(plain);
  }

  /// Replaces, removes and adds bodies at random. Lookers are not removed.
  void stir(unsigned count) {
    for (unsigned i = 0; i < count; ++i) {
      EntityId id = scene.living[random.below(static_cast<std::uint32_t>(scene.living.size()))];
      const std::uint32_t what = random.below(6);
      if (what == 0 && id.value() >= eyes.size())
        scene.remove(id);
      else if (what == 1)
        id = scene.add(body(recipe, random));
      else
        scene[id] = body(recipe, random);
      for (Way<Tracked>& way : scans) way.world.changed.push_back(id);
    }
  }

  /// Moves every body a little, each always the same way.
  void drift(float metres) {
    for (const EntityId id : scene.living) {
      scene[id].position += scene[id].velocity * metres;
      for (Way<Tracked>& way : scans) way.world.changed.push_back(id);
    }
  }

  /// Runs a tick, and returns the first disagreement.
  std::string look() {
    const Tick now = queried.ai.clock().now;
    each_way([&](auto& way) { way.show(scene); });
    std::vector<EntityId>& order = queried.world.living;
    for (std::uint32_t i = 1; i < order.size(); ++i)
      std::swap(order[i], order[random.below(i + 1)]);
    for (const auto& looker : eyes) each_way([&](auto& way) { way.view(looker.first).clear(); });
    each_way([](auto& way) { way.ai.tick(way.world); });
    for (const auto& [id, its_eye] : eyes) {
      if (const char* way = wrong_way(id, its_eye, now))
        return way + (" for body " + std::to_string(id.value())) + " at tick " +
               std::to_string(now);
    }
    return {};
  }

  const char* wrong_way(EntityId id, const Eye& its_eye, Tick now) {
    const View& view = queried.view(id);
    for (Way<Tracked>& way : scans) {
      if (!same(view, way.view(id))) return &way == &scans[0] ? "the index" : "another scan";
    }
    if (!recipe.loudness && !same(view, plain.view(id))) return "the plain index";
    if (!in_play(scene[id].position)) return view.empty() ? nullptr : "a think out of the world";
    Solo solo(scene, id, its_eye, {.now = now});
    solo.think(scene);
    if (!same(view, solo->view)) return "Solo";
    const std::optional<View> truth = brute_force(scene, id, its_eye, now);
    checked += truth ? 1U : 0U;
    for (const auto& list : view) sightings += list.size();
    return !truth || same(view, *truth) ? nullptr : "the brute force";
  }
};

void agree(const Recipe& recipe, unsigned lookers = 100) {
  for (std::uint64_t seed = 1; seed <= 2; ++seed) {
    CAPTURE(seed);
    Trial trial(recipe, seed, lookers);
    for (int tick = 0; tick < 2; ++tick) {
      CHECK(trial.look() == "");
      trial.stir(recipe.bodies);
    }
    CHECK(trial.checked > lookers * 3 / 2);
    CHECK(trial.sightings > lookers / 2);
  }
}

TEST_CASE("every way of perceiving agrees with brute force") {
  SUBCASE("in the open") { agree({}); }
  SUBCASE("among few bodies") { agree({.bodies = 9, .side = 8}, 9); }
  SUBCASE("among sparse bodies") { agree({.bodies = 300, .side = 400}); }
  SUBCASE("with ties, and on cell edges") { agree({.lattice = 2.5F, .quotas = true}); }
  SUBCASE("with many on one point") { agree({.side = 12, .lattice = 5, .quotas = true}); }
  SUBCASE("a hair apart") { agree({.side = 1e-3F}); }
  SUBCASE("with several kinds or none") { agree({.mixed_kinds = true, .quotas = true}); }
  SUBCASE("with vetoes") { agree({.mixed_kinds = true, .vetoes = true}); }
  SUBCASE("among walls") { agree({.walls = 12, .quotas = true}); }
  SUBCASE("with loud and silent bodies") { agree({.side = 70, .walls = 5, .loudness = true}); }
  SUBCASE("at many heights") { agree({.side = 30, .height = 20}); }
  SUBCASE("in clusters very far apart") { agree({.side = 15, .scatter = 3e6F}); }
  SUBCASE("at the edge of the world") { agree({.side = 30, .scatter = 9.9e7F}); }
  SUBCASE("beside bodies at NaN and infinity") { agree({.broken = true}); }
  SUBCASE("in a crowd") { agree({.bodies = 1200, .side = 25}, 60); }
  SUBCASE("in a crowd that is mostly hidden or vetoed") {
    agree({.bodies = 600, .side = 12, .walls = 15, .quotas = true, .vetoes = true}, 16);
  }
  SUBCASE("in heaps, in a wide world") {
    agree({.bodies = 2400, .side = 1, .scatter = 300, .walls = 1, .quotas = true}, 24);
  }
  SUBCASE("in heaps on single points") {
    agree({.bodies = 1600,
           .side = 4,
           .lattice = 2,
           .mixed_kinds = true,
           .quotas = true,
           .vetoes = true,
           .loudness = true},
          24);
  }
  SUBCASE("with all of that at once") {
    agree({250, 30, 1, 4, 0, 6, true, true, true, true, true});
  }
}

TEST_CASE("bodies that have drifted from their cells are perceived where they are") {
  for (const Recipe& recipe :
       {Recipe{.side = 90, .walls = 8, .quotas = true},
        Recipe{.side = 30, .scatter = 4000, .mixed_kinds = true, .quotas = true},
        Recipe{.bodies = 500, .side = 22, .height = 2, .broken = true}}) {
    Trial trial(recipe, 3, 40);
    for (int tick = 0; tick < 16; ++tick) {
      REQUIRE(trial.look() == "");
      trial.drift(recipe.bodies == 500 ? 0.04F : 0.2F);
      // None of these changes the number of bodies.
      test::Body& one = trial.scene[trial.scene.living[static_cast<std::size_t>(tick)]];
      if (tick == 8) one.kinds = one.kinds == kind(0) ? kind(1) : kind(0);
      if (tick == 11) one.position += Vec3{20, 0};
      if (tick == 13) std::swap(trial.scene.living[50], trial.scene.living[60]);
    }
    CHECK(trial.sightings > 400);
  }
}

TEST_CASE("bodies that rest are not read again, and are perceived as if they were") {
  Trial trial({.bodies = 1500,
               .side = 150,
               .mixed_kinds = true,
               .quotas = true,
               .loudness = true,
               .broken = true},
              7, 30);
  // Quiet spells, a stampede, and a calm long enough for those that stirred to be put to rest.
  std::vector<unsigned> changes{0, 0, 1, 40, 100, 0, 1500, 20, 20, 340, 340, 340, 340, 5};
  changes.resize(70, 0);
  const std::size_t& reads = trial.scans[0].world.reads;
  std::vector<std::size_t> reads_by_tick;
  for (std::size_t tick = 0; tick < changes.size(); ++tick) {
    trial.stir(changes[tick]);
    const std::size_t before = reads;
    if (tick < 15 || tick % 18 == 15)
      REQUIRE(trial.look() == "");
    else
      trial.each_way([](auto& way) { way.ai.tick(way.world); });
    reads_by_tick.push_back(reads - before);
  }
  CHECK(reads_by_tick[2] < 750);
  CHECK(reads_by_tick[6] > 1500);
  CHECK(reads_by_tick.back() < 750);
}

TEST_CASE("the index's memory follows the number of bodies, not the world's extent") {
  const auto bytes_for = [](float side) {
    test::CountingMemory memory;
    Plain world;
    Random random(1);
    AISystem<Plain, Eye> ai({}, &memory);
    for (int i = 0; i < 500; ++i) ai.spawn(world, world.add(body({.side = side}, random)), Eye{});
    ai.tick(world);
    return memory.bytes_in_use;
  };
  CHECK(bytes_for(1e8F) <= bytes_for(100) * 5 / 4);
}

#ifdef WITS_DETAIL_AVX2_IF_FOUND
TEST_CASE("an optimised build takes the AVX2 scan only on a processor that has it") {
  const detail::Scan chosen = detail::scan_for<Plain, detail::NativeLanes, detail::WideLanes>();
  CHECK((chosen == &detail::scan<detail::WideLanes>) == (__builtin_cpu_supports("avx2") != 0));
}
#endif

#if defined(WITS_TEST_AVX2) && !defined(__AVX2__) && !defined(WITS_NO_SIMD)
TEST_CASE("a file built for AVX2 has a scan of its own") {
  if (can_run_other_file()) CHECK((other_files_scan() != &detail::scan<detail::NativeLanes>));
}
#endif

}  // namespace brute_force_test
}  // namespace
