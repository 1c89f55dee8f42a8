// Makes saves whose checksum is right though their contents are not.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <wits/save/detail/format.hpp>

namespace test {

inline void put_word(std::string& bytes, std::size_t at, std::uint64_t word) {
  for (std::size_t i = 0; i < 8; ++i) bytes[at + i] = static_cast<char>(word >> (8 * i));
}

inline std::string resealed(std::string bytes) {
  if (bytes.size() < 8) return bytes;
  wits::detail::saving::Checksum checksum;
  checksum.add(std::string_view(bytes).substr(0, bytes.size() - 8));
  put_word(bytes, bytes.size() - 8, checksum.value());
  return bytes;
}

/// A whole file, from a root record and a table of shapes.
inline std::string framed(std::string_view root, std::string_view shapes) {
  std::string bytes(wits::detail::saving::magic);
  bytes.append("\1\0\0\0", 4).append(root).append(shapes).append(16, '\0');
  put_word(bytes, bytes.size() - 16, root.size());
  return resealed(bytes);
}

}  // namespace test
