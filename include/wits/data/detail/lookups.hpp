// What key steps and formulas ask of the world, whatever the creature's type.
#pragma once

#include <cstddef>
#include <optional>
#include <wits/data/detail/species.hpp>

namespace wits::detail::files {

/// What a step does to a sighting key.
struct KeyOutcome {
  std::optional<Sighting> found{};
  bool drop = false;
};

inline Kinds kinds_of(const KeyStep& step, const Context& self) {
  return step.enemies ? step.kinds | self.enemies() : step.kinds;
}

/// Null if there was none of the step's sort.
inline const Sighting* latest_noise(const KeyStep& step, const Species& species,
                                    const Percepts& seen) {
  for (std::size_t i = seen.noises().size(); i-- != 0;) {
    if (step.index == ~0U || seen.noise_details()[i].sort == species.noise_sorts[step.index])
      return &seen.noises()[i];
  }
  return nullptr;
}

inline std::optional<Sighting> latest_told(const KeyStep& step, const Species& species,
                                           const Context& self) {
  const EventField& field = species.event_fields[step.index];
  return field.latest(self, field.offset);
}

/// `subject` is null for an unset key.
inline float about_body(const Term& term, const Species& species, const Context& self,
                        const Sighting* subject) {
  if (term.index == Term::itself) return species.readings[term.which].of(self, self.id());
  if (subject == nullptr) return 0;
  if (term.op == Op::distance) return subject->distance;
  if (term.op == Op::age_seconds) return self.age_seconds(*subject);
  if (!subject->id || !self.locate(subject->id)) return 0;
  if (term.op == Op::is_enemy) return static_cast<float>(self.is_enemy(subject->id));
  if (term.op == Op::is_free) return static_cast<float>(self.is_free(subject->id));
  return species.readings[term.which].of(self, subject->id);
}

}  // namespace wits::detail::files
