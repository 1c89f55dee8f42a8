// A progress bar on standard error, shown only when that is a terminal.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace example {

class Progress {
 public:
  Progress(std::string unit, std::uint64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  /// Cheap enough to call at every step: it draws ten times a second at most.
  void show(std::uint64_t done, std::string_view note = {});
  /// Wipes the bar, so that a line can be printed in its place.
  void clear();

 private:
  using Clock = std::chrono::steady_clock;

  std::string unit_;
  std::uint64_t total_;
  bool on_terminal_;
  bool visible_ = false;
  Clock::time_point start_ = Clock::now();
  Clock::time_point next_draw_ = start_;
};

}  // namespace example
