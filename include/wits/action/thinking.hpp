// Change: what a report from a think says of its topic.
#pragma once

#include <cstdint>

namespace wits {

enum class Change : std::uint8_t {
  happened,  ///< A moment, with no end to follow.
  began,
  updated,  ///< It goes on, with another subject.
  ended,
};

}  // namespace wits
