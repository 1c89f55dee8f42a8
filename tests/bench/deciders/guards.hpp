// Guards with no senses, whose one logic is written as code, as a tree and as a tree in a file.
#pragma once

#include <cstdint>
#include <ranges>
#include <string_view>
#include <vector>
#include <wits/actions/sequence.hpp>
#include <wits/data/bestiary.hpp>
#include <wits/routine/behavior_tree.hpp>
#include <wits/system/ai_system.hpp>

namespace deciders {

using namespace wits;

struct Yard {
  using Handle = std::uint32_t;
  using Vector = Vec2;
  static constexpr Space space{};

  /// For each guard, a hash of its enters and exits in order.
  mutable std::vector<std::uint64_t> histories;

  auto bodies() const { return std::views::iota(Handle{0}, Handle{0}); }
  static bool alive(Handle /*body*/) { return true; }
  static Vec2 position(Handle /*body*/) { return {}; }
  static Vec2 velocity(Handle /*body*/) { return {}; }
  static Vec2 facing(Handle /*body*/) { return {1, 0}; }
  static Kinds kinds(Handle /*body*/) { return {}; }
  static bool line_clear(Vec2 /*from*/, Vec2 /*to*/) { return true; }
  static void apply(Handle /*body*/, const MoveTo<Vec2>& /*move*/) {}
  static void apply(Handle /*body*/, Stop /*intent*/) {}
};

/// Runs for 5 + N thinks.
template <unsigned N>
struct A {
  struct State {
    unsigned thinks = 0;
  };

  static void enter(Context& self, State& state) {
    state = {};
    note(self, 8 * N + 7);
  }
  static Status execute(Context& /*self*/, State& state) {
    return ++state.thinks < 5 + N ? Status::running : Status::done;
  }
  static void exit(Context& self, State& /*state*/, ExitReason reason) {
    note(self, 8 * N + static_cast<unsigned>(reason));
  }

  static void note(const Context& self, unsigned what) {
    std::uint64_t& history = self.world<Yard>().histories[self.id().value()];
    history = history * 131 + what + self.clock().now;
  }
};

template <class Self, class ActionList>
struct Guard : AIPlayer<Self, Keys<>, ActionList> {
  static constexpr Senses senses{};
  static constexpr float hysteresis_seconds = 0;
  bool c[8] = {};

  void analyze_world(const Percepts& /*seen*/) {}
  void set_flag(unsigned which, bool value) { c[which] = value; }
};

using First = Sequence<A<0>, A<1>, A<2>>;
using Second = Sequence<A<6>, A<7>>;
using Last = Sequence<A<9>, A<10>>;

struct CodeGuard : Guard<CodeGuard, Actions<First, A<3>, A<4>, A<5>, Second, A<8>, Last>> {
  void choose_action(auto& choice) const {
    if (c[0] && c[1] && choice.attempt(First{})) return;
    if (c[2]) {
      if (c[3] && choice.attempt(A<3>{})) return;
      if (c[4] && choice.attempt(A<4>{})) return;
      if (choice.attempt(A<5>{})) return;
    }
    if (c[5] && !c[6] && choice.attempt(Second{})) return;
    if (c[7] && choice.attempt(A<8>{})) return;
    choice.otherwise(Last{});
  }
};

using Leaves = Actions<Routine, A<0>, A<1>, A<2>, A<3>, A<4>, A<5>, A<6>, A<7>, A<8>, A<9>, A<10>>;

struct TreeGuard : Guard<TreeGuard, Leaves> {
  static void choose_action(auto& choice) { choice.otherwise(Routine{"guard"}); }

  static constexpr auto routines() {
    using namespace bt;
    using Self = const TreeGuard&;
    return named("guard",
                 reactive_selector(
                     when(
                         "0 and 1", [](Self self) { return self.c[0] && self.c[1]; },
                         sequence(A<0>{}, A<1>{}, A<2>{})),
                     when(
                         "2", [](Self self) { return self.c[2]; },
                         reactive_selector(when(
                                               "3", [](Self self) { return self.c[3]; }, A<3>{}),
                                           when(
                                               "4", [](Self self) { return self.c[4]; }, A<4>{}),
                                           A<5>{})),
                     when(
                         "5 and not 6", [](Self self) { return self.c[5] && !self.c[6]; },
                         sequence(A<6>{}, A<7>{})),
                     when(
                         "7", [](Self self) { return self.c[7]; }, A<8>{}),
                     sequence(A<9>{}, A<10>{})));
  }
};

struct FileGuard : FileCreature<FileGuard, Keys<>, Leaves> {
  static constexpr float hysteresis_seconds = 0;

  void set_flag(unsigned which, bool value) {
    constexpr std::string_view names[] = {"c0", "c1", "c2", "c3", "c4", "c5", "c6", "c7"};
    set_stat(names[which], value ? 1 : 0);
  }
};

inline constexpr std::string_view guard_file = R"toml(
[species.guard]
stats = { c0 = 0, c1 = 0, c2 = 0, c3 = 0, c4 = 0, c5 = 0, c6 = 0, c7 = 0 }
choices = [{ routine = "guard" }]

[routines.guard]
reactive_selector = [
  { when = "c0 and c1", sequence = ["A<0>", "A<1>", "A<2>"] },
  { when = "c2", reactive_selector = [{ when = "c3", action = "A<3>" }, { when = "c4", action = "A<4>" }, "A<5>"] },
  { when = "c5 and not c6", sequence = ["A<6>", "A<7>"] },
  { when = "c7", action = "A<8>" },
  { sequence = ["A<9>", "A<10>"] },
]
)toml";

}  // namespace deciders
