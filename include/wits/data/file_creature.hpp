// FileCreature: a creature whose senses, stats and choices come from a creature file.
#pragma once

#include <any>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <limits>
#include <optional>
#include <span>
#include <string_view>
#include <wits/agent/choice.hpp>
#include <wits/blackboard/detail/key_bits.hpp>
#include <wits/blackboard/detail/tracking.hpp>
#include <wits/data/detail/lookups.hpp>
#include <wits/data/detail/routine_calls.hpp>

namespace wits {

template <class Creature>
class Bestiary;

/// Only the specialisation for `Keys<...>` and `Actions<...>` can be used.
template <class Creature, class KeyList, class ActionList>
class FileCreature {
  static_assert(
      sizeof(KeyList) == 0,
      "wits: a creature derives from FileCreature<Itself, Keys<...>, Actions<...>>, in that order");
};

/// The lists are all that a file may name, and one such type serves every species in it:
///
///     struct Animal : FileCreature<Animal, Keys<Food>, Actions<GotoFood, WanderSimple>> {};
///
/// Get one from a Bestiary, which must outlive it and its snapshots.
template <class Creature, class... K, class... A>
class FileCreature<Creature, Keys<K...>, Actions<A...>>
    : public AIPlayer<Creature, Keys<K...>, Actions<A...>> {
  using Formula = detail::files::Formula;
  using Op = detail::files::Op;

 public:
  /// As the file calls it.
  std::string_view species_name() const { return name_.view(); }

  /// The value of a stat, or nothing if its species has none of that name.
  std::optional<float> stat(std::string_view name) const {
    const std::size_t index = find_stat(name);
    if (index == detail::files::max_stats) return {};
    return value_of(species_->stats[index]);
  }

  /// Sets a stat. False, changing nothing, if its species has no stat of that name or the value is
  /// not finite.
  bool set_stat(std::string_view name, float value) {
    const std::size_t index = find_stat(name);
    if (index == detail::files::max_stats || !detail::finite(value)) return false;
    catch_up();
    stats_[index].value = value;
    return true;
  }

  /// What its species wants a node to have: give each to `AINode::instincts().set`. They last until
  /// the next reload.
  std::span<const Instinct> node_instincts() const {
    if (!has_species()) return {};
    return {species_->node_instincts.data(), species_->node_instincts.size()};
  }

  // The hooks of a creature. To add to one, hide it and call it.

  /// Those of its species.
  const Senses& senses() const { return prepared_senses(*this, &FileCreature::senses); }

  /// Gives each stat of its species a first value.
  void roll_stats(Random& random) {
    if (!has_species()) return;
    stats_.resize(0);
    for (const auto& rule : species_->stats) stats_.push_back({rule.id, rule.roll(random)});
    revision_ = species_->revision;
    luck_ = static_cast<std::uint32_t>(Random(random).bits());
  }

  /// Fills the keys and then updates the stats, as the file says.
  void analyze_world(const Percepts& seen) {
    if (!has_species()) return;
    if (revision_ != species_->revision) [[unlikely]]
      catch_up();
    const detail::files::KeyStep* const last = species_->key_steps.end();
    for (const auto* step = species_->key_steps.begin(); step != last; ++step) {
      if (!allows(step->when)) continue;
      bool filled = false;
      detail::visit_type<K...>(step->key,
                               [&]<class One>(detail::Tag<One>)
                                   WITS_DETAIL_INLINE_LAMBDA { filled = fill<One>(*step, seen); });
      if (step->fallbacks != 0 && filled) [[unlikely]]
        step += step->fallbacks;
    }
    for (std::size_t i = 0; i < species_->stats.size(); ++i) {
      const Formula update = species_->stats[i].update;
      if (update != Formula::none) stats_[i].value = evaluate(update);
    }
  }

  /// Attempts its species' rules in order.
  void choose_action(auto& choice) const {
    if (species_ == nullptr) return;
    auto& chooser = detail::core_of(choice);
    const detail::files::ActionRule* const last = species_->rules.end();
    for (const auto* rule = species_->rules.begin(); rule != last; rule += 1 + rule->options) {
      if (!allows(rule->when)) continue;
      if (rule->options == 0 ? attempt(*rule, chooser) : attempt_options(rule, chooser)) break;
    }
    chooser.skip(
        detail::files::max_rules);  // For a game that makes attempts of its own after these.
  }

  /// A creature with members of its own saves this part too: `WITS_FIELDS(base(), wounds)`.
  constexpr FileCreature& base() { return *this; }

  WITS_FIELDS(name_, luck_, stats_, enemy_keys_)
  /// Leaves it with no species, until `Bestiary::adopt`.
  Result<> after_load() {
    if (species_ != nullptr && !(species_->name == name_)) species_ = nullptr;
    revision_ = 0;
    return {};
  }

 private:
  friend class Bestiary<Creature>;

  /// The second argument shows that the game has not hidden `senses` with a hook of its own.
  friend const detail::PreparedSenses& prepared_senses(const FileCreature& creature,
                                                       const Senses& (FileCreature::* /*hook*/)()
                                                           const) {
    return creature.species_ != nullptr ? creature.species_->senses : detail::files::blind;
  }

  friend std::span<const detail::routines::Definition> file_routines(const FileCreature& creature) {
    if (creature.species_ == nullptr) return {};
    const auto& all = creature.species_->routines.definitions;
    return {all.data(), all.size()};
  }
  /// For traces, which show these in place of the fields that a save needs.
  friend void for_each_file_stat(const FileCreature& creature, auto&& visit) {
    if (creature.species_ == nullptr) return;
    for (const auto& rule : creature.species_->stats)
      visit(rule.name.view(), creature.value_of(rule));
  }
  friend const detail::files::RoutineHooks& routine_hooks(const FileCreature* /*type*/) {
    return detail::files::RoutineCalls<FileCreature, Creature>::hooks;
  }
  friend struct detail::files::RoutineCalls<FileCreature, Creature>;

  friend FileCreature* wits_saved_base(FileCreature* creature) { return creature; }

  friend void wits_note_bestiary(const FileCreature& creature, std::any& link) {
    if (creature.species_ == nullptr) return;
    auto* const known = std::any_cast<detail::files::BestiaryLink>(&link);
    (known != nullptr ? *known : link.emplace<detail::files::BestiaryLink>()) =
        creature.species_->bestiary;
  }
  /// Returns the name of its species if the bestiary is there, but has no such species.
  friend std::string_view wits_rejoin(FileCreature& creature, const std::any& link) {
    const auto* const known = std::any_cast<detail::files::BestiaryLink>(&link);
    const auto all = known != nullptr ? known->lock() : nullptr;
    if (!all) return {};
    detail::files::Species* const found = detail::files::find_species(**all, creature.name_.view());
    if (found == nullptr) return creature.name_.empty() ? "?" : creature.name_.view();
    creature.wits_join(*found);
    return {};
  }

  /// Systems on several threads may share the species, so it is written to only once.
  void wits_join(detail::files::Species& species) {
    if (!species.used) species.used = true;
    species_ = &species;
    revision_ = 0;
  }

  struct Stat {
    std::uint32_t id = 0;
    float value = 0;
    WITS_FIELDS(id, value)
  };

  bool has_species() const {
    return detail::expect(species_ != nullptr,
                          "a FileCreature has no species: make it with Bestiary::create, and call "
                          "Bestiary::adopt after loading a save");
  }

  std::size_t find_stat(std::string_view name) const {
    for (std::size_t i = 0, count = has_species() ? species_->stats.size() : 0; i < count; ++i) {
      if (species_->stats[i].name.view() == name) return i;
    }
    return detail::files::max_stats;
  }

  /// A stat that a reload brought is rolled aside, so that it takes no draw from a think.
  float value_of(const detail::files::StatRule& rule) const {
    for (const Stat& kept : stats_) {
      if (kept.id == rule.id) return kept.value;
    }
    Random random(luck_, rule.id);
    return rule.roll(random);
  }

  /// Lines its stats up with those of its species as it now is.
  void catch_up() {
    decltype(stats_) current;
    for (const auto& rule : species_->stats) current.push_back({rule.id, value_of(rule)});
    stats_ = current;
    revision_ = species_->revision;
  }

  /// Whether the step gave the key a value.
  template <class One>
  WITS_DETAIL_INLINE bool fill(const detail::files::KeyStep& step, const Percepts& seen) {
    using Do = detail::files::KeyStep::Do;
    if constexpr (detail::IsSightingKey<One>) {
      if (step.what <= Do::noise) [[likely]] {
        const Sighting* const found = step.what == Do::nearest
                                          ? seen.nearest(step.kinds)
                                          : detail::files::latest_noise(step, *species_, seen);
        this->template remember<One>(found);
        return found != nullptr;
      }
      if (step.what != Do::forget) {
        const detail::files::KeyOutcome outcome =
            wits_search(step, seen, this->template recall<One>());
        this->template remember<One>(outcome.found);
        if (!outcome.drop) return outcome.found.has_value();
      }
    } else if constexpr (detail::files::IsNumberKey<One>) {
      if (step.what == Do::value) {
        this->template remember<One>(narrow<typename One::Value>(evaluate(step.value)));
        return true;
      }
    } else if constexpr (detail::IsTrackKey<One>) {
      // All of the sources add to the key, so none counts as filling it.
      const Context& self = this->context();
      if (step.what == Do::track)
        detail::track_kinds<One>(*this, seen, detail::files::kinds_of(step, self));
      if (step.what == Do::event)
        detail::track_told<One>(*this, detail::files::latest_told(step, *species_, self));
      if (step.what != Do::forget) return false;
    }
    this->template forget<One>();
    return false;
  }

  /// The rarer steps of a sighting key that holds `current`. Prefixed as in AIPlayer.
  WITS_DETAIL_NOINLINE detail::files::KeyOutcome wits_search(const detail::files::KeyStep& step,
                                                             const Percepts& seen,
                                                             const Sighting* current) {
    using Do = detail::files::KeyStep::Do;
    const Context& self = this->context();
    if (step.what == Do::nearest_enemy) {
      const Sighting* const found = seen.nearest(detail::files::kinds_of(step, self));
      return {found != nullptr ? std::optional(*found) : std::nullopt};
    }
    if (step.what == Do::event) return {detail::files::latest_told(step, *species_, self)};
    if (step.what == Do::drop_former_enemy || step.what == Do::note_enemy) {
      const std::uint64_t bit = std::uint64_t{1} << step.key;
      const bool is_enemy = current != nullptr && current->id && self.is_enemy(current->id);
      const bool was_enemy = (enemy_keys_.bits & bit) != 0;
      enemy_keys_.bits = is_enemy ? enemy_keys_.bits | bit : enemy_keys_.bits & ~bit;
      return {.drop = step.what == Do::drop_former_enemy && was_enemy && !is_enemy};
    }
    const auto score = [&](const Sighting& one) { return evaluate(step.value, &one); };
    std::optional<Sighting> best;
    if (step.what == Do::best) {
      best = seen.best(detail::files::kinds_of(step, self), score, current, step.commitment);
    } else {
      detail::visit_type<K...>(step.index, [&]<class One>(detail::Tag<One>) {
        if constexpr (detail::IsTrackKey<One>) {
          if (const auto* const tracks = this->template recall<One>())
            best = tracks->best(score, current, step.commitment);
        }
      });
    }
    // A bed that has been taken is given up at once, and not when it fades from memory.
    return {best, !best && current != nullptr && step.is_only_source && score(*current) <= 0};
  }

  template <class Number>
  static Number narrow(float value) {
    if constexpr (std::is_integral_v<Number> && !std::is_same_v<Number, bool>) {
      if (value <= static_cast<float>(std::numeric_limits<Number>::lowest()))
        return std::numeric_limits<Number>::lowest();
      if (value >= static_cast<float>((std::numeric_limits<Number>::max)()))
        return (std::numeric_limits<Number>::max)();
    }
    return static_cast<Number>(value);
  }

  /// Options with no name come after any that the game's own code has attempted.
  WITS_DETAIL_INLINE static detail::OptionKey key_of(const detail::files::ActionRule& rule,
                                                     const auto& chooser) {
    return {rule.option.bits + (rule.option.has_name() ? 0U : chooser.tried(rule.index))};
  }

  WITS_DETAIL_INLINE bool attempt(const detail::files::ActionRule& rule, auto& chooser) const {
    bool chosen = false;
    detail::visit_type<A...>(
        rule.index, [&]<class One>(detail::Tag<One>) WITS_DETAIL_INLINE_LAMBDA {
          One action = detail::core_of(rule.action).template run<One>().action;
          if (rule.first_binding != rule.last_binding)
            bind(rule, reinterpret_cast<std::byte*>(&action));
          chosen = chooser.attempt(action, key_of(rule, chooser), rule.terms(), rule.priority);
        });
    return chosen;
  }

  void bind(const detail::files::ActionRule& rule, std::byte* action) const {
    for (std::uint32_t i = rule.first_binding; i != rule.last_binding; ++i) {
      const float value = evaluate(species_->bindings[i].value);
      std::memcpy(action + species_->bindings[i].offset, &value, sizeof value);
    }
  }

  WITS_DETAIL_NOINLINE bool attempt_options(const detail::files::ActionRule* group,
                                            auto& chooser) const {
    const detail::files::ActionRule* const options = group + 1;
    float scores[detail::files::max_rules];
    for (std::uint32_t i = 0; i < group->options; ++i) {
      const float score = allows(options[i].when) ? evaluate(options[i].score) : 0;
      const bool running =
          detail::core_of(this->context())
              .runs(static_cast<std::uint8_t>(options[i].index), key_of(options[i], chooser));
      scores[i] = detail::committed(score, running, group->commitment);
    }
    return detail::attempt_by_score({scores, group->options},
                                    [&](std::size_t i) { return attempt(options[i], chooser); });
  }

  template <class One>
  float about_action(Op op, std::string_view option) const {
    if (op == Op::seconds_since) return this->template seconds_since<One>(option);
    if (op != Op::running) {
      return static_cast<float>(this->template last_exit<One>(option) ==
                                (op == Op::done ? ExitReason::done : ExitReason::failed));
    }
    return static_cast<float>(option.empty() ? this->template running<One>()
                                             : this->template running<One>(option));
  }

  WITS_DETAIL_INLINE bool allows(Formula condition) const {
    return condition == Formula::none || evaluate(condition) != 0;
  }

  /// `it` is the body being scored, if any.
  float evaluate(Formula formula, const Sighting* it = nullptr) const {
    return detail::files::evaluate(species_->terms.data(), formula,
                                   [this, it](const detail::files::Term& term)
                                       WITS_DETAIL_INLINE_LAMBDA { return input(term, it); });
  }

  WITS_DETAIL_INLINE float input(const detail::files::Term& term, const Sighting* it) const {
    // A game that hides `analyze_world` may never let the stats catch up with a reload.
    if (term.op == Op::stat) {
      return revision_ == species_->revision ? stats_[term.index].value
                                             : value_of(species_->stats[term.index]);
    }
    if (term.op == Op::distance_from_home) return this->distance_from_home();
    if (term.op == Op::elapsed_seconds) return this->context().elapsed_seconds();
    if (term.op == Op::dormant_seconds) return this->context().dormant_seconds();
    if (term.op == Op::action_seconds) return this->context().action_seconds();
    if (term.op == Op::random) return this->context().random().uniform();
    float value = 0;
    if (term.op >= Op::done) {
      const std::string_view option =
          term.which != ~0U ? species_->named_options[term.which].name.view() : "";
      detail::visit_type<A...>(term.index, [&]<class One>(detail::Tag<One>) {
        value = about_action<One>(term.op, option);
      });
      return value;
    }
    if (term.op >= Op::event_sum) return wits_ask_game(term, it);
    detail::visit_type<K...>(term.index,
                             [&]<class One>(detail::Tag<One>) { value = about<One>(term.op); });
    return value;
  }

  WITS_DETAIL_NOINLINE float wits_ask_game(const detail::files::Term& term,
                                           const Sighting* subject) const {
    if (term.op == Op::event_sum) {
      const detail::files::EventField& field = species_->event_fields[term.which];
      return field.sum(this->context(), field.offset);
    }
    detail::visit_type<K...>(term.index, [&]<class One>(detail::Tag<One>) {
      if constexpr (detail::IsSightingKey<One>) subject = this->template recall<One>();
    });
    return detail::files::about_body(term, *species_, this->context(), subject);
  }

  template <class One>
  float about(Op op) const {
    const auto* const known = this->template recall<One>();
    if (op == Op::key_is_set) return static_cast<float>(known != nullptr);
    if (op == Op::key_age_seconds) return this->template age_seconds<One>();
    if constexpr (detail::IsSightingKey<One>) return known != nullptr ? known->distance : forever;
    if constexpr (detail::files::IsNumberKey<One>)
      return known != nullptr ? detail::files::bounded(static_cast<float>(*known)) : 0;
    if constexpr (detail::IsTrackKey<One>)
      return known != nullptr ? static_cast<float>(known->size()) : 0;
    return 0;
  }

  // These two are not state: Bestiary::adopt finds the species again by its name.
  const detail::files::Species* species_ = nullptr;
  std::uint32_t revision_ = 0;

  std::uint32_t luck_ = 0;
  /// A bit for each key whose subject was an enemy at the last think.
  detail::KeyBits<K...> enemy_keys_;
  InlineVector<Stat, detail::files::max_stats> stats_;
  Name name_;
};

}  // namespace wits
