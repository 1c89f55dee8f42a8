// What each name in a formula stands for.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string_view>
#include <wits/data/detail/vocabulary.hpp>

namespace wits::detail::files {

/// One word may name several things. Then a stat comes first, and events and readings last, so that
/// nothing which a game adds changes the meaning of a file. After a fault, the term is a zero.
class FormulaNames {
  using Holds = Vocabulary::Holds;

 public:
  /// `it` is known only to a formula that `scores_bodies`.
  FormulaNames(Checker& checker, const Vocabulary& words, const Species& species,
               std::uint32_t line, bool scores_bodies)
      : checker_(checker),
        words_(words),
        species_(species),
        line_(line),
        scores_bodies_(scores_bodies) {}

  static bool is_built_in(std::string_view name) {
    // Files from before there was a `dormant_seconds` may have a stat of that name, which hides it.
    return name != "dormant_seconds" && find(inputs, name) != nullptr;
  }
  static bool is_body_property(std::string_view name) { return find(of_bodies, name) != nullptr; }

  Term term(std::string_view word) {
    const std::size_t dot = word.find('.');
    return dot == word.npos ? bare(word) : member(word.substr(0, dot), word.substr(dot + 1));
  }

 private:
  struct Meaning {
    std::string_view text;
    Op op;
    float number = 0;
  };
  static constexpr Meaning inputs[] = {{"elapsed_seconds", Op::elapsed_seconds, 0},
                                       {"dormant_seconds", Op::dormant_seconds, 0},
                                       {"action_seconds", Op::action_seconds, 0},
                                       {"distance_from_home", Op::distance_from_home, 0},
                                       {"random", Op::random, 0},
                                       {"forever", Op::number, forever},
                                       {"true", Op::number, 1},
                                       {"false", Op::number, 0}};
  static constexpr Meaning of_actions[] = {{"running", Op::running, 0},
                                           {"done", Op::done, 0},
                                           {"failed", Op::failed, 0},
                                           {"seconds_since", Op::seconds_since, 0}};
  static constexpr Meaning of_bodies[] = {{"age_seconds", Op::age_seconds, 0},
                                          {"distance", Op::distance, 0},
                                          {"is_enemy", Op::is_enemy, 0},
                                          {"is_free", Op::is_free, 0}};

  static const Meaning* find(std::span<const Meaning> meanings, std::string_view text) {
    for (const Meaning& one : meanings) {
      if (one.text == text) return &one;
    }
    return nullptr;
  }
  static Words texts(std::span<const Meaning> meanings) {
    Words all;
    for (const Meaning& one : meanings) all.push_back(one.text);
    return all;
  }
  static Term make(Op op, std::size_t index, std::size_t which = not_found) {
    return {.op = op,
            .index = static_cast<std::uint32_t>(index),
            .which = static_cast<std::uint32_t>(which)};
  }

  Term bare(std::string_view word) {
    Words stats;
    for (const StatRule& stat : species_.stats) stats.push_back(stat.name.view());
    if (const std::size_t stat = position(stats, word); stat != not_found)
      return make(Op::stat, stat);
    if (const Meaning* const input = find(inputs, word)) return {input->op, 0, input->number};
    if (const std::size_t index = position(words_.key_names, word); index != not_found) {
      if (words_.keys[index] == Holds::tracks) return key(Op::key_count, index);
      return key(words_.keys[index] == Holds::number ? Op::bare_number_key : Op::key_is_set, index);
    }
    if (const std::size_t index = position(words_.reading_names, word); index != not_found)
      return make(Op::reading, Term::itself, index);
    if (position(words_.event_names, word) != not_found) return *of_event(word, "");
    if (position(actions(), word) != not_found)
      checker_.fail(line_, "'{0}' is an action; did you mean '{0}.running'?", word);
    if (word == "it" && scores_bodies_)
      checker_.fail(line_, "'it' needs a property, as in 'it.distance'");
    checker_.pick(
        line_, "name", word,
        stats + texts(inputs) + words_.key_names + words_.reading_names + words_.event_names);
    return {};
  }

  Term member(std::string_view owner, std::string_view property) {
    if (const auto found = of_action(owner, property)) return *found;
    if (const auto found = of_key(owner, property)) return *found;
    if (owner == "it" && scores_bodies_) {
      if (const auto found = of_body(Term::candidate, property)) return *found;
    }
    if (!property.empty()) {
      if (const auto found = of_event(owner, property)) return *found;
    }
    explain(owner, property);
    return {};
  }

