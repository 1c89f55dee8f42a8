// A behaviour tree and its plans as an indented outline, and the rows of it that a think lights.
#pragma once

#include <fmt/format.h>
#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <wits/core/detail/spin_lock.hpp>
#include <wits/debug/detail/text.hpp>
#include <wits/debug/reflect.hpp>
#include <wits/routine/detail/plan.hpp>

namespace wits::detail {
namespace routines {

/// The words that a node is written in, without its label or its action.
inline std::string word_for(const Node& node) {
  const std::string number = node.number < huge ? fmt::format("{}", node.number) : "forever";
  const char* const manner = node.reactive ? "reactive " : node.resumes ? "resuming " : "";
  switch (node.kind) {
    // clang-format off
    case Kind::action: return {};
    case Kind::plan: return fmt::format("{}plan", manner);
    case Kind::effect: return "effect";
    case Kind::condition: return "condition";
    case Kind::sequence: return fmt::format("{}sequence", manner);
    case Kind::selector: return fmt::format("{}selector", manner);
    case Kind::random: return "random selector";
    case Kind::scored: return "best of";
    case Kind::parallel: return "parallel " + number;
    case Kind::alongside: return "alongside";
    case Kind::guard: return fmt::format("when (aborts {})", enumerator_name(node.aborts));
    case Kind::named: return {};
    case Kind::option: return "scored";
    case Kind::invert: return "invert";
    case Kind::succeed: return "succeed";
    case Kind::fail: return "fail";
    case Kind::repeat: return "repeat " + number;
    case Kind::retry: return "retry " + number;
    case Kind::timeout: return fmt::format("timeout {} s", number);
    case Kind::delay: return fmt::format("delay {} s", number);
    case Kind::cooldown: return fmt::format("cooldown {} s", number);
    case Kind::limit: return "limit " + number;
    case Kind::cleanup: return "cleanup";
    case Kind::service: return fmt::format("every {} s", number);
      // clang-format on
  }
  return {};
}

constexpr bool has_action(const Node& node) {
  return node.kind == Kind::action || node.kind == Kind::cleanup;
}

/// What a row of an outline stands for: a node, or under a plan's node a task, one of its methods,
/// or one of that method's subtasks.
struct Part {
  unsigned depth = 0;
  const Node* node = nullptr;
  const Task* task = nullptr;
  const Method* method = nullptr;
  const std::uint8_t* subtask = nullptr;
};

/// Each compound task is listed once, since tasks may call one another in a ring.
void for_each_part(const Definition& routine, auto&& visit) {
  NodeIndex ends[max_depth + 2];
  unsigned depth = 0;
  for (std::size_t at = 0; at < routine.nodes.size(); ++at) {
    const Node& node = routine.nodes[at];
    while (depth != 0 && ends[depth - 1] <= at) --depth;
    visit(Part{depth, &node});
    ends[depth++] = node.end;
    if (node.kind != Kind::plan) continue;
    for (const Task& task : node.domain->tasks) {
      if (task.methods != 0) visit(Part{depth, &node, &task});
      for (const Method& method : node.domain->methods.subspan(task.first_method, task.methods)) {
        visit(Part{depth + 1, &node, &task, &method});
        for (const std::uint8_t& subtask : method.subtasks)
          visit(Part{depth + 2, &node, &task, &method, &subtask});
      }
    }
  }
}

}  // namespace routines

template <class T, class Key>
const T* find_by(const auto& all, Key T::*key, Key wanted) {
  const auto found = std::ranges::find(all, wanted, key);
  return found != all.end() ? &*found : nullptr;
}

/// Any of the three texts may be empty.
struct OutlineRow {
  unsigned depth = 0;
  Label word;  ///< Such as "sequence", "timeout 3 s", "task" or "method".
  Label label = {};
  Label action = {};
};

struct Outline {
  explicit Outline(Memory* memory) : rows(memory) {}

  std::uint64_t key = 0;  ///< From all that the rows say. It is never zero.
  Array<OutlineRow> rows;
};

/// The outlines that creatures share. Threads may `add` at once; all else is for between thinks.
class Outlines {
 public:
  explicit Outlines(Memory* memory) : all_(memory) {}

  std::size_t size() const { return all_.size(); }

  const Outline* find(std::uint64_t key) const { return find_by(all_, &Outline::key, key); }

  /// Returns its key.
  std::uint64_t add(const Stage& stage, const routines::Definition& routine) {
    // The shape leaves out what a reloaded file may change without restarting the routine.
    std::uint64_t key = routine.shape;
    for_each_part(routine, [&](const routines::Part& part) {
      const routines::Node& node = *part.node;
      key = mix(key ^ hash_text(label_of(part))) ^ std::bit_cast<std::uint32_t>(node.number);
      key = mix(key) ^ (static_cast<unsigned>(node.aborts) * 4 + node.reactive * 2U + node.resumes);
    });
    key |= 1U;
    const LockGuard guard(lock_);
    if (find(key) != nullptr) return key;
    Outline& made = all_.push_back(Outline(all_.memory()));
    made.key = key;
    for_each_part(routine,
                  [&](const routines::Part& part) { made.rows.push_back(row_for(stage, part)); });
    return key;
  }

