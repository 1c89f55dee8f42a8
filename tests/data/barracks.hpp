// A file-driven creature that uses all that a game can tell it, and a world with teams and health.
#pragma once

#include <map>
#include <vector>
#include <wits/actions/ask.hpp>
#include <wits/actions/attack.hpp>
#include <wits/actions/return_home.hpp>
#include <wits/agent/events.hpp>
#include <wits/blackboard/tracks.hpp>
#include <wits/save/save.hpp>
#include "zoo.hpp"

namespace barracks {

using namespace wits;

inline constexpr Kinds red = kind(4), blue = kind(5), green = kind(6), bed = kind(7);

enum class Clip : std::uint8_t { cheer, stagger };

struct PlayClip {
  Clip clip = Clip::cheer;
  float rate = 1;
  WITS_FIELDS(clip, rate)
};

struct Damage {
  struct Blow {
    std::int16_t force = 0;
    bool critical = false;
    WITS_FIELDS(force, critical)
  };
  float amount = 0;
  EntityId attacker{};
  Blow blow{};
  WITS_FIELDS(amount, attacker, blow)
};

struct Call {
  Point to{};
  Sighting enemy{};
  int count = 0;
  WITS_FIELDS(to, enemy, count)
};

struct Bed : Key<Sighting> {
  static constexpr float memory_seconds = 10;
};
struct Foes : TrackKey<4> {};

struct Field : test::World {
  std::map<std::uint64_t, double> healths;
  std::map<std::uint64_t, int> threats;
  std::vector<Request<PlayClip>> clips;
  int abandoned = 0;

  using Intents = wits::Intents<Request<PlayClip>>;
  using World::apply;
  void apply(Handle /*body*/, const Request<PlayClip>& request) { clips.push_back(request); }
  void apply(Handle /*body*/, Abandoned /*request*/) { ++abandoned; }

  /// Throws if it is asked about a body that is gone.
  double health(Handle body) const { return healths.at(body.value()); }
};

struct Rest {
  using Needs = wits::Needs<Bed>;
  static Status execute(Context& self, const Sighting& place) {
    return self.claim(place.id) == ClaimStatus::taken ? Status::failed : Status::running;
  }
};

struct Soldier : FileCreature<Soldier, Keys<Target, Bed, Foes, zoo::Bites>,
                              Actions<Attack, Wait, Rest, Ask<PlayClip>>> {
  using Events = wits::Events<Damage, Call>;
};

template <class Creature>
Bestiary<Creature> stocked() {
  Bestiary<Creature> bestiary{{{red, "red"},
                               {blue, "blue"},
                               {green, "green"},
                               {bed, "bed"},
                               {test::sheep, "sheep"},
                               {test::wolf, "wolf"},
                               {test::grass, "grass"}}};
  bestiary.template add_reading<Field>(
      "health", [](const Field& game, EntityId body) { return game.health(body); });
  bestiary.template add_reading<Field>(
      "threat", [](const Field& game, EntityId body) { return game.threats.at(body.value()); });
  return bestiary;
}

/// Its file has a species called `a`. Red and blue are at war.
struct Barracks {
  Bestiary<Soldier> bestiary = stocked<Soldier>();
  Field world;
  AISystem<Field, Soldier> ai{{.tick_seconds = 0.1F}};
  std::string file;

  Barracks() { ai.set_hostile(red, blue, true); }
  explicit Barracks(std::string_view body) : Barracks() { REQUIRE(read(body) == ""); }

  /// The error, if there is one. `body` starts on line 2.
  std::string read(std::string_view body) {
    file = "[species.a]\n" + std::string(body);
    return load_creature_file(bestiary, file, "a.toml").error().message;
  }

  EntityId add(Kinds kinds, Point at, int threat = 1) {
    const EntityId id = world.add({.kinds = kinds, .position = at});
    world.healths[id.value()] = 100;
    world.threats[id.value()] = threat;
    return id;
  }
  EntityId spawn(Kinds team = red, Point at = {}) {
    const EntityId id = add(team, at);
    ai.spawn(world, id, *bestiary.create("a"));
    return id;
  }
  void remove(EntityId id) {
    world.remove(id);
    world.healths.erase(id.value());
  }

  Soldier& operator[](EntityId id) { return *ai.get<Soldier>(id); }
  template <class K = Target>
  EntityId subject(EntityId id) {
    const Sighting* const known = (*this)[id].recall<K>();
    return known != nullptr ? known->id : EntityId{};
  }

  /// Nobody moves. Each think is of a system that has just been loaded from a save, by a file that
  /// has just been reloaded, and must end as one that was left alone.
  void think(int ticks = 1) {
    for (int i = 0; i < ticks; ++i) {
      const auto saved = save(ai);
      Field copy = world;
      ai.tick(copy);
      const std::uint64_t undisturbed = state_hash(ai);
      REQUIRE(load(saved, ai).error().message == "");
      REQUIRE(load_creature_file(bestiary, file, "a.toml"));
      REQUIRE(bestiary.adopt(ai));
      ai.tick(world);
      CHECK(state_hash(ai) == undisturbed);
    }
  }
};

}  // namespace barracks
