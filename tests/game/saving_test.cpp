// All that a game shares with its creatures is saved, rolled back and carried to other systems.
#include <doctest/doctest.h>
#include <set>
#include <string>
#include <vector>
#include <wits/save/compare.hpp>
#include <wits/save/origin.hpp>
#include <wits/save/snapshot.hpp>
#include <wits/save/transfer.hpp>
#include "game/skirmish.hpp"

namespace {
namespace saving_test {

using namespace troopers;

/// Adds a word for each thing that is in mid-use.
void note_uses(const Skirmish& game, std::set<std::string>& uses) {
  const detail::SystemState& state = detail::core_of(game.ai).state;
  const detail::Ledger& ledger = state.ledger;
  state.population.for_each([&](std::uint32_t number) {
    ledger.inboxes.for_each(number, [&](const detail::Event& one) {
      uses.insert(one.dropped != 0                    ? "dropped"
                  : one.type == detail::type_id<Hurt> ? "event"
                                                      : "mail");
    });
    ledger.requests.for_each(number, [&](const detail::RequestRecord& one) {
      uses.insert(one.reply == Reply::pending ? "pending" : "answered");
    });
    const detail::Control control = ledger.control(number);
    if (control.suspended) uses.insert("suspended");
    if (control.kept_awake) uses.insert("kept awake");
    if (control.in_link) uses.insert("in a link");
    if (control.stunned_until > state.now) uses.insert("stunned");
  });
  for (const detail::Claim& one : ledger.claims.all()) {
    uses.insert(one.tenure == detail::Tenure::game ? "seized"
                : one.waiting                      ? "in line"
                : one.expires != detail::never     ? "kept"
                                                   : "reserved");
  }
  if (!state.heard.empty()) uses.insert("sound");
  uses.insert(game.ai.enemies_of(red) ? "war" : "peace");
  game.ai.for_each_creature([&](EntityId /*id*/, const Trooper& one) {
    if (one.recall<Foes>() != nullptr && one.recall<Foes>()->size() > 1) uses.insert("tracks");
  });
}

std::string difference(const Skirmish& one, const Skirmish& other) {
  if (one.hash() == other.hash()) return "";
  return (*compare_saves(save(one.ai, one.yard), save(other.ai, other.yard)))->text();
}

TEST_CASE("a game that is saved, or rolled back, on every tick goes as one that is left alone") {
  Skirmish plain;
  Skirmish loaded;
  Skirmish rolled;
  for (Skirmish* game : {&plain, &loaded, &rolled}) game->muster(12);
  Snapshot snapshot(rolled.ai);
  std::set<std::string> uses;
  for (int tick = 0; tick < 120; ++tick) {
    note_uses(plain, uses);

    const std::string bytes = save(loaded.ai, loaded.yard);
    loaded = Skirmish();
    REQUIRE(load(bytes, loaded.ai, loaded.yard).error().message == "");

    snapshot.take(rolled.ai);
    const Yard yard = rolled.yard;
    rolled.ai.set_hostile(blue, blue);
    rolled.play(3);
    snapshot.restore(rolled.ai);
    rolled.yard = yard;

    for (Skirmish* game : {&plain, &loaded, &rolled}) game->play();
    REQUIRE(difference(plain, loaded) == "");
    REQUIRE(difference(plain, rolled) == "");
  }
  for (const std::string use :
       {"event", "mail", "dropped", "pending", "answered", "suspended", "kept awake", "stunned",
        "seized", "in line", "kept", "reserved", "sound", "war", "peace", "tracks", "in a link"}) {
    CHECK_MESSAGE(uses.contains(use), use);
  }
  CHECK(plain.yard.animator.abandoned > 0);
  CHECK(plain.yard.animator.strays == 0);
}

TEST_CASE("an engine that does not save its requests is asked for them again") {
  Skirmish game;
  const EntityId id = game.add({});
  game.tick();
  REQUIRE(game.yard.animator.playing.size() == 1);
  const RequestId old = game.yard.animator.playing[0].ticket;
  game.yard.animator = {};
  resend_moves(game.ai, game.yard);
  game.tick();
  CHECK(game.yard.animator.playing.size() == 1);
  CHECK(!game.ai.answer(id, old, Reply::done));
}

/// Two games with the same bodies, whose clocks are far apart one way or the other.
struct Border {
  Skirmish west;
  Skirmish east;
  EntityId id;
  EntityId foe;

