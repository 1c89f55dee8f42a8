// Reads what a species may do: its instincts, choices, scored options and node instincts.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <wits/data/detail/read_fields.hpp>

namespace wits::detail::files {

class RuleReader {
  using Type = Value::Type;

 public:
  RuleReader(Checker& checker, const Vocabulary& words, Species& species)
      : checker_(checker), words_(words), species_(species), fields_(checker, words) {}

  /// Lists the named options of an entry, so that any formula can ask about them.
  void declare(const Value& entry) {
    if (const Value* const options = entry.find("best_of")) {
      for (const Value& option : options->items) declare_option(option);
    } else {
      declare_option(entry);
    }
  }

  Formula number(const Value* source) { return formula(source, FormulaParser::Use::number); }
  Formula condition(const Value* source) { return formula(source, FormulaParser::Use::condition); }
  Formula body_score(const Value* source) {
    return formula(source, FormulaParser::Use::body_score);
  }

  /// An entry of `instincts` or `choices`.
  void read(const Value& entry, Priority priority) {
    const Value* const options = entry.find("best_of");
    if (options == nullptr) {
      if (const Value* const score = entry.find("score"))
        checker_.fail(score->line, "'score' belongs to the options of a 'best_of'");
      if (checker_.has_only(entry, {"action", "tuning", "routine", "when", "priority", "best_of",
                                    "inherit", "name", "cooldown_seconds", "retry_seconds"}))
        read_attempt(entry, priority);
      return;
    }
    if (!checker_.has_only(entry, {"best_of", "commitment", "when", "priority"}) ||
        !checker_.is(*options, Type::list)) {
      return;
    }
    ActionRule group{.when = condition(entry.find("when")),
                     .options = static_cast<std::uint32_t>(options->items.size())};
    fields_.read_field(entry, "priority", priority);
    fields_.read_field(entry, "commitment", group.commitment);
    if (group.commitment < 0)
      checker_.fail(entry.line_of("commitment"), "'commitment' must be 0 or more");
    if (group.options == 0) checker_.fail(options->line, "'best_of' has no options");
    add(entry, group);
    for (const Value& option : options->items) {
      if (checker_.has_only(option, {"action", "tuning", "routine", "when", "priority", "score",
                                     "name", "cooldown_seconds", "retry_seconds"}) &&
          checker_.require(option, "score") != nullptr) {
        read_attempt(option, priority);
      }
    }
  }

  /// Fills in the action, its position and its bindings.
  void read_action(const Value& entry, ActionRule& rule) {
    rule.first_binding = static_cast<std::uint32_t>(species_.bindings.size());
    FieldReader tuner(checker_, words_);
    tuner.allow_formulas(species_, rule.action);
    rule.index = static_cast<std::uint32_t>(tuner.read_action(entry, rule.action));
    rule.last_binding = static_cast<std::uint32_t>(species_.bindings.size());
    check_needs(entry, rule.action, 0);
  }

  void read_node_instinct(const Value& entry) {
    if (species_.node_instincts.size() == max_rules)
      checker_.fail(entry.line, "a species can have at most {} node instincts", max_rules);
    Instinct& instinct = species_.node_instincts.push_back({});
    fields_.read(entry, instinct);
    if (!instinct.action && instinct.reports.empty())
      checker_.fail(entry.line, "a node instinct needs an 'action' or 'reports'");
    // A report's subject stands in for the first need.
    check_needs(entry, instinct.action, instinct.when_reported.empty() ? 0 : 1);
    if (const Value* const key = entry.find("when_set"); key != nullptr && !checker_.failed())
      check_filled(key->line, "this instinct", key->text);
  }