  void keep_if(auto&& is_used) {
    for (std::size_t i = all_.size(); i-- != 0;) {
      if (!is_used(all_[i].key)) all_.erase(i);
    }
  }

 private:
  static std::string_view label_of(const routines::Part& part) {
    if (part.subtask != nullptr)
      return *part.subtask == routines::later ? "" : part.node->domain->tasks[*part.subtask].label;
    return part.method != nullptr ? part.method->label
           : part.task != nullptr ? part.task->label
                                  : part.node->label;
  }

  static OutlineRow row_for(const Stage& stage, const routines::Part& part) {
    OutlineRow row{part.depth, {}, label_of(part)};
    if (part.task == nullptr) {
      row.word = Label(word_for(*part.node));
      if (has_action(*part.node)) row.action = action_name(stage, *part.node);
    } else if (part.subtask == nullptr) {
      row.word = Label(part.method != nullptr ? "method" : "task");
    } else if (*part.subtask == routines::later) {
      row.word = Label("plan the rest later");
    } else if (const auto& task = part.node->domain->tasks[*part.subtask]; task.methods != 0) {
      row.word = Label("do");
    } else {
      row.action = action_name(stage, task.leaf);
    }
    return row;
  }

  Array<Outline> all_;
  SpinLock lock_;
};

struct Light {
  static constexpr std::string_view running = "running";
  static constexpr std::string_view done = "done";  ///< An earlier subtask of an open method.

  std::uint32_t row = 0;
  std::string_view outcome;  ///< One of those two, or why the row was passed over.
  Label detail = {};

  friend bool operator==(const Light&, const Light&) = default;
};

/// How far one creature has got in the routine that it runs, or else in the one it asked last.
class RoutineRecord {
 public:
  explicit RoutineRecord(Memory* memory) : lights(memory), refusals_(memory) {}

  std::uint64_t outline = 0;  ///< A key among the Outlines, or zero.
  Array<Light> lights;        ///< In the order of the rows.

  /// `part` is a Node or a Method.
  void refuse(const void* part, std::string_view why, std::string_view detail) {
    refusals_.push_back({part, why, detail});
  }

  /// Call it at the end of each think.
  void close(Stage& stage, Outlines& outlines) {
    lights.clear();
    const routines::Definition* const routine = subject(stage);
    outline = routine != nullptr ? outlines.add(stage, *routine) : 0;
    if (routine != nullptr) light(stage, *routine);
    refusals_.clear();
  }

 private:
  struct Refused {
    const void* part;
    std::string_view why;
    Label detail;
  };

  const Refused* refusal_of(const routines::Part& part) const {
    if (part.subtask != nullptr || (part.task != nullptr && part.method == nullptr)) return nullptr;
    const void* const own = part.method != nullptr ? static_cast<const void*>(part.method)
                                                   : static_cast<const void*>(part.node);
    return find_by(refusals_, &Refused::part, own);
  }

  const routines::Definition* subject(const Stage& stage) {
    if (stage.cursor.shape != 0) {
      shape_ = stage.cursor.shape;
    } else {
      for (const routines::Definition& one : stage.definitions) {
        for_each_part(one, [&](const routines::Part& part) {
          if (refusal_of(part) != nullptr) shape_ = one.shape;
        });
      }
    }
    return find_by(stage.definitions, &routines::Definition::shape, shape_);
  }

  void light(Stage& stage, const routines::Definition& routine) {
    const std::span tips(stage.tips, routine.shape == stage.cursor.shape ? stage.code.count : 0);
    const ScopedValue shape(stage.marks.shape, routine.shape);
    std::optional<routines::Plan> plan;
    std::uint32_t row = 0;
    for_each_part(routine, [&](const routines::Part& part) {
      const routines::Node& node = *part.node;
      std::string_view outcome;
      if (part.task == nullptr) {
        const auto at = &node - routine.nodes.data();
        if (std::ranges::any_of(tips, [&](int tip) { return at < tip && tip <= node.end; }))
          outcome = Light::running;
        plan.reset();
        if (!outcome.empty() && node.kind == routines::Kind::plan)
          plan.emplace(*node.domain, stage.marks, node.mark).load();
      } else if (plan) {
        outcome = progress(*plan, part);
      }
      if (!outcome.empty())
        lights.push_back({row, outcome});
      else if (const Refused* const refused = refusal_of(part))
        lights.push_back({row, refused->why, refused->detail});
      ++row;
    });
  }

  /// Of a task that is open more than once, the innermost use.
  static std::string_view progress(const routines::Plan& plan, const routines::Part& part) {
    for (std::size_t level = plan.depth; level-- != 0;) {
      const routines::Method& method = plan.method(level);
      if (&part.node->domain->tasks[method.task] != part.task) continue;
      if (part.method != nullptr && part.method != &method) break;
      const std::uint8_t* const in_hand = &method.subtasks[plan.open[level].position];
      if (part.subtask == nullptr || part.subtask == in_hand) return Light::running;
      return part.subtask < in_hand ? Light::done : "";
    }
    return {};
  }

  Array<Refused> refusals_;
  std::uint32_t shape_ = 0;
};

}  // namespace wits::detail