  explicit Border(bool east_is_older) {
    (east_is_older ? east : west).tick(500);
    (east_is_older ? west : east).tick(20);
    for (Skirmish* game : {&west, &east}) {
      foe = game->yard.add({.kinds = blue, .position = {5, -5}});
      id = game->yard.add({.kinds = red, .position = {0, -5}});
      game->ai.set_hostile(red, blue);
    }
    west.ai.spawn(west.yard, id, Trooper{});
  }

  void cross(Vec3 offset = {}, const LoadOptions& options = {}) {
    const Result<std::string> parcel = take_out(west.ai, id);
    REQUIRE(put_in(*parcel, east.ai, east.yard, options, offset).error().message == "");
  }
};

void on_both_borders(auto&& check) {
  for (const bool east_is_older : {false, true}) {
    CAPTURE(east_is_older);
    Border border(east_is_older);
    check(border, border.west, border.east, border.id);
  }
}

TEST_CASE("unread events and sounds cross a border, with their places and bodies changed") {
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.ai.set_config({.tick_seconds = 0.1F, .max_thinks = 0, .max_events = 2});
    west.ai.make_noise({.position = {1, -5}, .loudness = 2, .sort = "shot"});
    west.tick();
    for (Tick i = 1; i <= 3; ++i) west.ai.tell(id, Hurt{border.foe, {1, 2}, i});
    const auto remap = [&](EntityId old) { return old == border.foe ? EntityId(2) : old; };
    border.cross({10, 0, 0}, {.remap = remap});
    east.tick();
    CHECK(east[id].hurts == 2);
    CHECK(east[id].hurts_missed == 1);
    CHECK(east[id].last_hurt.by == EntityId(2));
    CHECK(east[id].last_hurt.where == Point{11, 2});
    CHECK(east[id].last_sound.sort == "shot");
    CHECK(east[id].last_sound.position == Point{11, -5});
  });
}

TEST_CASE("a shift of the origin moves what is in an inbox") {
  Skirmish game;
  const EntityId id = game.add({});
  game.ai.tell(id, Hurt{{}, {1, 2}, 1});
  shift_origin(game.ai, {0, 5, 0});
  game.tick();
  CHECK(game[id].last_hurt.where == Point{1, 7});
}

TEST_CASE("a track crosses a border, and is as old as it was") {
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.tick();
    for (Skirmish* game : {&west, &east})
      game->yard.set_body(border.foe, {.kinds = blue, .position = {900, 0}});
    west.tick(5);
    border.cross({10, 0, 0});
    east.tick(14);
    REQUIRE(east[id].recall<Foes>() != nullptr);
    CHECK(east[id].recall<Foes>()->find(border.foe)->position == Point{15, -5});
    east.tick(3);
    CHECK(east[id].recall<Foes>() == nullptr);
  });
}

TEST_CASE("a pending request is made afresh across a border, and an answer is carried over it") {
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.tick();
    const RequestId old = west.yard.animator.playing.at(0).ticket;
    border.cross();
    CHECK(!west.ai.answer(id, old, Reply::done));
    CHECK(!east.ai.answer(id, old, Reply::done));
    east.tick();
    CHECK(east.yard.animator.playing.size() == 1);
  });
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.tick();
    REQUIRE(west.ai.answer(id, west.yard.animator.playing.at(0).ticket, Reply::done));
    border.cross();
    east.tick();
    CHECK(east[id].last_exit<Ask<Gesture>>() == ExitReason::done);
    CHECK(east.yard.animator.playing.empty());
  });
}

