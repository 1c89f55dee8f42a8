// Smart objects: who gets which slot, and what happens when one is taken away.
#include <set>
#include <string>
#include <vector>
#include <wits/actions/flee_predator.hpp>
#include <wits/save/origin.hpp>
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include "places/range.hpp"
#include "support/misuse.hpp"

namespace {
namespace objects_test {

using namespace range;
using places::SlotState;

struct Dormitory : Range {
  EntityId bed(Point at, float use_seconds = 0, Vec3 facing = {0, 1}) {
    const EntityId object = ground.add({.position = at, .radius = 0});
    return ai.add_slot({object, at, facing, {"sleep"}, use_seconds});
  }
  bool has_claims() const { return !detail::core_of(ai).state.ledger.claims.all().empty(); }
};

TEST_CASE("four villagers who choose among four beds on one tick all sleep") {
  Dormitory room;
  room.ai.set_config({.tick_seconds = 0.05F, .think_seconds = 0.05F});
  std::vector<EntityId> beds;
  for (const float y : {10.0F, 12.0F, 14.0F, 16.0F}) beds.push_back(room.bed({20, y}));
  for (const float x : {10.0F, 11.0F, 12.0F, 13.0F}) room.hand({x, 5}, Job::sleep);
  const EntityId late = room.hand({14, 2}, Job::nothing);
  room.run(15);
  std::set<std::uint64_t> used;
  for (const auto& use : room.ground.uses) used.insert(use.what.slot.value());
  CHECK(room.ground.uses.size() == 4);
  CHECK(used.size() == 4);
  for (const EntityId bed : beds) CHECK(room.ai.slot_state(bed) == SlotState::occupied);
  room[late].job = Job::sleep;
  room.run(1);
  CHECK(!room[late].running<UseObject>());
  CHECK(room.findings() == "");
}

TEST_CASE("a slot is claimed, walked to, faced, used and released") {
  Dormitory room;
  const EntityId bed = room.bed({20, 10});
  const EntityId id = room.hand({15, 10}, Job::sleep);
  CHECK(room.ai.slot_state(bed) == SlotState::free);
  room.run(1);
  CHECK(room.ai.slot_state(bed) == SlotState::claimed);
  room.run(5);
  CHECK(room.ai.slot_state(bed) == SlotState::occupied);
  CHECK(distance(room.at(id), {20, 10}) < 0.5F);
  CHECK(room.ground.facing(id).y > 0.95F);
  REQUIRE(room.ground.uses.size() == 1);
  CHECK(room.ground.uses[0].what.object == room.ai.find_slot(bed)->object);
  CHECK(room.ground.uses[0].what.tag == Name("sleep"));
  room.ai.answer(id, room.ground.uses[0].ticket, Reply::done);
  room.run(0.2F);
  CHECK(room[id].last_exit<UseObject>() == ExitReason::done);
  CHECK(room.ai.slot_state(bed) == SlotState::free);
  CHECK(room.ground.abandoned == 0);
}

TEST_CASE("a long use is no fault for the time that its slot states, and is one after that") {
  for (const places::Slot& bed : {places::Slot{.use_seconds = 100}, {.longest_seconds = 100}}) {
    Dormitory room;
    room.ai.add_slot({{}, {20, 10}, {}, {"sleep"}, bed.use_seconds, bed.longest_seconds});
    const EntityId id = room.hand({20, 10}, Job::sleep);
    room.run(99);
    CHECK(room[id].running<UseObject>());
    room.run(30);
    CHECK(room.findings() == "");
    room.run(3);
    CHECK(room.findings() ==
          (bed.use_seconds > 0
               ? ""
               : "Hand 0 has had no answer to its request Use in 30 s, and runs UseObject."));
  }
}

TEST_CASE("a long use that ends early does not excuse the next") {
  Dormitory room;
  const EntityId bed =
      room.ai.add_slot({.place = {20, 10}, .tags = {"sleep"}, .longest_seconds = 500});
  const EntityId id = room.hand({20, 10}, Job::sleep);
  room.run(2);
  room.ai.remove_slot(bed);
  room.run(1);
  room[id].job = Job::nothing;
  room.bed({20, 10});
  room.ai.order(*room.ai.add_node({}, id), {.action = UseObject{.tag = "sleep"}});
  room.run(33);
  CHECK(room.watchdog.count() == 1);
}

TEST_CASE("a slot with its own time asks nothing of the engine") {
  Dormitory room;
  room.bed({20, 10}, 2, {});
  const EntityId id = room.hand({20, 10}, Job::sleep);
  room.run(1.9F);
  CHECK(room[id].running<UseObject>());
  room.run(0.6F);
  CHECK(room[id].last_exit<UseObject>() == ExitReason::done);
  CHECK(room.ground.uses.empty());
}

TEST_CASE(
    "a bench that goes while claimed, walked to or occupied is one failure, and nothing stays "
    "reserved") {
  struct Exits : Observer {
    std::string text;
    void exited(const Context& /*self*/, std::string_view /*action*/, ExitReason reason) {
      text += fmt::format("{} ", reason);
    }
  };
  for (const std::string_view how : {"destroyed", "removed", "disabled", "seized"}) {
    for (const float seconds : {0.0F, 1.0F, 6.0F}) {
      INFO(how, " after ", seconds);
      Dormitory room;
      const EntityId bench = room.bed({20, 10});
      const EntityId id = room.hand({15, 10}, Job::sleep);
      while (room.ai.slot_state(bench) == SlotState::free) room.tick();
      room.run(seconds);
      if (how == "destroyed") room.ground.remove(room.ai.find_slot(bench)->object);
      if (how == "removed") CHECK(room.ai.remove_slot(bench));
      if (how == "disabled") CHECK(room.ai.enable_slot(bench, false));
      if (how == "seized") room.ai.seize(room.enemy({1, 1}), bench);
      Exits exits;
      for (int tick = 0; tick < 5; ++tick) room.ai.tick(room.ground, exits);
      CHECK(exits.text == "failed ");
      CHECK(!room.ai.holds_claim(id, bench));
      CHECK(room.has_claims() == (how == "seized"));
      CHECK(room.ai.slot_state(bench) ==
            (how == "seized" ? SlotState::occupied : SlotState::disabled));
      CHECK(room.ground.abandoned == (seconds > 5 ? 1 : 0));
    }
  }
}

TEST_CASE("a use that the engine has finished is done, even if it was the end of its object") {
  for (const std::string_view how : {"destroyed", "removed", "disabled"}) {
    INFO(how);
    Dormitory room;
    const EntityId tree = room.bed({20, 10});
    const EntityId id = room.hand({19, 10}, Job::sleep);
    room.run(3);
    REQUIRE(room.ground.uses.size() == 1);
    room.ai.answer(id, room.ground.uses[0].ticket, Reply::done);
    if (how == "destroyed") room.ground.remove(room.ai.find_slot(tree)->object);
    if (how == "removed") room.ai.remove_slot(tree);
    if (how == "disabled") room.ai.enable_slot(tree, false);
    room.run(0.3F);
    CHECK(room[id].last_exit<UseObject>() == ExitReason::done);
    CHECK(!room.has_claims());
  }
}

TEST_CASE("one that has its slot does not search again while it walks there and uses it") {
  struct Searches : Observer {
    int places = 0;
    void considered(const Context& /*self*/, const Candidate& one) {
      places += one.action == "Query" ? 1 : 0;
    }
  };
  Dormitory room;
  const EntityId bed = room.bed({20, 10});
  room.hand({17, 10}, Job::sleep);
  const auto searches_in = [&](int ticks) {
    Searches searches;
    for (; ticks != 0; --ticks) {
      room.ai.tick(room.ground, searches);
      room.ground.step(room.ai);
    }
    return searches.places;
  };
  CHECK(searches_in(10) > 0);
  CHECK(searches_in(100) == 0);
  CHECK(room.ai.slot_state(bed) == SlotState::occupied);
}

struct Timid : AIPlayer<Timid, Keys<Predator>, Actions<FleePredator, UseObject>> {
  static constexpr Senses senses{.interests = theirs, .sight = 20, .fov_degrees = 360};

