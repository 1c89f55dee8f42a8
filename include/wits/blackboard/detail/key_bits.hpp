// A set of a creature's keys.
#pragma once

#include <cstdint>
#include <wits/core/fields.hpp>

namespace wits::detail {

/// A bit for each of the first 64 keys, by position. A save has them by name.
template <class... K>
struct KeyBits {
  std::uint64_t bits = 0;
  WITS_FIELDS(bits)
};

}  // namespace wits::detail
