// Sheep and wolves in an engine that allocates nothing as it runs.
#pragma once

#include <wits/actions/flee_predator.hpp>
#include <wits/actions/flock_with_friends.hpp>
#include <wits/actions/wander_simple.hpp>
#include <wits/agent/ai_player.hpp>
#include "support/test_world.hpp"

namespace test {

struct Ewe : wits::AIPlayer<
                 Ewe, wits::Keys<wits::Predator, wits::Friend>,
                 wits::Actions<wits::FleePredator, wits::FlockWithFriends, wits::WanderSimple>> {
  static constexpr wits::Senses senses{
      .interests = wolf | sheep, .fov_degrees = 240, .hearing = 3, .quotas = {{wolf, 2}}};

  void analyze_world(const wits::Percepts& seen) {
    remember<wits::Predator>(seen.nearest(wolf));
    remember<wits::Friend>(seen.nearest(sheep));
    if (!seen.noises().empty()) remember<wits::Predator>(seen.noises().back());
  }
  void choose_action(auto& choice) const {
    if (choice.attempt(wits::FleePredator{}) || choice.attempt(wits::FlockWithFriends{})) return;
    choice.otherwise(wits::WanderSimple{});
  }
};

/// Uses all that goes through the commit: a move, a claim, a noise and an intent.
struct Pounce {
  using Needs = wits::Needs<wits::Target>;

  static wits::Status execute(wits::Context& self, const wits::Sighting& prey) {
    self.move_to(prey.position, {.speed = 3});
    if (self.claim(prey.id) == wits::ClaimStatus::held) self.fire(prey);
    self.send(wits::Noise{.position = self.position(), .loudness = 2, .source = self.id()});
    return wits::Status::running;
  }
};

struct Hunter : wits::AIPlayer<Hunter, wits::Keys<wits::Target>, wits::Actions<Pounce>> {
  static constexpr wits::Senses senses{.interests = sheep, .sight = 20};

  void analyze_world(const wits::Percepts& seen) { remember<wits::Target>(seen.nearest(sheep)); }
  void choose_action(auto& choice) const { choice.attempt(Pounce{}); }
};

struct FlockWorld : World {
  std::uint64_t digest = 0;  ///< Of every intent, in order.
  std::size_t bites = 0;

  void apply(Handle id, const wits::MoveTo<Vector>& move) {
    (*this)[id].move = move;
    (*this)[id].moving = true;
    digest_of(id, move.destination);
  }
  void apply(Handle id, wits::Stop /*intent*/) {
    (*this)[id].moving = false;
    digest_of(id, {});
  }
  void apply(Handle id, const wits::Fire<Vector>& fire) {
    ++bites;
    digest_of(id, fire.at);
  }

  /// One body in ten is a wolf, and the last is a player.
  void populate(auto& ai, int count, float side) {
    wits::Random random(3);
    for (int i = 0; i < count; ++i) {
      const wits::Point at{random.uniform(0, side), random.uniform(0, side)};
      if (i % 10 == 0)
        ai.spawn(*this, add({wolf, at}), Hunter{});
      else
        ai.spawn(*this, add({sheep, at}), Ewe{});
    }
    ai.add_player(add({player}));
  }

 private:
  void digest_of(Handle id, Vector at) {
    const std::uint64_t place = std::bit_cast<std::uint64_t>(ground(at));
    digest = wits::Random(digest, id.value(), place).bits();
  }
};

}  // namespace test
