#include <cstddef>
#include <string>
#include "navigation/reload.hpp"
#include "save/checks.hpp"
#include "save/forge.hpp"

namespace {
namespace damage_test {

using namespace cast;

#ifndef WITS_DAMAGE_TRIES
#define WITS_DAMAGE_TRIES 150
#endif

TEST_CASE(
    "a save that is damaged under a right checksum is refused, or else ticks and saves again") {
  Scene original;
  stir(original);
  const std::string sound = original.save();
  const std::string scrawls[] = {{'\0'},     "\1",      "\2", "\x7F", "\xFF\xFF\xFF\x7F",
                                 "\x80\xFF", "\x7F\x7F"};
  Random random(1);
  int accepted = 0;
  for (int i = 0; i < WITS_DAMAGE_TRIES; ++i) {
    std::string bytes = sound;
    const std::size_t at = 12 + random.below(static_cast<std::uint32_t>(sound.size() - 32));
    const std::string& scrawl = scrawls[random.below(7)];
    CAPTURE(at);
    bytes.replace(at, scrawl.size(), scrawl);
    Scene scene;
    if (!scene.load(test::resealed(bytes))) continue;
    ++accepted;
    scene.tick(3);
    REQUIRE(test::cause(scene.load(scene.save())) == "");
  }
  CHECK(accepted > WITS_DAMAGE_TRIES / 10);
  CHECK(accepted < WITS_DAMAGE_TRIES * 9 / 10);
}

/// Scrawls on saves of `object`, and hands those that still load to `use`.
template <class T>
void use_damaged(const T& object, Random& random, auto&& use) {
  const std::string sound = save(object);
  const std::string scrawls[] = {{'\0'}, "\1", "\2", "\x7F", "\xFF\xFF\xFF\x7F", "\xFE\xFF"};
  for (int i = 0; i < WITS_DAMAGE_TRIES / 30; ++i) {
    std::string bytes = sound;
    const std::string& scrawl = scrawls[random.below(6)];
    bytes.replace(12 + random.below(static_cast<std::uint32_t>(sound.size() - 32)), scrawl.size(),
                  scrawl);
    T loaded = object;
    if (load(test::resealed(bytes), loaded)) use(loaded);
  }
}

TEST_CASE("a search or a shared field that is damaged at any stage is refused, or else ends") {
  GridMap map(40, 20);
  for (int y = 0; y < 20; ++y) {
    map.set_blocked(10, y, y > 3);
    map.set_blocked(30, y, y != 9);
  }
  map.set_weight(20, 8, 4);
  Random random(2);
  GridSearch search;
  detail::SharedGoal goal(std::pmr::get_default_resource());
  search.begin({.from = {3, 17}, .to = {36, 17}, .radius = 0.9F});
  goal.set({3, 3}, 1);
  Point path[8];
  int used = 0;
  while (search.resume(map, 12, path).status == PathStatus::searching) {
    std::uint64_t work = 10;
    goal.find_way(map, {14, 3}, work);
    use_damaged(search, random, [&](GridSearch& loaded) {
      if (!test::field_of<bool>(loaded, "begun")) return;
      int slices = 0;
      while (loaded.resume(map, 1000, path).status == PathStatus::searching)
        REQUIRE(++slices < 100);
      ++used;
    });
    use_damaged(goal, random, [&](detail::SharedGoal& loaded) {
      work = 1000;
      REQUIRE(length(loaded.find_way(map, {14, 3}, work)) < 1.01F);
    });
  }
  CHECK(used > 5);
}

TEST_CASE("a navigator that waits for a search which has not begun is refused") {
  GridMap map(40, 40);
  for (int x = 0; x < 39; ++x) map.set_blocked(x, 20, true);
  Navigator<GridMap> navigator({.work_per_update = 1});
  navigator.move_to(EntityId(1), {.to = {1, 38}});
  navigator.steer(map, EntityId(1), {1, 1}, 0.1F);
  navigator.update(map);
  Navigator<GridMap> loaded;
  REQUIRE(test::cause(load(save(navigator), loaded)) == "");
  detail::for_each_field(navigator,
                         []<class T>(std::string_view /*name*/, [[maybe_unused]] T& member) {
                           if constexpr (std::is_same_v<T, GridSearch>) member = GridSearch();
                         });
  test::check_refused(load(save(navigator), loaded), "has not begun");
}

}  // namespace damage_test
}  // namespace
