// What the engine can say about a move that a creature asked for.
#pragma once

#include <cstdint>

namespace wits {

/// How a move is going. The engine says so with `AISystem::answer`.
enum class MoveStatus : std::uint8_t {
  idle,     ///< No move was asked for, or it was stopped.
  moving,   ///< It is under way, or has had no answer yet.
  arrived,  ///< The body has reached the destination.
  stuck,    ///< The body keeps trying, and gets nowhere.
  no_path,  ///< There is no way there.
};

}  // namespace wits
