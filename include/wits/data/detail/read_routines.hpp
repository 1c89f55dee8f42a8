// Turns the routines that a species uses into its tables of nodes.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>
#include <wits/data/detail/read_plan.hpp>
#include <wits/routine/detail/linker.hpp>

namespace wits::detail::files {

/// A subtree is copied into each place that names it, with this species' stats and keys.
class RoutineReader {
  using Type = Value::Type;
  using Kind = routines::Kind;
  using Node = routines::Node;

 public:
  RoutineReader(Checker& checker, const Vocabulary& words, Species& species)
      : checker_(checker),
        words_(words),
        tables_(species.routines),
        parts_(checker, words, species) {}

  /// Notes the routine that an entry names, or that any of its options do.
  void want_any_in(const Value& entry) {
    if (const Value* const name = entry.find("routine")) want(*name);
    if (const Value* const options = entry.find("best_of")) {
      for (const Value& option : options->items) want_any_in(option);
    }
  }
  void want(const Value& name) {
    const std::size_t index = words_.pick_routine(checker_, name);
    if (index != not_found && std::find(wanted_.begin(), wanted_.end(), index) == wanted_.end())
      wanted_.push_back(index);
  }

  void read_wanted() {
    std::vector<std::size_t> starts{0};
    for (const std::size_t index : wanted_) {
      first_ = starts.back();
      subtree(index, words_.routines[index].line, 0);
      starts.push_back(tables_.nodes.size());
    }
    routines::Linker linker(words_.saved_action_names, [this](unsigned node, const char* rule) {
      checker_.fail(lines_[first_ + node], "{}", rule);
    });
    for (std::size_t i = 0; i < wanted_.size() && !checker_.failed(); ++i) {
      first_ = starts[i];
      const routines::Definition fresh =
          linker.link({&tables_.nodes[first_], starts[i + 1] - first_});
      for (const routines::Definition& other : tables_.definitions) {
        if (other.id != fresh.id && other.shape != fresh.shape) continue;
        checker_.fail(lines_[first_], "rename '{}': it has the hash of '{}'", fresh.nodes[0].label,
                      other.nodes[0].label);
      }
      tables_.definitions.push_back(fresh);
    }
  }

 private:
  struct Word {
    std::string_view field;
    Node node;
  };
  /// From the outermost in. TOML gives no meaning to the order in which they are written.
  static constexpr Word decorators[] = {
      {"score", {.kind = Kind::option}},
      {"name", {.kind = Kind::named}},
      {"when", {.kind = Kind::guard, .aborts = routines::Aborts::self}},
      {"limit", {.kind = Kind::limit}},
      {"cooldown_seconds", {.kind = Kind::cooldown}},
      {"invert", {.kind = Kind::invert}},
      {"succeed", {.kind = Kind::succeed}},
      {"fail", {.kind = Kind::fail}},
      {"cleanup", {.kind = Kind::cleanup}},
      {"every", {.kind = Kind::service}},
      {"delay_seconds", {.kind = Kind::delay}},
      {"timeout_seconds", {.kind = Kind::timeout}},
      {"repeat", {.kind = Kind::repeat}},
      {"retry", {.kind = Kind::retry}}};
  static constexpr Word bodies[] = {
      {"action", {.kind = Kind::action}},
      {"routine", {.kind = Kind::named}},
      {"sequence", {.kind = Kind::sequence}},
      {"reactive_sequence", {.kind = Kind::sequence, .reactive = true}},
      {"resuming_sequence", {.kind = Kind::sequence, .resumes = true}},
      {"selector", {.kind = Kind::selector}},
      {"reactive_selector", {.kind = Kind::selector, .reactive = true}},
      {"random_selector", {.kind = Kind::random}},
      {"best_of", {.kind = Kind::scored}},
      {"parallel", {.kind = Kind::parallel}},
      {"alongside", {.kind = Kind::alongside}},
      {"condition", {.kind = Kind::condition}},
      {"set", {.kind = Kind::effect}},
      {"plan", {.kind = Kind::plan}}};
  /// A field, and the one that it goes with.
  static constexpr std::pair<std::string_view, std::string_view> companions[] = {
      {"tuning", "action"}, {"aborts", "when"}, {"commitment", "best_of"}, {"needed", "parallel"},
      {"tasks", "plan"},    {"steps", "plan"},  {"budget", "plan"},        {"resumes", "plan"}};

  static Words fields_of(std::span<const Word> words) {
    Words all;
    for (const Word& word : words) all.push_back(word.field);
    return all;
  }

  void subtree(std::size_t index, std::uint32_t line, std::size_t depth) {
    const Value& table = words_.routines[index];
    if (std::find(open_.begin(), open_.end(), table.key) != open_.end()) {
      std::string path;
      for (const std::string_view outer : open_) path.append(outer).append(" has ");
      return checker_.fail(line, "the routines contain each other in a cycle: {}{}", path,
                           table.key);
    }
    open_.emplace_back(table.key);
    const std::size_t at = add({.kind = Kind::named, .label = parts_.keep(table.key)}, line, depth);
    if (checker_.is(table, Type::table)) branch(table, depth + 1);
    close_from(at, at + 1);
    open_.pop_back();
  }

