// A routine as tables, whether it was written in C++ or in a file. All its creatures share them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <wits/core/detail/compiler.hpp>

namespace wits::detail::routines {

using NodeIndex = std::uint16_t;
inline constexpr NodeIndex no_node = 0xFFFF;
/// As a node's `gate`: something above it must be walked in every think.
inline constexpr NodeIndex no_short_cut = 0xFFFE;

inline constexpr std::size_t max_layers = 4;
inline constexpr std::size_t max_nodes = 1024;  ///< Of all a species' routines together.
inline constexpr std::size_t max_depth = 32;    ///< Of a tree, and of a plan's open tasks.
inline constexpr std::size_t max_children = 63;
inline constexpr std::size_t max_tasks = 128;
inline constexpr std::size_t max_methods = 255;
inline constexpr std::size_t max_methods_of_task = 16;
inline constexpr std::size_t max_choices = 64;  ///< Of methods, in one plan or one part of it.
inline constexpr std::size_t max_facts_bytes = 128;
inline constexpr std::uint32_t default_budget = 1000;

/// A condition, a score, an effect or the making of an action. `subject` is a plan's facts, or room
/// for the action.
struct Call {
  float (*function)(const void* data, void* creature, void* subject) = nullptr;
  const void* data = nullptr;

  WITS_DETAIL_INLINE float operator()(void* creature, void* subject = nullptr) const {
    return function(data, creature, subject);
  }
  /// A condition that was left out is true.
  WITS_DETAIL_INLINE bool allows(void* creature, void* subject) const {
    return function == nullptr || (*this)(creature, subject) != 0;
  }
};

enum class Kind : std::uint8_t {
  // These have no children.
  action,
  plan,
  effect,
  condition,
  // These have any number.
  sequence,
  selector,
  random,
  scored,
  parallel,
  alongside,
  // These have one.
  guard,
  named,
  option,  ///< A weight or a score, for its parent.
  invert,
  succeed,
  fail,
  repeat,
  retry,
  timeout,
  delay,
  cooldown,
  limit,
  cleanup,
  service,
};

/// What a guard may abort when its condition changes.
enum class Aborts : std::uint8_t { nothing, self, lower, both };

struct Domain;

/// Nodes lie in the order of an outline, so a branch is a range of them.
struct Node {
  Kind kind = Kind::action;
  Aborts aborts = Aborts::nothing;
  bool reactive = false;
  bool resumes = false;
  std::uint8_t action = 0;  ///< Of a leaf or a cleanup: a position in the creature's Actions<...>.
  std::uint8_t layers = 0;  ///< A bit for each that this action occupies.
  NodeIndex end = 0;        ///< Of its branch.
  float number = 0;         ///< Seconds, a count, a weight or a commitment.
  Call call{};              ///< With no function, a leaf's data is its action.
  std::string_view label{};
  const Domain* domain = nullptr;

  // The Linker fills these.
  std::uint8_t span = 0;      ///< The layers of all the actions in its branch.
  std::uint8_t tip = 0;       ///< Which of the cursor's tips its branch moves.
  bool pure = false;          ///< Its branch only asks.
  bool watched = false;       ///< It may take over from a sibling that is running.
  std::uint16_t mark = 0;     ///< The first of its own.
  std::uint16_t failure = 0;  ///< The mark of its last failure, if it is `watched`.
  /// The last guard that a walk asks on its way here, whose own `gate` is the one before. While
  /// those above this node hold, and those of earlier branches do not, the walk changes nothing.
  NodeIndex gate = no_node;
};

/// A step if it has no methods.
struct Task {
  std::string_view label{};
  std::uint8_t first_method = 0;
  std::uint8_t methods = 0;
  Node leaf{};
  Call when{};
  Call keep_while{};
  Call effect{};
};

/// Among a method's subtasks: plan the rest on getting here.
inline constexpr std::uint8_t later = 0xFF;

struct Method {
  std::string_view label{};
  std::uint8_t task = 0;
  Call when{};
  std::span<const std::uint8_t> subtasks{};
};

/// The first task is the root.
struct Domain {
  std::span<const Task> tasks{};
  std::span<const Method> methods{};
  std::uint32_t budget = default_budget;
  std::size_t facts_bytes = 0;
  Call sense{};  ///< Fills the facts from the creature.
  Call keep{};   ///< Gives them back after a step's effect, if the creature holds them.
  std::uint64_t (*hash)(const void* sense_data, const void* facts) = nullptr;
};

/// Where a plan's marks lie, from its node's first.
struct PlanMarks {
  static constexpr unsigned facts = 0;    ///< A hash of those that the plan is known to suit.
  static constexpr unsigned no_plan = 1;  ///< A hash of those for which none was found.
  static constexpr unsigned sizes = 2;
  static constexpr unsigned open_tasks = 3;
  static constexpr unsigned choices = open_tasks + max_depth / 2;
  static constexpr unsigned failures = choices + max_choices / 8;  ///< One for each task.
};

struct Definition {
  std::uint32_t id = 0;  ///< From its name, which is the label of its first node.
  /// From its name and its outline, but not its tuning or conditions. It is never zero. A cursor or
  /// a mark means something only to the shape that made it.
  std::uint32_t shape = 0;
  std::span<const Node> nodes{};
};

}  // namespace wits::detail::routines
