#include <wits/actions/ask.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/wits.hpp>

using namespace wits;

struct PlayClip {
  Name clip;
  WITS_FIELDS(clip)
};

struct Boss : AIPlayer<Boss, Keys<Target>, Actions<Routine, Attack, Ask<PlayClip>, ReturnHome>> {
  static constexpr Senses senses{.interests = kind(0), .sight = 30, .fov_degrees = 360};
  float health = 100;

  void analyze_world(const Percepts& seen) { remember<Target>(seen.nearest(kind(0))); }
  void choose_action(auto& choice) const {
    if (recall<Target>() == nullptr || !choice.attempt(Routine{"fight"}))
      choice.otherwise(ReturnHome{});
  }

  static constexpr auto routines() {
    using namespace bt;
    const auto below = [](float line) {
      return [=](const Boss& boss) { return boss.health < line; };
    };
    const auto play = [](Name clip) { return Ask<PlayClip>{.what = {clip}, .holds = true}; };
    const Attack claws{.range = 2, .speed = 6, .cooldown_seconds = 0.4F};
    // clang-format off
    return named("fight", reactive_selector(
        when("last stand", below(30), selector(limit(1, play("scream")), claws)),
        when("enraged", below(70), reactive_selector(
            limit(1, play("roar")),
            cooldown(8, play("slam")),
            Attack{.range = 4})),
        Attack{.range = 15}));
    // clang-format on
  }
};
