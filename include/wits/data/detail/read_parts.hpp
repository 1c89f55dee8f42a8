// Reads what trees and plans are both made of: leaves, conditions, effects and numbers.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>
#include <wits/data/detail/read_rules.hpp>

namespace wits::detail::files {

/// Of a species' routines together, since each use of a subtree compiles its formulas again.
inline constexpr std::size_t max_routine_terms = 32768;

/// What it returns points into the species' RoutineTables.
class PartReader {
  using Call = routines::Call;

 public:
  PartReader(Checker& checker, const Vocabulary& words, Species& species)
      : checker_(checker),
        words_(words),
        species_(species),
        fields_(checker, words),
        rules_(checker, words, species) {}

  /// While this is set, formulas are of a plan's facts, and it gains a bit for each stat they read.
  std::uint32_t* facts_read = nullptr;

  /// A node, a task or a method.
  void count_one(std::uint32_t line) {
    if (count_++ == 0) first_term_ = species_.terms.size();
    if (count_ > routines::max_nodes) {
      checker_.fail(line,
                    "the routines of '{}' have more than {} nodes, tasks and methods, counting "
                    "each use of a subtree",
                    species_.name.view(), routines::max_nodes);
    }
    if (species_.terms.size() - first_term_ > max_routine_terms)
      checker_.fail(line, "the routines of '{}' have formulas of more than {} terms in all",
                    species_.name.view(), max_routine_terms);
  }

  std::string_view keep(std::string_view label) {
    return species_.routines.labels.emplace_back(Checker::shown(label));
  }

  float constant(const Value& value) {
    float number = 0;
    fields_.read(value, number);
    if (number < 0) checker_.fail(value.line, "'{}' must be 0 or more", value.key);
    return number;
  }
  float count(const Value& value) {
    const float number = constant(value);
    if (std::floor(number) != number || (number > 1.0e7F && number < huge)) {
      checker_.fail(value.line, "'{}' takes a whole number up to 10000000, or \"forever\"",
                    value.key);
    }
    return number;
  }

  // Each of these is no call at all if `source` is null.

  Call number(const Value* source) { return asking(source, &RuleReader::number); }
  Call condition(const Value* source) { return asking(source, &RuleReader::condition); }

  /// A table that gives a formula for each stat to set.
  Call effect(const Value* source) {
    if (source == nullptr || !checker_.is(*source, Value::Type::table)) return {};
    Words stats;
    for (const StatRule& stat : species_.stats) stats.push_back(stat.name.view());
    Effect& effect = species_.routines.effects.emplace_back();
    for (const Value& field : source->items) {
      const std::size_t stat = checker_.pick(field.line, "stat", field.key, stats);
      if (stat != not_found)
        effect.push_back({static_cast<std::uint32_t>(stat), formula(field, &RuleReader::number)});
    }
    return {words_.hooks->set, &effect};
  }

  /// From a table with an `action`, or from an action's name.
  routines::Node leaf(const Value& entry) {
    if (entry.type != Value::Type::table) {
      Value table{.line = entry.line, .key = entry.key, .items = {entry}};
      table.items[0].key = "action";
      return leaf(table);
    }
    ActionRule& rule = species_.routines.leaves.emplace_back();
    if (checker_.require(entry, "action") != nullptr) rules_.read_action(entry, rule);
    if (checker_.failed()) return {};
    return {.action = static_cast<std::uint8_t>(rule.index),
            .layers = words_.layers[rule.index],
            .call = rule.first_binding == rule.last_binding
                        ? Call{nullptr, core_of(rule.action).bytes}
                        : Call{words_.hooks->tune, &rule}};
  }

 private:
  using Compile = Formula (RuleReader::*)(const Value*);

  Call asking(const Value* source, Compile compile) {
    if (source == nullptr) return {};
    return {words_.hooks->ask, &species_.routines.formulas.emplace_back(formula(*source, compile))};
  }

  Formula formula(const Value& source, Compile compile) {
    if (checker_.failed()) return Formula::none;
    const std::size_t first = species_.terms.size();
    const Formula whole = (rules_.*compile)(&source);
    for (std::size_t i = first; facts_read != nullptr && i < species_.terms.size(); ++i) {
      const Term& term = species_.terms[i];
      if (term.op == Op::stat) *facts_read |= 1U << term.index;
      if (term.op > Op::stat && term.op <= Op::running) {
        checker_.fail(source.line,
                      "a plan looks ahead, so its formulas can read only stats; put the rest of "
                      "'{}' in the 'update' of a stat",
                      Checker::shown(source.text));
      }
    }
    return whole;
  }

  Checker& checker_;
  const Vocabulary& words_;
  Species& species_;
  FieldReader fields_;
  RuleReader rules_;
  std::size_t count_ = 0;
  std::size_t first_term_ = 0;
};

}  // namespace wits::detail::files
