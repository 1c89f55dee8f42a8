// Assertions on results and scenes that say what went wrong.
#pragma once

#include <doctest/doctest.h>
#include <fstream>
#include <sstream>
#include <string>
#include <string_view>
#include <wits/save/compare.hpp>
#include "save/cast.hpp"

namespace test {

inline std::string read(const std::string& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// The error, or nothing.
inline std::string cause(const auto& result) { return result ? "" : result.error().message; }

inline void check_refused(const auto& result, std::string_view expected) {
  const std::string message = cause(result);
  INFO("expected '", std::string(expected), "' in '", message, "'");
  CHECK(message.find(expected) != std::string::npos);
}

/// The first difference, or nothing.
inline std::string difference(std::string_view first, std::string_view second) {
  const auto found = wits::compare_saves(first, second);
  return !found ? found.error().message : *found ? (*found)->text() : "";
}

inline void check_twins(cast::Scene& one, cast::Scene& other, int ticks) {
  for (int i = 0; i < ticks && one.hash() == other.hash(); ++i) {
    one.tick();
    other.tick();
  }
  CHECK(difference(one.save(), other.save()) == "");
}

}  // namespace test