/// Asks again as soon as it is answered.
struct Chatter {
  struct State {
    RequestId ticket{};
    WITS_FIELDS(ticket)
  };
  static Status execute(Context& self, State& state) {
    if (self.reply(state.ticket) != Reply::pending) state.ticket = self.request(Gesture{});
    return Status::running;
  }
};
struct Talker : AIPlayer<Talker, Keys<>, Actions<Chatter>> {
  static constexpr Senses senses{};
  static void analyze_world(const Percepts& /*seen*/) {}
  static void choose_action(auto& choice) { choice.otherwise(Chatter{}); }
};

TEST_CASE("an answer from another system is not taken for one to a new request") {
  Yard yard;
  AISystem<Yard, Talker> west({.tick_seconds = 0.1F});
  AISystem<Yard, Talker> east({.tick_seconds = 0.1F});
  const EntityId id = yard.add({});
  west.spawn(yard, id, Talker{});
  west.tick(yard);
  REQUIRE(west.answer(id, yard.animator.playing.at(0).ticket, Reply::done));
  REQUIRE(put_in(*take_out(west, id), east, yard));
  for (int i = 0; i < 3; ++i) east.tick(yard);  // Its first is tick 0 again.
  REQUIRE(yard.animator.playing.size() == 2);
  CHECK(east.answer(id, yard.animator.playing[1].ticket, Reply::done));
}

TEST_CASE("a kept reservation crosses a border with the time that it has left, if there is room") {
  for (const bool taken : {false, true}) {
    on_both_borders([=](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
      const EntityId seat = Skirmish::first_seat;
      west.ai.order(id, {Sit{}, Sighting{.id = seat, .time = west.ai.clock().now}});
      west.tick(2);
      west.ai.suspend(west.yard, id);
      west.tick(4);
      REQUIRE(west.ai.holds_claim(id, seat));
      if (taken) east.ai.seize(Skirmish::player, seat);
      border.cross();
      CHECK(west.ai.is_free(seat));
      east.tick(4);
      CHECK(east.ai.holds_claim(id, seat) == !taken);
      east.tick(3);
      CHECK(!east.ai.holds_claim(id, seat));
    });
  }
}

TEST_CASE("a stun, a suspension and being kept awake each cross a border") {
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.ai.interrupt(west.yard, id, 1);
    west.tick(4);
    border.cross();
    east.ai.wake(id);
    east.tick(6);
    CHECK(east[id].running_name().empty());
    east.tick();
    CHECK(!east[id].running_name().empty());
  });
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.ai.suspend(west.yard, id);
    border.cross();
    east.ai.remove_player(Skirmish::player);
    east.tick(20);
    CHECK(east[id].running_name().empty());
    east.ai.resume(east.yard, id);
    east.tick();
    CHECK(!east[id].running_name().empty());
  });
  on_both_borders([](Border& border, Skirmish& west, Skirmish& east, EntityId id) {
    west.ai.keep_awake(id);
    east.yard.set_body(Skirmish::player, {.position = {900, 0}});
    border.cross();
    east.tick(30);
    CHECK(!east.ai.dormant(id));
    east.ai.keep_awake(id, false);
    east.tick(10);
    CHECK(east.ai.dormant(id));
  });
}

TEST_CASE("a save loads though two who shared a bench are both gone") {
  Skirmish game;
  for (int i = 0; i < 2; ++i) REQUIRE(game.ai.reserve(game.yard.add({}), Skirmish::first_seat, 2));
  const auto remap = [](EntityId old) { return old.value() > Skirmish::seats ? EntityId{} : old; };
  REQUIRE(load(save(game.ai), game.ai, {.remap = remap}).error().message == "");
  game.tick();
  CHECK(game.ai.is_free(Skirmish::first_seat));
}

}  // namespace saving_test
}  // namespace
