#include <doctest/doctest.h>
#include <string>
#include <wits/blackboard/blackboard.hpp>

namespace {
namespace blackboard_test {

using namespace wits;

struct Hunger : Key<float> {};
struct Thirst : Key<float> {};
struct Glimpse : Key<Sighting> {};
struct Scent : Key<Point> {
  static constexpr float memory_seconds = 1;
  static constexpr auto stable_name = "Smell";
};
using Board = Blackboard<Hunger, Thirst, Glimpse, Scent, Predator>;

TEST_CASE("a key is unset until it is set, and apart from others of its type") {
  Board board;
  CHECK(board.get<Hunger>() == nullptr);
  CHECK(board.get<Predator>() == nullptr);
  board.set<Hunger>(0, 7);
  REQUIRE(board.get<Hunger>() != nullptr);
  CHECK(board.time<Hunger>() == 7);
  CHECK(board.get<Thirst>() == nullptr);
  board.clear<Hunger>();
  CHECK(board.get<Hunger>() == nullptr);
}

TEST_CASE("a value lasts its key's time: by default no time for a sighting, and else for ever") {
  Board board;
  board.set<Hunger>(1, 10);
  board.set<Glimpse>({.time = 10}, 10);
  board.set<Scent>({1, 2}, 10);
  const auto set_at = [&](Tick now) {
    board.expire({now, 0.25F});
    std::string names;
    Board::for_each_key([&]<class K>(K /*key*/) {
      if (board.get<K>() != nullptr) names += name_of<K>;
    });
    return names;
  };
  CHECK(set_at(10) == "HungerGlimpseSmell");
  CHECK(set_at(11) == "HungerSmell");
  CHECK(set_at(14) == "HungerSmell");
  CHECK(set_at(15) == "Hunger");
  CHECK(set_at(4'000'000'000) == "Hunger");
}

TEST_CASE("an old sighting is no fresher for being set again") {
  Board board;
  board.set<Predator>({.time = 0}, 3);
  CHECK(board.time<Predator>() == 0);
  board.expire({5, 1});
  CHECK(board.get<Predator>() == nullptr);
}

}  // namespace blackboard_test
}  // namespace