  void analyze_world(const Percepts& seen) { remember<Predator>(seen.nearest(theirs)); }
  void choose_action(auto& choice) const {
    if (!choice.attempt(FleePredator{.safe_distance = 6}))
      choice.attempt(UseObject{.tag = "sleep"});
  }
};

TEST_CASE("one that has fled a wolf by the nearest bed takes another") {
  Ground ground;
  AISystem<Ground, Timid> ai({.tick_seconds = 0.1F});
  ground.add({theirs, {20, 10}});
  ai.add_slot({.place = {18, 10}, .tags = {"sleep"}});
  const EntityId safe = ai.add_slot({.place = {2, 10}, .tags = {"sleep"}});
  ai.spawn(ground, ground.add({ours, {14, 10}}), Timid{});
  for (int tick = 0; tick < 150; ++tick) {
    ai.tick(ground);
    ground.step(ai);
  }
  CHECK(ai.slot_state(safe) == SlotState::occupied);
}

TEST_CASE("a slot that cannot be reached is passed over for one that can") {
  Dormitory room;
  room.wall(18, 0, 1, 40);
  const EntityId walled_off = room.bed({20, 10});
  const EntityId other = room.bed({5, 10});
  room.hand({16, 10}, Job::sleep);
  room.run(15);
  CHECK(room.ai.slot_state(walled_off) == SlotState::free);
  CHECK(room.ai.slot_state(other) == SlotState::occupied);
}

TEST_CASE("a slot with no place in the world is misuse, and an unknown one is no slot") {
  Dormitory room;
  CHECK(test::misuse_of([&] { CHECK(!room.ai.add_slot({.place = {forever, 0}})); }) != "");
  CHECK(!room.ai.remove_slot(EntityId(3)));
  CHECK(room.ai.find_slot(EntityId(3)) == nullptr);
}

TEST_CASE("slots, posts and the line for queries go on the same after a load or a rollback") {
  const auto build = [](Dormitory& room) {
    room.ai.set_config({.tick_seconds = 0.1F, .query_work = 1});
    room.wall(20, 18, 1, 4);
    room.bed({10, 5}, 1);
    room.bed({12, 5}, 1);
    const EntityId foe = room.enemy({30, 20});
    for (const float y : {17.0F, 19.0F, 21.0F})
      room.hand({15, y}, y < 20 ? Job::fight : Job::flank, foe);
    for (const float x : {8.0F, 9.0F, 10.0F}) room.hand({x, 2}, Job::sleep);
  };
  Dormitory straight;
  build(straight);
  const auto hash = [](const Dormitory& room) {
    return state_hash(room.ai, static_cast<const sim::World&>(room.ground));
  };
  bool saw_line = false;
  for (int round = 0; round < 25; ++round) {
    saw_line = saw_line || !detail::core_of(straight.ai).state.ledger.query_line.empty();
    Dormitory loaded;
    Dormitory rolled;
    REQUIRE(load(save(straight.ai), loaded.ai).error().message == "");
    Snapshot(straight.ai).restore(rolled.ai);
    loaded.ground = rolled.ground = straight.ground;
    for (Dormitory* room : {&straight, &loaded, &rolled}) room->run(round < 5 ? 0.1F : 0.3F);
    REQUIRE(hash(loaded) == hash(straight));
    REQUIRE(hash(rolled) == hash(straight));
  }
  CHECK(saw_line);
  CHECK(!straight.ground.shots.empty());
}

TEST_CASE("slots follow a shift of the origin, and stay behind when a creature leaves") {
  Dormitory room;
  const EntityId bed = room.bed({20, 10});
  const EntityId id = room.hand({15, 10}, Job::sleep);
  room.run(1);
  Dormitory other;
  other.ground = room.ground;
  const EntityId same_id = other.ai.add_slot({.place = {30, 30}, .tags = {"sit"}});
  REQUIRE(put_in(*take_out(room.ai, id), other.ai, other.ground));
  CHECK(room.ai.slot_state(bed) == SlotState::free);
  CHECK(other.ai.slot_state(same_id) == SlotState::free);
  shift_origin(room.ai, {100, 0});
  CHECK(distance(room.ai.find_slot(bed)->place, {20, 10}) == 100);
}

}  // namespace objects_test
}  // namespace
