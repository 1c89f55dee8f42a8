// Reads and writes whole files.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <wits/core/result.hpp>

namespace example {

wits::Result<std::string> read_file(const std::string& path, std::size_t max_bytes = 1U << 30U);

/// Replaces the file all at once, so a crash or a full disk leaves the old one whole. A device or
/// a pipe is written to directly.
wits::Result<> write_file(const std::string& path, std::string_view bytes);

/// Finds out before a long run whether write_file is bound to fail after it.
wits::Result<> check_writable(const std::string& path);

}  // namespace example