  void branch(const Value& entry, std::size_t depth) {
    if (checker_.failed()) return;
    if (entry.type == Type::text) return named_by(entry, depth);
    const Word* const body = body_of(entry);
    if (body == nullptr) return;
    const std::size_t first = tables_.nodes.size();
    for (const Word& word : decorators) {
      const Value* const value = entry.find(word.field);
      if (value == nullptr || is_turned_off(word.node.kind, *value)) continue;
      add(decorator(word.node, *value, entry), value->line, depth++);
    }
    const Value& value = *entry.find(body->field);
    if (body->node.kind == Kind::named) {
      const std::size_t last = tables_.nodes.size();
      if (const std::size_t index = words_.pick_routine(checker_, value); index != not_found)
        subtree(index, value.line, depth);
      return close_from(first, last);
    }
    const std::size_t at = add(filled(body->node, value, entry), value.line, depth);
    if (body->node.kind >= Kind::sequence && checker_.is(value, Type::list)) {
      for (const Value& child : value.items) branch(child, depth + 1);
    }
    close_from(first, at + 1);
  }

  /// A bare name is an action with its defaults, or a subtree.
  void named_by(const Value& name, std::size_t depth) {
    const std::size_t index =
        checker_.pick(name, "action or routine", words_.action_names + words_.routine_names);
    if (index == not_found) return;
    if (index >= words_.action_names.size())
      return subtree(index - words_.action_names.size(), name.line, depth);
    const std::size_t at = add(parts_.leaf(name), name.line, depth);
    close_from(at, at + 1);
  }

  /// Null after a fault.
  const Word* body_of(const Value& entry) {
    Words known = fields_of(bodies) + fields_of(decorators);
    for (const auto& companion : companions) known.push_back(companion.first);
    if (!checker_.has_only(entry, known)) return nullptr;
    for (const auto& [field, partner] : companions) {
      if (entry.find(field) != nullptr && entry.find(partner) == nullptr)
        checker_.fail(entry.line_of(field), "'{}' goes with '{}'", field, partner);
    }
    const Word* body = nullptr;
    for (const Word& word : bodies) {
      if (entry.find(word.field) == nullptr) continue;
      if (body != nullptr) {
        checker_.fail(entry.line_of(word.field),
                      "a branch has '{}' or '{}', not both; put them in a sequence", body->field,
                      word.field);
      }
      body = &word;
    }
    if (body == nullptr)
      checker_.fail(entry.line, "this branch does nothing; {}", advice("", fields_of(bodies)));
    return checker_.failed() ? nullptr : body;
  }

  bool is_turned_off(Kind kind, const Value& value) {
    return kind >= Kind::invert && kind <= Kind::fail && checker_.is(value, Type::boolean) &&
           value.number == 0;
  }

  Node decorator(Node node, const Value& value, const Value& entry) {
    switch (node.kind) {
      case Kind::option:
        node.call = parts_.number(&value);
        break;
      case Kind::named:
        if (checker_.is(value, Type::text)) node.label = parts_.keep(value.text);
        break;
      case Kind::guard:
        node.call = parts_.condition(&value);
        node.label = parts_.keep(value.text);
        if (const Value* const aborts = entry.find("aborts")) {
          const std::size_t which =
              checker_.pick(*aborts, "word", {"nothing", "self", "lower", "both"});
          node.aborts = static_cast<routines::Aborts>(which % 4);
        }
        break;
      case Kind::cleanup:
        if (value.type == Type::table) checker_.has_only(value, {"action", "tuning"});
        node = parts_.leaf(value);
        node.kind = Kind::cleanup;
        break;
      case Kind::service:
        if (!checker_.has_only(value, {"seconds", "set"}) ||
            checker_.require(value, "seconds") == nullptr)
          break;
        node.number = parts_.constant(*value.find("seconds"));
        node.call = parts_.effect(checker_.require(value, "set"));
        break;
      case Kind::limit:
      case Kind::repeat:
      case Kind::retry:
        node.number = parts_.count(value);
        break;
      case Kind::cooldown:
      case Kind::delay:
      case Kind::timeout:
        node.number = parts_.constant(value);
        break;
      default:
        break;
    }
    return node;
  }

  Node filled(Node node, const Value& value, const Value& entry) {
    const Value* const needed = entry.find("needed");
    const Value* const commitment = entry.find("commitment");
    if (node.kind == Kind::action) return parts_.leaf(entry);
    if (node.kind == Kind::plan) return PlanReader(checker_, words_, tables_, parts_).read(entry);
    if (node.kind == Kind::effect) node.call = parts_.effect(&value);
    if (node.kind == Kind::condition) {
      node.call = parts_.condition(&value);
      node.label = parts_.keep(value.type == Type::text ? value.text : "a constant");
    }
    if (node.kind == Kind::parallel)
      node.number =
          needed != nullptr ? parts_.count(*needed) : static_cast<float>(value.items.size());
    if (commitment != nullptr) node.number = parts_.constant(*commitment);
    return node;
  }

  std::size_t add(const Node& node, std::uint32_t line, std::size_t depth) {
    parts_.count_one(line);
    if (depth > routines::max_depth) checker_.fail(line, "a tree can be at most 32 nodes deep");
    lines_.push_back(line);
    tables_.nodes.push_back(node);
    return tables_.nodes.size() - 1;
  }

  /// These nodes' branches end with the last node that was added.
  void close_from(std::size_t first, std::size_t last) {
    for (; first < last; ++first)
      tables_.nodes[first].end = static_cast<routines::NodeIndex>(tables_.nodes.size() - first_);
  }

  Checker& checker_;
  const Vocabulary& words_;
  RoutineTables& tables_;
  PartReader parts_;
  std::vector<std::size_t> wanted_;
  Words open_;                        // The subtrees that are being read.
  std::vector<std::uint32_t> lines_;  // Of each node.
  std::size_t first_ = 0;             // The root of the routine in hand.
};

}  // namespace wits::detail::files
