#include <wits/sim/world.hpp>
#include <wits/wits.hpp>

using namespace wits;

constexpr Kinds thief = kind(0), hiding = kind(1);

struct Keep : sim::World {
  bool night = false;
};

struct Guard : AIPlayer<Guard, Keys<Target>, Actions<Chase, Wait>> {
  Awareness suspicion{.rise_seconds = 2};

  Senses senses() const {
    return {.interests = thief,
            .sight = context().world<Keep>().night ? 8.0F : 25.0F,
            .fov_degrees = suspicion.alert ? 200.0F : 110.0F};
  }

  static bool ignores(const Sighting& body, Kinds kinds) {
    return (kinds & hiding) && body.distance > 2;
  }

  void analyze_world(const Percepts& seen) {
    const Sighting* const intruder = seen.nearest(thief);
    if (suspicion.update(intruder, context().elapsed_seconds())) remember<Target>(intruder);
  }

  void choose_action(auto& choice) const {
    if (!choice.attempt(Chase{})) choice.otherwise(Wait{});
  }

  WITS_FIELDS(suspicion)
};
