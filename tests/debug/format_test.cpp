#include <fmt/ranges.h>
#include <vector>
#include <wits/debug/format.hpp>
#include <wits/learn/evolution.hpp>
#include <wits/navigation/avoidance.hpp>
#include <wits/navigation/navigator.hpp>
#include <wits/save/compare.hpp>
#include <wits/save/moment.hpp>
#include <wits/save/transfer.hpp>
#include <wits/sim/moving_ai.hpp>
#include "debug/meadow.hpp"

namespace {
namespace format_test {

using namespace meadow;

std::string text(const auto& value) { return fmt::format("{}", value); }

enum class Mood : std::uint8_t { calm, cross };

struct Temper {
  Mood mood = Mood::cross;
  std::vector<Vec2> haunts{{1, 2}};
  std::optional<Name> grudge{};
  WITS_FIELDS(mood, haunts, grudge)
};

TEST_CASE("small values are written as people say them") {
  CHECK(text(Vec2{1, 0.1F}) == "(1, 0.1)");
  CHECK(text(Point{1, 2, -3}) == "(1, 2, -3)");
  CHECK(text(EntityId(~std::uint64_t{1})) == "18446744073709551614");
  CHECK(text(EntityId()) == "nobody");
  CHECK(text(EntityId(detail::slot_ids | 3U)) == "slot 3");
  CHECK(text(EntityId(detail::point_ids | 3U)) == "a place");
  CHECK(text(Moment(12)) == "12");
  CHECK(text(NodeId{3, 1}) == "node 3.1");
  CHECK(text(kind(0) | kind(31)) == "kind 0|31");
  CHECK(text(Name("a\tb")) == "a\\x09b");
  CHECK(text(Result<int>(4)) == "4");
  CHECK(text(Result<>(Error{"no map"})) == "no map");
  CHECK(text(Sightings()) == "[]");
  CHECK(fmt::format("{:>9}|", Status::done) == "     done|");
}

TEST_CASE("an enumerator is written by name, and any other value by number") {
  CHECK(text(ExitReason::preempted) == "preempted");
  CHECK(text(MoveStatus::no_path) == "no_path");
  CHECK(text(Priority::forced) == "forced");
  CHECK(text(Priority{175}) == "175");
  CHECK(text(Ticket{3}) == "3");
  CHECK(text(OrderId{1000}) == "1000");
  static_assert(!detail::Formatted<Mood>, "a game formats its own enums");
}

TEST_CASE("a struct is written with its members' names, and so is a game's own") {
  CHECK(text(MoveTo<Vec2>{{1, 2}, 3}) ==
        "MoveTo{destination=(1, 2), speed=3, arrive=true, pathfind=false, ticket=0}");
  CHECK(
      has(text(Order{.action = GotoFood{}}), "Order{action=GotoFood, target=none, priority=order"));
  CHECK(text(Arrival{.orders = {{OrderId{4}, OrderId{9}}}}) ==
        "Arrival{node=no node, bodies=[], orders=[(4, 9)]}");
  CHECK(text(Temper{}) == "Temper{mood=cross, haunts=[(1, 2)], grudge=none}");
  CHECK(text(std::vector{Status::done, Status::failed}) == "[done, failed]");
}

template <class... T>
void check_named() {
  const auto one = [](const auto& value, std::string_view name) {
    CHECK(text(value).starts_with(name.substr(0, name.find('<'))));
  };
  (one(T{}, name_of<T>), ...);
}

TEST_CASE("the rest of the library's values have formatters") {
  check_named<Aim<Vec3>, Difference, Generation, AvoidanceConfig, Candidate, ClearAim, Clock,
              Command, Config, Destination, Eat, Fire<Vec3>, Formation, Instinct, Member, Move,
              MovingAiQuery, NavigatorConfig, NodeConfig, Noise, PathRequest, PathResult, Report,
              Rule, Senses, SentOrder, Sighting, Space, State, Station, Steering, Stop, TraceConfig,
              Transition, Walker, WallSegment>();
}

}  // namespace format_test
}  // namespace