 private:
  /// Entries may share a name, and so a cooldown, if they share an action. A routine has its own.
  void declare_option(const Value& entry) {
    const Value* const routine = entry.find("routine");
    const Value* const name = entry.find("name") != nullptr ? entry.find("name") : routine;
    const Value* const action = entry.find("action");
    if (routine != nullptr) words_.pick_routine(checker_, *routine);
    if (name == nullptr || (action == nullptr && routine == nullptr) ||
        !checker_.is(*name, Type::text))
      return;
    const Words& actions = words_.action_names;
    if (!FormulaParser::is_free(name->text) ||
        std::find(actions.begin(), actions.end(), name->text) != actions.end()) {
      checker_.fail(name->line,
                    "an option cannot be called '{}': use letters, digits and _, and a name that "
                    "formulas do not have already",
                    Checker::shown(name->text));
    }
    const std::size_t index =
        routine != nullptr ? words_.routine_action : checker_.pick(*action, "action", actions);
    const NamedOption option{checker_.name(name->line, name->text),
                             static_cast<std::uint32_t>(index)};
    if (checker_.failed() || species_.named_options.size() == max_rules) return;
    for (const NamedOption& other : species_.named_options) {
      if (!(other.name == option.name)) continue;
      if (other.action != option.action)
        checker_.fail(name->line, "'{}' is an option of {} already", name->text,
                      actions[other.action]);
      return;
    }
    species_.named_options.push_back(option);
  }

  /// A number or a boolean is a formula too.
  Formula formula(const Value* source, FormulaParser::Use use) {
    if (source == nullptr) return Formula::none;
    if (source->type == Type::text)
      return FormulaParser(checker_, words_, species_, *source).run(use);
    Term constant{.number = static_cast<float>(source->number != 0)};
    if (source->type == Type::number)
      fields_.read(*source, constant.number);
    else if (source->type != Type::boolean)
      checker_.is(*source, Type::text);
    species_.terms.push_back(constant);
    return static_cast<Formula>(species_.terms.size() - 1);
  }

  void read_attempt(const Value& entry, Priority priority) {
    if (entry.find("routine") == nullptr && checker_.require(entry, "action") == nullptr) return;
    ActionRule rule{.when = condition(entry.find("when")),
                    .score = number(entry.find("score")),
                    .priority = priority};
    read_action(entry, rule);
    fields_.read_field(entry, "priority", rule.priority);
    read_terms(entry, rule);
    add(entry, rule);
  }

  void read_terms(const Value& entry, ActionRule& rule) {
    fields_.read_field(entry, "routine", rule.name);
    fields_.read_field(entry, "name", rule.name);
    fields_.read_field(entry, "cooldown_seconds", rule.cooldown_seconds);
    fields_.read_field(entry, "retry_seconds", rule.retry_seconds);
    for (const std::string_view field : {"cooldown_seconds", "retry_seconds"}) {
      if (const Value* const time = entry.find(field); time != nullptr && time->number < 0)
        checker_.fail(time->line, "'{}' must be 0 or more", field);
    }
    std::uint32_t position = 0;
    for (const ActionRule& earlier : species_.rules)
      position +=
          std::uint32_t{earlier.action && earlier.index == rule.index && earlier.name.empty()};
    rule.option = OptionKey::of(rule.terms(), position);
  }

  void add(const Value& entry, const ActionRule& rule) {
    if (species_.rules.size() == max_rules) {
      checker_.fail(entry.line, "'{}' has more than {} instincts, choices and options",
                    species_.name.view(), max_rules);
    }
    species_.rules.push_back(rule);
  }

  void check_needs(const Value& entry, const AnyAction& action, std::size_t first) {
    const std::span<const std::string_view> needs = core_of(action).needs();
    for (std::size_t i = first; i < needs.size(); ++i)
      check_filled(entry.line_of("action"), action.name(), needs[i]);
  }

  void check_filled(std::uint32_t line, std::string_view user, std::string_view key) {
    if (species_.fills(checker_.pick(line, "key", key, words_.key_names))) return;
    checker_.fail(line,
                  "{} needs the key '{}', which the species '{}' never fills; add it to its keys",
                  user, key, species_.name.view());
  }

  Checker& checker_;
  const Vocabulary& words_;
  Species& species_;
  FieldReader fields_;
};

}  // namespace wits::detail::files