  Words actions() const {
    Words all = words_.action_names;
    for (const NamedOption& option : species_.named_options) all.push_back(option.name.view());
    return all;
  }

  /// Or of one named option of it.
  std::optional<Term> of_action(std::string_view owner, std::string_view property) const {
    const Meaning* const meaning = find(of_actions, property);
    const std::size_t index = position(actions(), owner);
    if (meaning == nullptr || index == not_found) return {};
    if (index < words_.action_names.size()) return make(meaning->op, index);
    const std::size_t option = index - words_.action_names.size();
    return make(meaning->op, species_.named_options[option].action, option);
  }

  std::optional<Term> of_key(std::string_view owner, std::string_view property) {
    const std::size_t index = position(words_.key_names, owner);
    if (index == not_found) return {};
    const Holds holds = words_.keys[index];
    if (property == "age_seconds") return key(Op::key_age_seconds, index);
    if (holds == Holds::number && property == "value") return key(Op::key_value, index);
    if (holds == Holds::tracks && property == "count") return key(Op::key_count, index);
    if (holds != Holds::sighting) return {};
    if (property == "distance") return key(Op::key_distance, index);
    const std::optional<Term> found = of_body(index, property);
    if (found) check_filled(checker_, words_, species_, line_, index);
    return found;
  }

  std::optional<Term> of_body(std::size_t subject, std::string_view property) const {
    if (const Meaning* const meaning = find(of_bodies, property)) return make(meaning->op, subject);
    const std::size_t reading = position(words_.reading_names, property);
    if (reading == not_found) return {};
    return make(Op::reading, subject, reading);
  }

  std::optional<Term> of_event(std::string_view owner, std::string_view property) const {
    std::size_t field = words_.event_field(owner, property);
    if (field == not_found && property == "count") field = words_.event_field(owner, "");
    if (field == not_found || words_.event_fields[field].field.sum == nullptr) return {};
    return make(Op::event_sum, 0, field);
  }

  Term key(Op op, std::size_t index) {
    check_filled(checker_, words_, species_, line_, index);
    return make(op, index);
  }

  /// Says which half of a name is at fault.
  void explain(std::string_view owner, std::string_view property) {
    const Words about_body = texts(of_bodies) + words_.reading_names;
    Words known;
    if (position(actions(), owner) != not_found) known = texts(of_actions);
    if (const std::size_t index = position(words_.key_names, owner); index != not_found) {
      const Holds holds = words_.keys[index];
      if (position(about_body, property) != not_found)
        checker_.fail(line_, "the key '{}' holds no sighting, so it has no {}", owner, property);
      if (property == "value")
        checker_.fail(line_, "the key '{}' holds no number, so it has no value", owner);
      known = known + (holds == Holds::sighting ? about_body : Words{"age_seconds"});
      if (holds == Holds::number) known.emplace_back("value");
      if (holds == Holds::tracks) known.emplace_back("count");
    }
    if (owner == "it" && scores_bodies_) known = known + about_body;
    for (const Vocabulary::Field& one : words_.event_fields) {
      if (one.event != owner) continue;
      if (one.name == property && one.field.latest != nullptr) {
        checker_.fail(line_, "'{0}.{1}' is no number; fill a key with it, by from = \"{0}.{1}\"",
                      owner, property);
      }
      if (one.field.sum != nullptr)
        known.push_back(one.name.empty() ? "count" : std::string_view(one.name));
    }
    if (!known.empty()) checker_.pick(line_, "property", property, known);
    if (owner == "it") checker_.fail(line_, "'it' belongs to the 'score' of a key's 'best'");
    if (find(of_actions, property) != nullptr) checker_.pick(line_, "action", owner, actions());
    Words owners = words_.key_names + words_.event_names;
    if (scores_bodies_) owners.emplace_back("it");
    checker_.pick(line_, words_.event_names.empty() ? "key" : "key or event", owner, owners);
  }

  Checker& checker_;
  const Vocabulary& words_;
  const Species& species_;
  std::uint32_t line_;
  bool scores_bodies_;
};

}  // namespace wits::detail::files
