// What the conditions, effects and leaves of a file's routines do to a FileCreature.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/data/detail/species.hpp>

namespace wits::detail::files {

/// `Base` is the FileCreature of `Creature`. A plan's `facts` are a copy of its stats.
template <class Base, class Creature>
struct RoutineCalls {
  static Base& base(void* creature) { return *static_cast<Creature*>(creature); }

  static float ask(const void* formula, void* creature, void* facts) {
    const Formula whole = *static_cast<const Formula*>(formula);
    if (facts == nullptr) return base(creature).evaluate(whole);
    return evaluate(base(creature).species_->terms.data(), whole,
                    [&](const Term& stat) { return static_cast<const float*>(facts)[stat.index]; });
  }

  static float set(const void* changes, void* creature, void* facts) {
    const Effect& effect = *static_cast<const Effect*>(changes);
    float values[max_stats];
    for (std::size_t i = 0; i < effect.size(); ++i)
      values[i] = ask(&effect[i].value, creature, facts);
    for (std::size_t i = 0; i < effect.size(); ++i) {
      (facts != nullptr ? static_cast<float*>(facts)[effect[i].stat]
                        : stats(creature)[effect[i].stat].value) = values[i];
    }
    return 0;
  }

  static float tune(const void* leaf, void* creature, void* room) {
    const ActionRule& rule = *static_cast<const ActionRule*>(leaf);
    core_of(rule.action).type->copy(room, core_of(rule.action).bytes);
    base(creature).bind(rule, static_cast<std::byte*>(room));
    return 0;
  }

  static float sense(const void* /*data*/, void* creature, void* facts) {
    for (std::uint32_t i = 0; i < base(creature).species_->stats.size(); ++i)
      static_cast<float*>(facts)[i] = base(creature).input({Op::stat, i}, nullptr);
    return 0;
  }

  static float keep(const void* /*data*/, void* creature, void* facts) {
    const float* value = static_cast<const float*>(facts);
    for (auto& stat : stats(creature)) stat.value = *value++;
    return 0;
  }

  static constexpr RoutineHooks hooks{&ask, &set, &tune, &sense, &keep};

 private:
  static auto& stats(void* creature) {
    Base& self = base(creature);
    if (self.revision_ != self.species_->revision) self.catch_up();
    return self.stats_;
  }
};

}  // namespace wits::detail::files
