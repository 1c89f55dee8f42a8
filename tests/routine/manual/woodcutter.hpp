#include <wits/routine/planner.hpp>
#include <wits/wits.hpp>

using namespace wits;

struct Chores {
  bool has_axe = false;
  bool daylight = true;
  int wood = 0;
  WITS_FIELDS(has_axe, daylight, wood)
};

struct Woodcutter : AIPlayer<Woodcutter, Keys<>, Actions<Routine, GoTo, Wait>> {
  static constexpr Senses senses{};
  Chores chores;

  void analyze_world(const Percepts& /*seen*/) {}
  void choose_action(auto& choice) const {
    if (!choice.attempt(Routine{"work"})) choice.otherwise(Wait{});
  }

  static constexpr auto routines() {
    using namespace htn;
    return plan(
        {.name = "work", .resumes = true}, &Woodcutter::chores,
        task("get wood", method("chop", "get an axe", "to the forest", "fell")),
        task("get an axe", method("have one", &Chores::has_axe), method("fetch", "to the shed")),
        step("to the shed", GoTo({-5, 0})).effect([](Chores& now) { now.has_axe = true; }),
        step("to the forest", GoTo({10, 0})),
        step("fell", Wait{3}).during(&Chores::daylight).effect([](Chores& now) { ++now.wood; }));
  }
};
