// Change: what a report from a think says of its topic.
#pragma once

#include <cstdint>

namespace wits {

/// What a report says of its topic.
enum class Change : std::uint8_t {
  happened,  ///< A moment, with no end to follow.
  began,     ///< It goes on until a report says that it has ended.
  updated,   ///< It goes on, with another subject.
  ended,     ///< What began is over.
};

}  // namespace wits
