// Lets a fuzzer edit a save without having to keep its sizes and checksum right.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include "save/forge.hpp"

namespace fuzz {

/// Parts the root record from the table of shapes.
inline constexpr std::string_view divider = "<shapes>";

inline std::string unframed(std::string_view save) {
  using namespace wits::detail::saving;
  const std::string_view root = File::open(save)->root;
  const std::size_t end = head_size + root.size();
  return std::string(root).append(divider).append(save.substr(end, save.size() - tail_size - end));
}

/// An input with no divider is taken as a whole file, so that the frame is fuzzed too.
inline std::string reframed(std::string_view input) {
  const std::size_t at = input.rfind(divider);
  if (at == std::string_view::npos) return test::resealed(std::string(input));
  return test::framed(input.substr(0, at), input.substr(at + divider.size()));
}

}  // namespace fuzz
