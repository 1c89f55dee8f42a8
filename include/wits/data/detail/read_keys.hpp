// Turns the entries of a species' `keys` into the steps that fill them.
#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <wits/data/detail/read_rules.hpp>

namespace wits::detail::files {

class KeyReader {
  using Type = Value::Type;
  using Do = KeyStep::Do;
  using Holds = Vocabulary::Holds;

 public:
  KeyReader(Checker& checker, const Vocabulary& words, Species& species)
      : checker_(checker),
        words_(words),
        species_(species),
        fields_(checker, words),
        rules_(checker, words, species) {}

  /// One source, or a list of them.
  void read(const Value& entry, std::uint32_t key) {
    const std::span<const Value> sources = one_or_many(entry);
    if (sources.empty() || sources.size() > max_sources) {
      return checker_.fail(entry.line, "give the key '{}' from 1 to {} sources", entry.key,
                           max_sources);
    }
    std::vector<KeyStep> fills;
    bool from_enemies = false;
    for (const Value& source : sources) {
      KeyStep step{.key = key, .is_only_source = sources.size() == 1};
      if (read_source(source, step)) fills.push_back(step);
      from_enemies = from_enemies || (step.enemies && step.what != Do::track);
    }
    if (words_.keys[key] == Holds::tracks && !fills.empty()) put_track_last(entry, fills);
    if (from_enemies && key >= max_enemy_keys) {
      checker_.fail(entry.line, "to hold enemies, '{}' must be among a creature's first {} keys",
                    entry.key, max_enemy_keys);
    }

    if (from_enemies) species_.key_steps.push_back({.key = key, .what = Do::drop_former_enemy});
    for (std::size_t i = 0; i < fills.size(); ++i) {
      fills[i].fallbacks = static_cast<std::uint8_t>(fills.size() - i - 1);
      species_.key_steps.push_back(fills[i]);
    }
    for (const Value& source : sources) {
      if (const Formula when = rules_.condition(source.find("forget_when")); when != Formula::none)
        species_.key_steps.push_back({.key = key, .what = Do::forget, .when = when});
    }
    if (from_enemies) species_.key_steps.push_back({.key = key, .what = Do::note_enemy});
  }

  /// Picking the best of the nearest one would be no choice. For a species that gives no quotas.
  void notice_several() {
    if (!compared_) return;
    const auto several = static_cast<unsigned>(std::popcount(compared_.bits));
    const unsigned room = Senses::max_sightings - (total_quota(species_.senses) - several);
    species_.senses.quotas[0] = {compared_, static_cast<std::uint8_t>(lesser(8U, room / several))};
    species_.senses.acuity = Acuity(species_.senses);
  }

 private:
  static constexpr std::size_t max_sources = 8;

  /// That step drops whatever is too old or of another kind, and so must follow those that add.
  void put_track_last(const Value& entry, std::vector<KeyStep>& steps) {
    const auto adds = [](const KeyStep& step) { return step.what != Do::track; };
    if (steps.end() - std::stable_partition(steps.begin(), steps.end(), adds) != 1) {
      checker_.fail(entry.line, "give the key '{}' one 'track', which can list many kinds",
                    entry.key);
    }
  }

  /// False if the source needs no step.
  bool read_source(const Value& source, KeyStep& step) {
    const Words sorts{"nearest", "value", "from", "best", "track"};
    if (source.type == Type::table &&
        !checker_.has_only(source,
                           sorts + Words{"when", "forget_when", "score", "commitment", "sort"})) {
      return false;
    }
    const Value* how = nullptr;
    int count = 0;
    for (const std::string_view sort : sorts) {
      if (const Value* const found = source.find(sort)) how = found, ++count;
    }
    if (count != 1) {
      checker_.fail(source.line,
                    "give the key '{0}' one of nearest, best, track, value and from, as in "
                    "{0}.nearest = \"KIND\"",
                    source.key);
      return false;
    }
    const bool by_game = how->key == "from" && how->text == "game";
    if (by_game) {
      if (source.find("when") != nullptr)
        checker_.fail(source.line_of("when"), "'when' has no say over a key that the game fills");
    } else {
      check_holds(source, step.key, *how);
      read_how(source, *how, step);
    }
    const auto only_with = [&](std::string_view field, bool is_there, std::string_view partner) {
      if (!is_there && source.find(field) != nullptr)
        checker_.fail(source.line_of(field), "'{}' goes with {}", field, partner);
    };
    only_with("score", how->key == "best", "'best'");
    only_with("commitment", how->key == "best", "'best'");
    only_with("sort", step.what == Do::noise, "from = \"noise\"");
    step.when = rules_.condition(source.find("when"));
    return !by_game;
  }

