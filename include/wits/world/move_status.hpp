// What the engine can say about a move that a creature asked for.
#pragma once

#include <cstdint>

namespace wits {

enum class MoveStatus : std::uint8_t {
  idle,  ///< No move was asked for, or it was stopped.
  moving,
  arrived,
  stuck,
  no_path,
};

}  // namespace wits
