// A smith who makes a whole new plan of ten steps in every think.
#pragma once

#include <wits/routine/planner.hpp>
#include "guards.hpp"

namespace deciders {

struct Stock {
  int ore = 0;
  int coal = 0;
  int bars = 0;
  bool on_credit = false;  ///< The game flips it on each tick, which breaks the running step.
  WITS_FIELDS(ore, coal, bars, on_credit)
};

struct Smith : Guard<Smith, Actions<Routine, A<0>, A<1>>> {
  Stock stock;

  static void choose_action(auto& choice) { choice.otherwise(Routine{"work"}); }

  /// Of its 20 steps, a plan has ten. Each of the first three ways to get supplies is found to fail
  /// only when it comes to smelting, and the search goes back.
  static constexpr auto routines() {
    using namespace htn;
    using Now = const Stock&;
    const auto ore = [](Stock& now) { ++now.ore; };
    const auto coal = [](Stock& now) { ++now.coal; };
    const auto job = [](std::string_view name) { return step(name, A<1>{}); };
    return plan({"work"}, &Smith::stock,
                task("work", method("on credit", &Stock::on_credit, "borrow", "make"),
                     method("with cash", "pay", "make")),
                task("make", method("a sword", "supplies", "smelt", "forge", "finish")),
                task("supplies", method("scavenge", "search", "pick up"),
                     method("beg", "knock", "carry"), method("trade", "haggle", "load", "haul"),
                     method("mine", "walk", "dig", "chop", "char")),
                task("finish",
                     method(
                         "gilded", [](Now now) { return now.bars > 1; }, "gild", "engrave"),
                     method("plain", "quench", "grind", "polish")),
                step("borrow", A<0>{}).during(&Stock::on_credit),
                step("pay", A<0>{}).during([](Now now) { return !now.on_credit; }), job("search"),
                job("pick up").effect(ore), job("knock"), job("carry").effect(coal), job("haggle"),
                job("load").effect(ore), job("haul"), job("walk"), job("dig").effect(ore),
                job("chop"), job("char").effect(coal),
                job("smelt")
                    .when([](Now now) { return now.ore > 0 && now.coal > 0; })
                    .effect([](Stock& now) { ++now.bars; }),
                job("forge").when(&Stock::bars), job("gild"), job("engrave"), job("quench"),
                job("grind"), job("polish"));
  }
};

}  // namespace deciders