  void check_holds(const Value& source, std::uint32_t key, const Value& how) {
    const Holds holds = words_.keys[key];
    const std::string_view sort = how.key;
    if (holds == Holds::tracks && sort == "from" && how.text != "noise") return;
    if (holds == Holds::tracks && sort != "track") {
      checker_.fail(source.line, "the key '{0}' holds several bodies; write {0}.track = \"KIND\"",
                    source.key);
    }
    if (sort == "track" && holds != Holds::tracks)
      checker_.fail(source.line, "the key '{}' is no TrackKey; did you mean 'nearest'?",
                    source.key);
    if (sort != "track" && holds != (sort == "value" ? Holds::number : Holds::sighting)) {
      checker_.fail(source.line, "the key '{}' does not hold a {}", source.key,
                    sort == "value" ? "number" : "sighting");
    }
  }

  void read_how(const Value& source, const Value& how, KeyStep& step) {
    if (how.key == "value") {
      step.what = Do::value;
      step.value = rules_.number(&how);
    } else if (how.key == "from") {
      read_from(source, how, step);
    } else if (how.key == "best") {
      read_best(source, how, step);
    } else {
      read_kinds(how, step, {});
      step.what = how.key == "track" ? Do::track : step.enemies ? Do::nearest_enemy : Do::nearest;
    }
  }

  void read_from(const Value& source, const Value& from, KeyStep& step) {
    std::vector<std::string> paths;
    std::vector<std::uint32_t> fields;
    for (std::uint32_t i = 0; i < words_.event_fields.size(); ++i) {
      const Vocabulary::Field& one = words_.event_fields[i];
      const std::string path = fmt::format("{}.{}", one.event, one.name);
      if (one.field.latest != nullptr) {
        paths.push_back(path);
        fields.push_back(i);
      } else if (path == from.text) {
        checker_.fail(from.line, "'{}' is a number; a key needs an EntityId, Point or Sighting",
                      path);
      }
    }
    const std::size_t which =
        checker_.pick(from, "source", Words{"noise", "game"} + Words(paths.begin(), paths.end()));
    if (which == not_found) return;
    if (which >= 2) {
      step.what = Do::event;
      step.index = fields[which - 2];
      return;
    }
    step.what = Do::noise;
    if (species_.senses.hearing == 0 || !species_.senses.interests) {
      checker_.fail(source.line, "the species '{}' needs hearing and interests to hear noises",
                    species_.name.view());
    }
    if (const Value* const sort = source.find("sort")) {
      step.index = static_cast<std::uint32_t>(species_.noise_sorts.size());
      fields_.read(*sort, species_.noise_sorts.push_back({}));
    }
  }

  void read_best(const Value& source, const Value& best, KeyStep& step) {
    Words tracking;
    for (std::size_t i = 0; i < words_.keys.size(); ++i) {
      if (words_.keys[i] == Holds::tracks) tracking.push_back(words_.key_names[i]);
    }
    if (position(tracking, best.text) != not_found &&
        position(words_.kind_names, best.text) == not_found) {
      step.what = Do::best_tracked;
      step.index = static_cast<std::uint32_t>(position(words_.key_names, best.text));
      check_filled(checker_, words_, species_, best.line, step.index, "'best'");
      for (const KeyStep& earlier : species_.key_steps)
        step.enemies = step.enemies || (earlier.key == step.index && earlier.enemies);
    } else {
      step.what = Do::best;
      read_kinds(best, step, best.type == Type::list ? Words{} : tracking);
    }
    step.value = rules_.body_score(checker_.require(source, "score"));
    fields_.read_field(source, "commitment", step.commitment);
    if (step.commitment < 0)
      checker_.fail(source.line_of("commitment"), "'commitment' must be 0 or more");
  }

  /// A game's own kind called "enemies" hides that word. `others` are only to suggest.
  void read_kinds(const Value& names, KeyStep& step, const Words& others) {
    const Kinds interests = species_.senses.interests;
    for (const Value& one : one_or_many(names)) {
      const std::size_t index =
          checker_.pick(one, "kind", words_.kind_names + Words{"enemies"} + others);
      if (index == not_found) return;
      const bool is_kind = index < words_.kinds.size();
      if (is_kind)
        step.kinds = step.kinds | words_.kinds[index];
      else
        step.enemies = true;
      if (is_kind ? (words_.kinds[index] & interests) != words_.kinds[index] : !interests) {
        checker_.fail(one.line,
                      "the species '{}' never notices '{}'; add {} to its senses' interests",
                      species_.name.view(), one.text, is_kind ? "it" : "the teams");
      }
    }
    if (!step.kinds && !step.enemies) checker_.fail(names.line, "'{}' names no kind", names.key);
    if (names.key != "nearest") compared_ = compared_ | (step.enemies ? interests : step.kinds);
  }

  Checker& checker_;
  const Vocabulary& words_;
  Species& species_;
  FieldReader fields_;
  RuleReader rules_;
  Kinds compared_{};
};

}  // namespace wits::detail::files
