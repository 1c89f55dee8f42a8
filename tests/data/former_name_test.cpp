// Files from version 1.0, which called some templates by a name that depended on the compiler.
#include <cstdint>
#include "zoo.hpp"

namespace {
namespace former_name_test {

using namespace zoo;
using detail::former_name;

template <class, class>
struct Tally : Key<float> {};
template <class, class>
struct Hum {
  static Status execute(Context& /*self*/) { return Status::running; }
};

// g++ spelt the first argument in a way of its own, and clang the second.
using Count = Tally<std::int64_t, const char*>;
using Drone = Hum<std::int64_t, const char*>;
static_assert(former_name<Count> != name_of<Count> && former_name<Drone> != name_of<Drone>);

struct Bee : FileCreature<Bee, Keys<Count>, Actions<Drone>> {};

TEST_CASE("a creature file may call an action by its present name or by its former one") {
  for (const std::string_view name : {name_of<Drone>, former_name<Drone>}) {
    Bestiary<Bee> bestiary{{{test::sheep, "bee"}}};
    const std::string text = fmt::format("[species.bee]\nchoices = [{{ action = '{}' }}]", name);
    REQUIRE(load_creature_file(bestiary, text, "bee.toml").error().message == "");
    test::World world;
    AISystem<test::World, Bee> system{{}};
    const Bee* const bee = system.spawn(world, world.add({}), *bestiary.create("bee"));
    system.tick(world);
    CHECK(std::string(bee->running_name()) == "Hum<long,char*>");
  }
}

TEST_CASE("a stored instinct finds its key by the former name") {
  using Code = detail::KeyCode<Count>;
  Blackboard<Count> board;
  const KeyId stored{detail::hash_text(former_name<Count>)};
  CHECK(Code::find(&board, stored).verdict == Verdict::key_unset);
  board.set<Count>(1, 0);
  CHECK(Code::find(&board, stored).verdict == Verdict::eligible);
  CHECK(Code::find(&board, KeyId{detail::hash_text("Tally")}).verdict == Verdict::unknown);
}

}  // namespace former_name_test
}  // namespace
