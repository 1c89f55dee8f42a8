// Lets a test read what the assert hook was told.
#pragma once

#include <string>

namespace test {

inline std::string* heard_misuse = nullptr;

/// The last message that the assert hook heard during `call`, or nothing.
std::string misuse_of(auto&& call) {
  std::string message;
  heard_misuse = &message;
  call();
  heard_misuse = nullptr;
  return message;
}

}  // namespace test
