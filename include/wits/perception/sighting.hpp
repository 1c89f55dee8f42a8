// What a creature knows of a body or a noise: a copy made at one moment.
#pragma once

#include <wits/core/fields.hpp>
#include <wits/core/id.hpp>
#include <wits/core/name.hpp>
#include <wits/core/time.hpp>
#include <wits/core/vec.hpp>
#include <wits/world/kinds.hpp>

namespace wits {

/// What a creature knows of a body or a noise. It is a copy that does not follow the body: every
/// field is as it was at `time`.
struct Sighting {
  EntityId id{};       ///< Nobody, for a noise with no source or a mere place.
  Point position{};    ///< Where the body or the noise was.
  Vec3 velocity{};     ///< In metres a second.
  float distance = 0;  ///< From whoever perceived it, in metres.
  Tick time = 0;       ///< The tick on which it was perceived.

  WITS_FIELDS(id, position, velocity, distance, time)
};

/// A sound at one moment. Whoever has it in earshot wakes, and finds it in Percepts::noises.
struct Noise {
  Point position{};        ///< Where it is made.
  float loudness = 1;      ///< Scales the hearer's range.
  Kinds kinds = any_kind;  ///< Only creatures with an interest in one of these listen.
  EntityId source{};       ///< Does not hear it.
  Name sort{};             ///< The game's word for it, such as "shot".

  WITS_FIELDS(position, loudness, kinds, source, sort)
};

}  // namespace wits
