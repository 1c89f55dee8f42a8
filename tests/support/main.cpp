// The entry point of every test program, and the assert hook that they share.
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <wits/core/assert.hpp>
#include "support/misuse.hpp"

void wits::on_assert(const char* message) {
  if (test::heard_misuse == nullptr) {
    FAIL_CHECK("unexpected misuse: " << std::string(message));
  } else {
    *test::heard_misuse = message;
  }
}
