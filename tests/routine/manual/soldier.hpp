#include <wits/actions/ask.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/routine/layers.hpp>
#include <wits/wits.hpp>

using namespace wits;

struct Strafe {
  using Needs = wits::Needs<Target>;

  static Status execute(Context& self, const Sighting& target) {
    const float degrees = static_cast<int>(self.action_seconds() / 2) % 2 == 0 ? 90 : -90;
    const Vec2 side = rotated(normalized(ground(target.position - self.position())), degrees);
    self.move_to(self.position() + lifted(side * 2), {.speed = 2});
    return Status::running;
  }
};
struct Reload {};

using Legs = Layer<Strafe, FleePredator>;
using Arms = Layer<Attack, Ask<Reload>>;

struct Soldier : AIPlayer<Soldier, Keys<Target, Predator>, Layers<Legs, Arms>> {
  static constexpr Senses senses{.interests = kind(1), .sight = 30, .fov_degrees = 360};
  int ammo = 6;

  void analyze_world(const Percepts& seen) {
    remember<Target>(seen.nearest(kind(1)));
    remember<Predator>(seen.nearest(kind(1)));
  }
  void choose_action(auto& choice) const { choice.attempt(Routine{"fight"}); }

  static constexpr auto routines() {
    using namespace bt;
    const auto is_empty = [](const Soldier& self) { return self.ammo == 0; };
    // clang-format off
    return named("fight", selector(
        when("armed", &Soldier::ammo, alongside(Attack{.range = 30, .speed = 0}, Strafe{})),
        when("empty", is_empty, alongside(Ask<Reload>{}, FleePredator{.safe_distance = 25}))));
    // clang-format on
  }
};
