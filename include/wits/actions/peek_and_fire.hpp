// PeekAndFire: steps out of cover to fire, and steps back.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <wits/actions/attack.hpp>
#include <wits/actions/post.hpp>

namespace wits {

/// It keeps the post that it came from, and is done once it has been back for `hide_seconds`. It
/// cannot start unless a few steps give it a line to the threat, within the attack's range. If the
/// threat is not there when it looks, it holds its aim and does not fire.
struct PeekAndFire {
  /// Whom it fires at.
  using Needs = wits::Needs<Threat>;

  Attack attack{.range = 25};  ///< Its `speed` is not used.
  float speed = 3;             ///< Of its steps, in metres a second.
  float seconds = 2;           ///< How long it stays out.
  float hide_seconds = 1;      ///< How long it waits when it is back.

  /// The parts of one peek, in order.
  enum class Phase : std::uint8_t {
    choosing,       ///< It has yet to pick where to peek from.
    stepping_out,   ///< On the way to `peek`.
    firing,         ///< At `peek`.
    stepping_back,  ///< On the way to `cover`.
    hiding,         ///< Back at `cover`.
  };

  /// How far the peek has got.
  struct State {
    places::Place cover{};          ///< Where it hides.
    Point peek{};                   ///< Where it fires from.
    Phase phase = Phase::choosing;  ///< What it is doing now.
    float seconds_left = 0;         ///< Of this phase.
    Attack::State attack{};         ///< Its aim and cooldown.
    WITS_FIELDS(cover, peek, phase, seconds_left, attack)
  };

  /// True if it is not at peace, and a few steps give it a line to the threat.
  bool can_start(const Context& self, const Sighting& threat) const {
    return !self.at_peace_with(threat.id) &&
           peek_from(self, cover_of(self).position, threat).has_value();
  }

  /// Takes the post that it has, or else where it stands, as its cover.
  static void enter(Context& self, State& state) { state = {cover_of(self)}; }

  /// Goes through each Phase once.
  Status execute(Context& self, State& state, const Sighting& threat) const {
    action_kit::Post::keep(self, state.cover);
    action_kit::count_down(self, state.seconds_left);
    const bool is_due = action_kit::run_out(self, state.seconds_left);
    if (state.phase == Phase::choosing) {
      const std::optional<Point> peek = peek_from(self, state.cover.position, threat);
      if (!peek) return Status::failed;
      state.peek = *peek;
      begin(state, Phase::stepping_out, longest_step(state));
    }
    if (state.phase == Phase::firing &&
        (is_due || !detail::stand_and_fire(self, attack, state.attack, threat))) {
      Attack::exit(self, state.attack, ExitReason::done);
      begin(state, Phase::stepping_back, longest_step(state));
    }
    if (state.phase == Phase::hiding) return is_due ? Status::done : Status::running;
    if (state.phase == Phase::firing) return Status::running;

    const bool outward = state.phase == Phase::stepping_out;
    self.aim(threat.position);
    const Status walk = action_kit::travel(self, outward ? state.peek : state.cover.position, 0.15F,
                                           {.speed = speed});
    if (walk == Status::running && !action_kit::run_out(self, state.seconds_left)) return walk;
    self.stop();
    if (outward) Attack::enter(self, state.attack);
    outward ? begin(state, Phase::firing, seconds) : begin(state, Phase::hiding, hide_seconds);
    return Status::running;
  }

  /// Clears its aim.
  static void exit(Context& self, State& state, ExitReason reason) {
    Attack::exit(self, state.attack, reason);
    self.clear_aim();
  }

  WITS_FIELDS(attack, speed, seconds, hide_seconds)

 private:
  static void begin(State& state, Phase phase, float lasts) {
    state.phase = phase;
    state.seconds_left = lasts;
  }

  /// A comrade in the way must not leave it standing in the open.
  float longest_step(const State& state) const {
    return 1.5F + distance(state.peek, state.cover.position) / detail::greater(speed, 0.1F);
  }

  static places::Place cover_of(const Context& self) {
    const std::optional<places::Place> post = action_kit::Post::inherited(self);
    return post && action_kit::within(self, post->position, 3)
               ? *post
               : places::Place{places::id_of(self.position()), self.position()};
  }

  /// The nearest, with a little to spare, so that stopping short still gives the line.
  std::optional<Point> peek_from(const Context& self, Point cover, const Sighting& threat) const {
    if (distance(cover, threat.position) > attack.range) return {};
    const auto has_line = [&](Point from) { return self.line_of_sight(from, threat.position); };
    if (has_line(cover)) return cover;
    const Vec2 way = normalized(ground(threat.position - cover));
    // Along a wall that it meets at a slant, square to the threat is into the wall or far from it.
    for (const float metres : {1.0F, 1.75F, 2.5F}) {
      for (const float degrees : {90.0F, -90.0F, 55.0F, -55.0F, 125.0F, -125.0F}) {
        const Vec3 side = lifted(rotated(way, degrees));
        const Point peek = cover + side * metres;
        if (has_line(peek) && has_line(peek - side * 0.3F) && self.can_walk(cover, peek))
          return peek;
      }
    }
    return {};
  }
};

}  // namespace wits
