#include <doctest/doctest.h>
#include <string>
#include <wits/agent/solo.hpp>
#include <wits/system/ai_system.hpp>
#include "scenes.hpp"
#include "support/misuse.hpp"

namespace {
namespace senses_test {

using namespace scenes;
using test::sheep;
using test::wolf;
using Ids = std::vector<std::uint64_t>;

/// Body 0 stands at the origin and looks along x.
struct Field : Tracked {
  Field() { add({sheep}); }

  /// Of sheep, then of wolves.
  Ids noticed(const Senses& senses, const Config& config = {}) {
    Eye looker;
    looker.senses = senses;
    AISystem<Tracked, Eye> ai(config);
    const Eye* const spawned = ai.spawn(*this, living[0], looker);
    ai.tick(*this);
    Ids ids;
    for (const auto& list : spawned->view) {
      for (const Sighting& sighting : list) ids.push_back(sighting.id.value());
    }
    return ids;
  }
};

TEST_CASE("a 90 degree cone sees what is 44 degrees off, and not 46, close or distant") {
  for (const float metres : {0.5F, 50.0F}) {
    for (const float facing : {0.0F, 77.0F, 200.0F}) {
      Field field;
      field.all[0].facing = rotated(Vec3{1, 0, 0}, facing);
      for (const float off : {44.0F, 46.0F, -46.0F, -44.0F, 180.0F, 136.0F})
        field.add({wolf, rotated(Vec3{metres, 0, 0}, facing + off)});
      Ids seen = field.noticed({wolf, 60, 90, 0, {{wolf, 6}}});
      std::sort(seen.begin(), seen.end());
      CHECK(seen == Ids{1, 4});
      field.remove(EntityId(1));
      CHECK(field.noticed({wolf, 60, 90}) == Ids{4});
      field.remove(EntityId(4));
      CHECK(field.noticed({wolf, 60, 90}).empty());
    }
  }
}

TEST_CASE("sight reaches exactly its range") {
  Field field;
  const EntityId id = field.add({wolf, {6, 8}});
  CHECK(field.noticed({.interests = wolf, .sight = 10}) == Ids{1});
  field[id].position.x = 6.00001F;
  CHECK(field.noticed({.interests = wolf, .sight = 10}).empty());
}

TEST_CASE("twenty flockmates close by do not hide a wolf at nine metres") {
  Field field;
  const EntityId hunter = field.add({wolf, {9, 0}});
  for (int i = 0; i < 20; ++i)
    field.add({sheep, rotated(Vec3{1, 0, 0}, static_cast<float>(i) * 18)});
  CHECK(field.noticed({.interests = sheep | wolf}).back() == hunter.value());
  const Ids seen = field.noticed({.interests = sheep | wolf, .quotas = {{sheep, 8}}});
  CHECK(seen.size() == 9);
  CHECK(seen.back() == hunter.value());
}

TEST_CASE("a creature perceives a body on its own spot, but never itself") {
  Field field;
  CHECK(field.noticed({.interests = sheep, .hearing = 5}).empty());
  field.add({sheep});
  CHECK(field.noticed({.interests = sheep, .fov_degrees = 10}) == Ids{1});
}

TEST_CASE("hearing goes round the back and through walls, as far as loudness carries it") {
  Field field;
  const EntityId id = field.add({wolf, {-5, 0}});
  field.walls.push_back({{-1, -9}, {-1, 9}});
  const Senses senses{.interests = wolf, .sight = 1, .fov_degrees = 90, .hearing = 3};
  CHECK(field.noticed(senses).empty());
  field[id].loudness = 2;
  CHECK(field.noticed(senses) == Ids{1});
  CHECK(field.noticed(senses, {.max_loudness = 1.5F}).empty());
  field[id].loudness = std::numeric_limits<float>::quiet_NaN();
  CHECK(field.noticed(senses).empty());
}

TEST_CASE("rays are cast last, nearest first, and only until enough are found") {
  Field field;
  std::vector<float> rays;
  field.on_ray = [&](Vec3 to) { rays.push_back(to.x); };
  field.walls.push_back({{1, 0.1F}, {1, 9}});
  for (const Vec3 at : {Vec3{8, 0}, {5, 1}, {7, 0}, {3, 1}, {6, 0}, {9, 0}, {-2, 0}, {11, 0}})
    field.add({wolf, at});
  field.add({test::grass, {2, 0}});

  CHECK(field.noticed({wolf, 10, 90}) == Ids{5});
  CHECK(std::exchange(rays, {}) == std::vector<float>{3, 5, 6});
  CHECK(field.noticed({wolf, 10, 90, 0, {{wolf, 2}}}) == Ids{5, 3});
  CHECK(std::exchange(rays, {}) == std::vector<float>{3, 5, 6, 7});
  CHECK(field.noticed({wolf, 10, 90, 2.5F}) == Ids{7});
  CHECK(rays.empty());

  Eye choosy;
  choosy.senses = {wolf, 10, 90};
  choosy.veto_every = 2;
  Tracked& alone = field;
  Solo(alone, EntityId(0), choosy).think(alone);
  CHECK(rays == std::vector<float>{6});
}

TEST_CASE("all 32 kinds can be watched at once") {
  Field field;
  for (int i = 0; i < 32; ++i) field.add({kind(i), {static_cast<float>(i + 1) / 4, 0}});
  CHECK(field.noticed({.interests = any_kind}) == Ids{1, 2, 3, 18, 32});
}

TEST_CASE("quotas that add up to more than 64 are misuse") {
  Field field;
  for (int i = 0; i < 70; ++i) field.add({sheep | wolf, {1, static_cast<float>(i) / 10}});
  CHECK(field.noticed({.interests = sheep | wolf, .quotas = {{sheep | wolf, 32}}}).size() == 64);
  CHECK(test::misuse_of([&] {
          field.noticed({.interests = sheep | wolf, .quotas = {{sheep | wolf, 33}}});
        }).find("quotas") != std::string::npos);
}

TEST_CASE("the nearest of several kinds is the nearest of all, and on a tie the lowest id") {
  const Sighting sightings[] = {{.id = EntityId(1), .distance = 5},
                                {.id = EntityId(3), .distance = 2},
                                {.id = EntityId(2), .distance = 2}};
  Percepts seen;
  for (unsigned k = 0; k < 3; ++k) detail::core_of(seen).add(k, &sightings[k]);
  CHECK(seen.nearest(kind(0) | kind(1)) == &sightings[1]);
  CHECK(seen.nearest(any_kind) == &sightings[2]);
  CHECK(seen.nearest(kind(0) | kind(3)) == &sightings[0]);
  CHECK(seen.nearest(kind(3) | kind(4)) == nullptr);
}

}  // namespace senses_test
}  // namespace
