// The ids of points and slots under a shift of the origin, a remap and a move to another system.
#include <string>
#include <vector>
#include <wits/save/origin.hpp>
#include <wits/save/transfer.hpp>
#include "places/range.hpp"

namespace {
namespace moving_test {

using namespace range;
using places::SlotState;

/// Of the reservations of one creature.
std::vector<EntityId> targets(const Range& range, EntityId holder) {
  std::vector<EntityId> all;
  detail::core_of(range.ai).state.ledger.claims.for_each_of(
      holder, [&](const detail::Claim& one) { all.push_back(one.target); });
  return all;
}

TEST_CASE("a reserved point is still the one that its holder stands at after a move") {
  for (const Vec3 offset : {Vec3{-1000, 64, 0}, Vec3{0.45F, -7.55F, 2}, Vec3{3.55F, 0.55F, -1}}) {
    Range range;
    range.wall(20, 17, 1, 6);
    const EntityId id = range.hand({15, 27}, Job::cover, range.enemy({32, 20}));
    range.run(8);
    const detail::Note post = *detail::core_of(range.ai).state.ledger.notes.find(
        0, [](const detail::Note& note) { return note.topic == Name("post"); });
    REQUIRE(targets(range, id) == std::vector{places::id_of(post.place)});

    shift_origin(range.ai, offset);
    CHECK(targets(range, id) == std::vector{places::id_of(post.place + offset)});
    REQUIRE(put_in(*take_out(range.ai, id), range.ai, range.ground, {}, -offset));
    CHECK(targets(range, id) == std::vector{places::id_of(post.place + offset - offset)});
  }
}

TEST_CASE("points that a shift brings into one square keep ids of their own") {
  detail::saving::MovedPoints moved({0.5F, 0, 0});
  for (const float x : {0.75F, 1.25F}) moved.locate(places::id_of({x, 0}), {x, 0});
  CHECK(moved(places::id_of({0.75F, 0})) == places::id_of({1.25F, 0}));
  CHECK(moved(places::id_of({1.25F, 0})) == places::id_of({2.25F, 0}));
  CHECK(moved(places::id_of({-9, 4})) == places::id_of({-8, 4}));
}

TEST_CASE("a remap is asked only about the engine's ids") {
  Range range;
  for (int i = 0; i < 5; ++i) range.ground.remove(range.ground.add({}));
  range.wall(20, 17, 1, 6);
  const EntityId foe = range.enemy({32, 20});
  const EntityId bed = range.ai.add_slot({.place = {5, 5}, .tags = {"sleep"}});
  const EntityId sleeper = range.hand({5, 15}, Job::sleep);
  const EntityId soldier = range.hand({15, 27}, Job::cover, foe);
  const auto remap = [&](EntityId id) {
    CHECK((id == foe || id == sleeper || id == soldier));
    return id;
  };
  for (int i = 0; i < 12; ++i) {
    range.tick();
    REQUIRE(load(save(range.ai), range.ai, {.remap = remap}));
  }
  CHECK(range.ai.holds_claim(sleeper, bed));
  CHECK(targets(range, soldier).size() == 1);
}

TEST_CASE("a creature that changes system keeps its slot if the same one is there") {
  Range west;
  west.ai.add_slot({.place = {20, 10}, .tags = {"sleep"}});
  const EntityId id = west.hand({15, 10}, Job::sleep);
  west.run(1);
  const std::string parcel = *take_out(west.ai, id);

  Range east;
  east.ground = west.ground;
  const EntityId stool = east.ai.add_slot({.place = {10, 10}, .tags = {"sit"}});
  SUBCASE("it is") {
    const EntityId bed = east.ai.add_slot({.place = {10, 10}, .tags = {"sleep"}});
    REQUIRE(put_in(parcel, east.ai, east.ground, {}, {-10, 0}));
    CHECK(targets(east, id) == std::vector{bed});
    east.run(8);
    CHECK(east.ai.slot_state(bed) == SlotState::occupied);
    CHECK(!east[id].last_exit<UseObject>());
  }
  SUBCASE("it is not") {
    REQUIRE(put_in(parcel, east.ai, east.ground, {}, {-10, 0}));
    CHECK(targets(east, id).empty());
    east.run(1);
    CHECK(east[id].last_exit<UseObject>() == ExitReason::failed);
  }
  CHECK(east.ai.slot_state(stool) == SlotState::free);
}

}  // namespace moving_test
}  // namespace
