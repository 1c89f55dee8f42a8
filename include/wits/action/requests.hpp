// Requests: an action asks the engine for something, and waits for the answer.
#pragma once

#include <wits/action/context.hpp>

namespace wits {

/// The ticket that `Context::request` returns. It can be kept in a State, and saved.
using RequestId = detail::RequestId;

/// How a request stands: `pending`, `done`, `refused`, or `lost` if no answer will come.
using Reply = detail::Reply;

/// What the engine is sent, with members `what` and `ticket`. An adapter lists `Request<PlayClip>`
/// among its Intents, and calls `AISystem::answer` at once or on any later tick.
template <class T>
using Request = detail::Request<T>;

/// The engine is sent this, with the `ticket`, when nobody waits for that answer any more. An
/// adapter that takes requests must have an `apply` for it.
using Abandoned = detail::Abandoned;

}  // namespace wits
