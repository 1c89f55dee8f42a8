// Hands a creature's intents to the engine, in the engine's own types.
#pragma once

#include <wits/action/detail/think_state.hpp>
#include <wits/world/detail/body.hpp>
#include <wits/world/world.hpp>

namespace wits::detail {

/// Sends the move and the cleared aim that a think left in its slot.
template <class W>
WITS_DETAIL_INLINE void deliver_slot(W& world, Slot& slot) {
  const unsigned flags = slot.flags;
  if ((flags & (Slot::move_changed | Slot::aim_cleared)) == 0) return;
  slot.unset(Slot::move_changed | Slot::aim_cleared);
  const typename W::Handle handle = to_engine<W>(slot.id);
  if (!world.alive(handle)) return;
  if ((flags & Slot::move_changed) != 0) {
    if (slot.status == MoveStatus::idle) {
      world.apply(handle, Stop{});
    } else {
      world.apply(handle, MoveTo<typename W::Vector>{
                              to_engine<W>(slot.destination), slot.speed * W::space.units_per_metre,
                              (flags & Slot::arrive) != 0, (flags & Slot::pathfind) != 0,
                              Ticket{slot.ticket}});
    }
  }
  if constexpr (Applies<W, ClearAim>) {
    if ((flags & Slot::aim_cleared) != 0 && world.alive(handle)) world.apply(handle, ClearAim{});
  }
}

template <class Intent, class W>
bool try_apply([[maybe_unused]] W& world, [[maybe_unused]] EntityId id,
               [[maybe_unused]] const Intent& intent) {
  if constexpr (Applies<W, Intent>) world.apply(to_engine<W>(id), intent);
  return Applies<W, Intent>;
}

template <class W, class... Own>
bool try_own([[maybe_unused]] W& world, [[maybe_unused]] EntityId id,
             [[maybe_unused]] const Letter& letter, Intents<Own...> /*listed*/) {
  static_assert((Applies<W, Own> && ...),
                "wits: the World adapter needs `void apply(Handle, const T&)` for each T in its "
                "Intents<...>");
  static_assert(
      !(is_request<Own> || ...) || Applies<W, Abandoned>,
      "wits: a World adapter that takes requests needs `void apply(Handle, wits::Abandoned)`");
  return ((letter.is<Own>() && try_apply(world, id, letter.read<Own>())) || ...);
}

template <class... Own>
constexpr bool any_request(Intents<Own...> /*listed*/) {
  return (is_request<Own> || ...);
}

/// Only such an adapter is asked to apply an Abandoned, which a catch-all `apply` might not
/// compile.
template <class W>
concept TakesRequests = any_request(typename W::Intents{});

/// An intent that the engine does not handle is misuse. One from a body that has died is dropped.
template <class W>
void deliver_letter(W& world, EntityId id, const Letter& letter) {
  using Vector = typename W::Vector;
  if (!alive(world, id)) return;
  bool handled = false;
  if (letter.is<Aim<Vec3>>()) {
    handled = try_apply(world, id, Aim<Vector>{to_engine<W>(letter.read<Aim<Vec3>>().at)});
  } else if (letter.is<Fire<Vec3>>()) {
    const auto fire = letter.read<Fire<Vec3>>();
    handled = try_apply(world, id, Fire<Vector>{to_engine<W>(fire.at), fire.target});
  } else if (letter.is<Eat>()) {
    handled = try_apply(world, id, letter.read<Eat>());
  } else if (letter.is<Abandoned>()) {
    if constexpr (TakesRequests<W>) try_apply(world, id, letter.read<Abandoned>());
    handled = true;  // A save may hold a request from before the engine stopped taking them.
  } else if (letter.is<ClearAim>()) {
    try_apply(world, id, ClearAim{});
    handled = true;
  } else if constexpr (requires { typename W::Intents; }) {
    handled = try_own(world, id, letter, typename W::Intents{});
  }
  if (!handled) report_unhandled(letter.type->name, "intent", "...");
}

}  // namespace wits::detail
