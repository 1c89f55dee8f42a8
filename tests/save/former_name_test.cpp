// Saves from version 1.0, which called some templates by a name that depended on the compiler.
#include "save/checks.hpp"
#include "save/hive.hpp"

namespace {
namespace former_name_test {

using namespace hive;

TEST_CASE("a save from 1.0 finds a species, key, action and commander by their former names") {
#ifdef __clang__
  const std::string bytes = test::read(WITS_SOURCE_DIR "/tests/save/hive_clang.wits");
#else
  const std::string bytes = test::read(WITS_SOURCE_DIR "/tests/save/hive_gcc.wits");
#endif
  REQUIRE(bytes.find(name_of<Bee>) == std::string::npos);
  Hive old;
  REQUIRE(test::cause(load(bytes, old.ai, old.world)) == "");

  const auto running = [&] {
    old.run();
    std::string all;
    old.ai.for_each_creature([&](EntityId /*body*/, const Bee& bee) { all += bee.running_name(); });
    return all;
  };
  CHECK(running() == "Hum<long,char*>");
  old.ai.for_each_creature([](EntityId /*body*/, Bee& bee) {
    REQUIRE(bee.recall<Pollen>() != nullptr);
    CHECK(*bee.recall<Pollen>() == 7);
    bee.forget<Pollen>();
  });
  CHECK(running() == "");
  old.ai.for_each_creature([](EntityId /*body*/, Bee& bee) { bee.remember<Pollen>(1); });
  CHECK(running() == "Hum<long,char*>");
}

}  // namespace former_name_test
}  // namespace
