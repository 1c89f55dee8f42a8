// Seeded random behaviour trees, as data and as a creature file.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <string>
#include <string_view>
#include <vector>
#include "routine/rig.hpp"

namespace rig {

struct Branch {
  std::string_view word{};  ///< Its field in a file.
  unsigned number = 0;      ///< A leaf's, a flag, a count, or seconds.
  std::string_view aborts{};
  bool on_arms = false;
  std::vector<Branch> children{};

  // The reference's state.
  bool running = false;
  std::size_t current = 0;
  std::size_t left_at = 0;
  unsigned count = 0;
  int since = -1000;
  std::vector<Status> ended{};
  unsigned failures = 0;
  int failed_at = 0;
};

class TreeMaker {
 public:
  explicit TreeMaker(std::uint64_t seed) : random_(seed) {}

  /// `layers` has a bit for each that it may use. With `acts`, it has an action.
  Branch make(int depth, unsigned layers = 3, bool under_selector = false, bool acts = false) {
    constexpr std::string_view composites[] = {"sequence", "reactive_sequence", "resuming_sequence",
                                               "selector", "reactive_selector"};
    constexpr std::string_view decorators[] = {
        "invert",        "succeed",          "fail",  "repeat", "retry", "timeout_seconds",
        "delay_seconds", "cooldown_seconds", "limit", "cleanup"};
    constexpr std::string_view aborts[] = {"nothing", "self", "lower", "both"};
    const unsigned roll = depth == 0 || leaves_ > 80 ? random_.below(5) : 3 + random_.below(17);
    Branch branch{.on_arms = layers == 2 || (layers == 3 && random_.chance(0.3F))};
    if (roll == 0 && !acts) return {"condition", random_.below(7)};
    if (roll < 5) {
      branch.word = "action";
      branch.number = leaves_++ % 99;
    } else if (roll < 11) {
      branch.word = composites[random_.below(5)];
      for (unsigned left = 2 + random_.below(2); left != 0; --left)
        branch.children.push_back(
            make(depth - 1, layers, branch.word.ends_with("selector"), acts && left == 1));
    } else if (roll < 13 && layers == 3) {
      branch.word = roll == 11 ? "parallel" : "alongside";
      branch.number = 1 + random_.below(2);
      const unsigned first = 1 + random_.below(2);
      for (const unsigned layer : {first, 3 - first})
        branch.children.push_back(make(depth - 1, layer, false, true));
    } else {
      branch.word = roll < 16 ? "when" : decorators[random_.below(10)];
      branch.number = roll < 16                  ? random_.below(7)
                      : branch.word == "cleanup" ? leaves_++ % 99
                                                 : 1 + random_.below(4);
      if (roll < 16) branch.aborts = aborts[random_.below(under_selector ? 4 : 2)];
      branch.children.push_back(make(depth - 1, layers, false, acts));
    }
    return branch;
  }

 private:
  Random random_;
  unsigned leaves_ = 0;
};

/// Each node is a routine of its own, named for its place. A flag 7 outranks the tree.
inline void write_routines(std::string& file, const Branch& branch, const std::string& name) {
  std::vector<std::string> children;
  for (const Branch& child : branch.children) {
    children.push_back(fmt::format("{}{}", name, children.size()));
    write_routines(file, child, children.back());
  }
  const std::string_view word = branch.word;
  const std::string action = fmt::format(R"(action = "{}", tuning.number = {})",
                                         branch.on_arms ? "Wave" : "Step", branch.number);
  const std::string fields =
      word == "action"      ? action
      : word == "cleanup"   ? fmt::format("cleanup = {{ {} }}", action)
      : word == "condition" ? fmt::format(R"(condition = "f{}")", branch.number)
      : word == "when" ? fmt::format(R"(when = "f{}", aborts = "{}")", branch.number, branch.aborts)
      : word == "invert" || word == "succeed" || word == "fail" ? fmt::format("{} = true", word)
      : children.size() == 1 ? fmt::format("{} = {}", word, branch.number)
                             : fmt::format(R"({} = ["{}"])", word, fmt::join(children, R"(", ")"));
  file += fmt::format("routines.{} = {{ {}{} }}\n", name, fields,
                      word == "parallel"     ? fmt::format(", needed = {}", branch.number)
                      : children.size() == 1 ? fmt::format(R"(, routine = "{}")", children[0])
                                             : "");
}

inline std::string file_of(const Branch& root) {
  std::string file;
  write_routines(file, root, "n");
  return file + R"(species.puppet.choices = [
  { when = "f7", action = "Lunge", tuning.number = 99 },
  { routine = "n", retry_seconds = 0 },
])";
}

/// Changes some of the game's flags and cues, as each tick does.
inline void stir(Game& game, Random& random) {
  for (bool& flag : game.flags) flag = random.chance(0.2F) ? random.chance(0.6F) : flag;
  game.flags[7] = random.chance(0.06F);
  for (unsigned leaf = 0; leaf < 99; ++leaf) {
    const unsigned roll = random.below(10);
    game.cues.at(leaf) = {roll < 3   ? Status::done
                          : roll < 5 ? Status::failed
                                     : Status::running,
                          random.chance(0.85F)};
  }
}

}  // namespace rig
