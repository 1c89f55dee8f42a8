// What wits costs the compiler: one creature, a cast of twelve, and an edit to one of those.
#pragma once

#include <sys/resource.h>
#include <unistd.h>
#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <string>
#include "bench/report.hpp"

namespace bench {

/// The compiler's CPU time.
inline double compile_seconds(const std::string& arguments) {
  const auto spent = [] {
    rusage usage{};
    getrusage(RUSAGE_CHILDREN, &usage);
    return static_cast<double>(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
           static_cast<double>(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) / 1e6;
  };
  const double before = spent();
  const std::string command = fmt::format("'{}' -std=c++20 -I'{}/include' -c -o /dev/null {}",
                                          WITS_CXX, WITS_SOURCE_DIR, arguments);
  require(std::system(command.c_str()) == 0, "the file compiles");  // NOLINT(bugprone-*)
  return spent() - before;
}

inline constexpr int cast_size = 12;

inline std::string species_source(int number, std::string_view more_actions = "") {
  return fmt::format(R"(
struct Species{0} : AIPlayer<Species{0}, Keys<Target, Predator, Food, Friend>,
    Actions<FleePredator, Attack, Chase, Forage, GotoFood, FlockWithFriends, GoTo, ReturnHome,
            Wait, WanderSimple{1}>> {{
  static constexpr Senses senses{{.interests = any_kind, .sight = 10 + {0}}};
  float nerve = {0};
  void analyze_world(const Percepts& seen) {{
    remember<Target>(seen.nearest(kind(0)));
    remember<Predator>(seen.nearest(kind(1)));
    remember<Food>(seen.nearest(kind(2)));
    remember<Friend>(seen.nearest(kind(3)));
  }}
  void choose_action(auto& choice) const {{
    if (nerve < {0} && choice.attempt(FleePredator{{}})) return;
    if (choice.attempt(Attack{{}}) || choice.attempt(Chase{{}}) || choice.attempt(Forage{{}})) return;
    if (choice.attempt(FlockWithFriends{{}}) || choice.attempt(ReturnHome{{}})) return;
    choice.otherwise(WanderSimple{{}});
  }}
  WITS_FIELDS(nerve)
}};
)",
                     number, more_actions);
}

/// A game on the ready-made world, with a tree, that spawns and ticks every species. If they are
/// `apart`, each has its own file, as has the world, and the first has gained an action.
inline std::string game_source(bool apart) {
  std::string text =
      "#include <wits/sim/world.hpp>\n#include <wits/wits.hpp>\nusing namespace wits;";
  std::string list;
  std::string spawns;
  for (int i = 0; i < cast_size; ++i) {
    text += species_source(i, apart && i == 0 ? ", Play" : "");
    if (apart) text += fmt::format("WITS_DECLARE_SPECIES(Species{});\n", i);
    list += fmt::format(", Species{}", i);
    spawns += fmt::format("  ai.spawn(game, game.add({{}}), Species{}{{}});\n", i);
  }
  return text + fmt::format(R"(
struct Game : sim::World {{
  using World::apply;
  void apply(EntityId, const Eat&) {{}}
  void apply(EntityId, const Fire<Vec3>&) {{}}
}};
{}
using Minds = AISystem<Game{}>;
Minds* make() {{ return new Minds; }}
void fill(Minds& ai, Game& game) {{
  static_cast<void>(ai.add_node({{}}));
{}}}
void tick(Minds& ai, Game& game) {{ ai.tick(game); }}
)",
                            apart ? "WITS_DECLARE_WORLD(Game);" : "", list, spawns);
}

inline void report_compile_times(Report& report) {
  const std::filesystem::path folder =
      std::filesystem::temp_directory_path() / fmt::format("wits-decide-{}", getpid());
  std::filesystem::create_directory(folder);
  const auto optimised = [&](const std::string& source) {
    std::ofstream(folder / "unit.cpp") << source;
    return compile_seconds(fmt::format("-O2 '{}'", (folder / "unit.cpp").string()));
  };
  double fmt_only = 1e9;
  double minimal = 1e9;
  for (int round = 0; round < 5; ++round) {
    fmt_only = std::min(fmt_only, compile_seconds("-include fmt/format.h -x c++ /dev/null"));
    minimal = std::min(minimal, compile_seconds("'" WITS_SOURCE_DIR "/examples/minimal.cpp'"));
  }
  const double cast = optimised(game_source(false));
  // The edit changes the species' header, so the game's file is rebuilt beside the species' own.
  const double game = optimised(game_source(true));
  const double species =
      optimised("#include <wits/wits.hpp>\nusing namespace wits;" + species_source(0, ", Play") +
                "WITS_DECLARE_SPECIES(Species0);\nWITS_DEFINE_SPECIES(Species0);\n");
  std::filesystem::remove_all(folder);

  report.figure("fmt_compile_seconds", fmt_only);
  report.figure("compile_vs_fmt", minimal / fmt_only, at_most(2.5));
  report.figure("compile_cast_vs_fmt", cast / fmt_only, at_most(22));
  report.figure("compile_edit_vs_fmt", (game + species) / fmt_only, at_most(12));
  report.figure("compile_species_vs_fmt", species / fmt_only);
}

}  // namespace bench
