// Events: what the game and other creatures tell a creature.
#pragma once

#include <wits/agent/ai_player.hpp>

namespace wits {

/// A creature lists what it can be told as `using Events = wits::Events<Damage, Call>;`, and reads
/// them with `Percepts::events`. Each is a trivially copyable struct of at most 64 bytes.
template <class... E>
using Events = detail::EventList<E...>;

/// What became of an event: `queued`, `dropped` by a full inbox, or `unheard`.
using Delivery = detail::Delivery;

}  // namespace wits
