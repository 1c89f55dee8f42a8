// A creature that can be saved and uses all that a game can share with it, and the game's side.
#pragma once

#include <cstdint>
#include <vector>
#include <wits/game.hpp>

namespace troopers {

using namespace wits;

inline constexpr Kinds red = kind(4), blue = kind(5), bench = kind(6);

struct Hurt {
  EntityId by{};
  Point where{};
  Tick serial = 0;
  WITS_FIELDS(by, where, serial)
};
struct Rally {
  Sighting enemy{};
  WITS_FIELDS(enemy)
};
/// The engine refuses one that lasts an odd number of ticks, at its end.
struct Gesture {
  std::uint8_t ticks = 4;
  WITS_FIELDS(ticks)
};

struct Foes : TrackKey<3> {
  static constexpr float memory_seconds = 2;
};
struct Seat : Key<Sighting> {
  static constexpr float memory_seconds = 2;
};

/// Waits in line for one of two places at the target, and on getting it shouts and calls a friend.
struct Harry {
  using Needs = wits::Needs<Target>;
  struct State {
    std::uint8_t blows = 0;
    WITS_FIELDS(blows)
  };

  static Status execute(Context& self, State& state, const Sighting& target) {
    if (self.reserve(target.id, {.limit = 2, .wait = true, .role = "token"}) != ClaimStatus::held)
      return self.action_seconds() < 2 ? Status::running : Status::failed;
    self.move_to(target.position + self.random().direction() * 2);
    if (state.blows++ == 0) {
      self.send(Noise{self.position(), 3, any_kind, self.id(), "shout"});
      if (const auto mate = self.closest(self.kinds(self.id()), 15))
        self.tell(mate->id, Rally{target});
    }
    return state.blows < 8 ? Status::running : Status::done;
  }
};

/// Keeps the seat for a second after it gets up.
struct Sit {
  using Needs = wits::Needs<Seat>;

  static Status execute(Context& self, const Sighting& seat) {
    const ClaimStatus status = self.reserve(seat.id, {.keep_seconds = 1});
    if (status == ClaimStatus::taken) return Status::failed;
    return status == ClaimStatus::held ? Status::done : Status::running;
  }
};

struct Trooper
    : AIPlayer<Trooper, Keys<Target, Foes, Seat>, Actions<Harry, Sit, Ask<Gesture>, Wait, GoTo>> {
  using Events = wits::Events<Hurt, Rally>;
  static constexpr Senses senses{.interests = red | blue | bench,
                                 .sight = 10,
                                 .fov_degrees = 200,
                                 .hearing = 3,
                                 .quotas = {{red | blue | bench, 4}}};

  std::uint32_t hurts = 0;
  std::uint32_t hurts_missed = 0;
  std::uint32_t rallies = 0;
  bool in_order = true;
  Hurt last_hurt;
  Noise last_sound;
  WITS_FIELDS(hurts, hurts_missed, rallies, in_order, last_hurt, last_sound)

  void analyze_world(const Percepts& seen) {
    const Context& self = context();
    for (const Hurt& hurt : seen.events<Hurt>()) {
      ++hurts;
      in_order = in_order && hurt.serial > last_hurt.serial;
      last_hurt = hurt;
      track<Foes>(*this, self.locate(hurt.by));
    }
    hurts_missed += seen.events<Hurt>().dropped();
    for (const Rally& rally : seen.events<Rally>()) {
      ++rallies;
      track<Foes>(*this, rally.enemy);
    }
    if (!seen.noise_details().empty()) last_sound = seen.noise_details().back();

    track<Foes>(*this, seen, self.enemies());
    const auto threat = [](const Track& foe) { return 1.0F / (1 + foe.distance); };
    if (const auto* const foes = recall<Foes>())
      remember<Target>(foes->best(threat, recall<Target>()));
    else
      forget<Target>();
    const auto vacant = [&](const Sighting& seat) { return self.is_free(seat.id) ? 1 : 0; };
    remember<Seat>(seen.best(bench, vacant, recall<Seat>()));
  }

  void choose_action(auto& choice) const {
    const auto ticks = static_cast<std::uint8_t>(2 + context().random().below(8));
    if (choice.attempt(Ask{Gesture{ticks}}, {.cooldown_seconds = 2})) return;
    if (choice.attempt(Sit{}, {.cooldown_seconds = 3})) return;
    if (choice.attempt(Harry{}, {.cooldown_seconds = 0.5F})) return;
    choice.otherwise(Wait{});
  }
};

/// The engine's side of gestures.
struct Animator {
  struct Playing {
    EntityId body;
    RequestId ticket{};
    std::uint8_t ticks_left = 0;
    bool works = true;
    WITS_FIELDS(body, ticket, ticks_left, works)
  };
  std::vector<Playing> playing;
  std::uint32_t answered = 0;
  std::uint32_t abandoned = 0;
  std::uint32_t strays = 0;  ///< Abandoned, and never asked for or answered already.
  WITS_FIELDS(playing, answered, abandoned, strays)

  void start(EntityId body, const Request<Gesture>& request) {
    playing.push_back({body, request.ticket, request.what.ticks, request.what.ticks % 2 == 0});
  }
  void stop(EntityId body, Abandoned request) {
    const auto is_it = [&](const Playing& one) {
      return one.body == body && one.ticket == request.ticket;
    };
    ++(std::erase_if(playing, is_it) == 1 ? abandoned : strays);
  }
  void step(auto& ai) {
    for (Playing& one : playing) {
      if (one.ticks_left == 0 || --one.ticks_left != 0) continue;
      answered += static_cast<std::uint32_t>(
          ai.answer(one.body, one.ticket, one.works ? Reply::done : Reply::refused));
    }
    std::erase_if(playing, [](const Playing& one) { return one.ticks_left == 0; });
  }
};

/// Does one thing, other than tell it an event, that a game may do to a creature or around it.
void take_a_hand(auto& ai, auto& world, Random& random, EntityId someone, EntityId player,
                 EntityId seat, auto&& observer) {
  switch (random.below(8)) {
    case 0:
      ai.interrupt(world, someone, random.chance(0.3F) ? 0 : 0.7F, observer);
      break;
    case 1:
      ai.suspend(world, someone, observer);
      break;
    case 2:
    case 3:
      ai.for_each_creature([&](EntityId id, const auto& /*creature*/) {
        if (random.chance(0.3F)) ai.resume(world, id);
      });
      break;
    case 4:
      ai.keep_awake(someone, random.chance(0.7F));
      ai.set_in_link(someone, ai.clock().now % 2 == 0);
      break;
    case 5:
      if (random.chance(0.7F))
        ai.set_hostile(red, blue, random.chance(0.6F));
      else
        ai.set_hostile_towards(red, blue, random.chance(0.6F));
      break;
    case 6:
      if (!ai.release(player, seat)) ai.seize(player, seat);
      break;
    default:
      ai.order(someone, {.action = Ask{Gesture{6}}, .expires_seconds = 2});
  }
}

}  // namespace troopers
