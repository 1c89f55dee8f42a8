// How one part of the library reaches what another hides from users.
#pragma once

namespace wits::detail {

/// A class names `Inside<Itself>` as a friend, and specialises it with the accessors needed.
template <class T>
struct Inside;

}  // namespace wits::detail
