// A context for the hooks that are called outside a think: `roll_stats`, and at times `senses`.
#pragma once

#include <cstdint>
#include <wits/action/context.hpp>

namespace wits::detail {

/// Whom such a hook is called for.
struct Guest {
  const Frame& frame;
  EntityId id;
  std::uint32_t number = none;
};

/// The hooks are given it as const, so it has nowhere to send intents.
struct GuestContext {
  explicit GuestContext(const Guest& guest)
      : slot{.id = guest.id, .destination = {}},
        body(guest.frame.view->pose(guest.id).body),
        context({&guest.frame, &slot, &body, nullptr, {}, guest.number}) {}
  ~GuestContext() { core_of(context).unbind(); }

  Slot slot;
  Body body;
  Context context;
};

}  // namespace wits::detail
