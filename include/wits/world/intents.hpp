// What creatures ask the engine to do. Each arrives at the adapter's `apply(handle, intent)`.
#pragma once

#include <cstdint>
#include <wits/core/id.hpp>
#include <wits/core/vec.hpp>

namespace wits {

/// Tells one move of a creature from the next. Hand it back with the answer.
enum class Ticket : std::uint16_t {};

/// Go to a place. Holds until the next MoveTo or Stop: the same move is not sent twice. A creature
/// that follows something sends a new one on each think, so judge "stuck" by the body and not by
/// the ticket.
template <class Vector>
struct MoveTo {
  Vector destination{};   ///< In the engine's axes and units.
  float speed = 0;        ///< In the engine's units a second.
  bool arrive = true;     ///< Come to rest there. If false, pass through at speed.
  bool pathfind = false;  ///< Go round obstacles. If false, a straight line will do.
  Ticket ticket{};        ///< Pass it to `AISystem::answer`.
};

/// End the move, and stand.
struct Stop {};

/// Face this point, however the body moves, until ClearAim.
template <class Vector>
struct Aim {
  Vector at{};  ///< In the engine's axes and units.
};

/// Face the way of travel again. An engine with no use for Aim need not handle this.
struct ClearAim {};

/// Shoot, bite or strike. The target may have died earlier in the same commit.
template <class Vector>
struct Fire {
  Vector at{};      ///< Where the target was perceived, in the engine's axes and units.
  EntityId target;  ///< Nobody, for a shot at a mere place.
};

/// Take a bite. The food may have been finished earlier in the same commit.
struct Eat {
  EntityId food;  ///< Convert it with `to_engine`.
};

/// A list of the game's own intents. An adapter lists the game's own intents as `using Intents =
/// wits::Intents<Bark, OpenDoor>;`. They are trivially copyable structs, delivered as they were
/// sent: convert any ids and vectors in them with `to_engine`.
template <class... Intent>
struct Intents {};

}  // namespace wits
