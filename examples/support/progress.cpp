#include "support/progress.hpp"
#include <fmt/format.h>
#include <unistd.h>
#include <algorithm>
#include <cstdio>
#include <utility>
#include "support/refuse.hpp"
#include "support/terminal.hpp"

namespace example {

Progress::Progress(std::string unit, std::uint64_t total)
    : unit_(std::move(unit)), total_(total), on_terminal_(is_terminal(STDERR_FILENO)) {}

void Progress::show(std::uint64_t done, std::string_view note) {
  if (!on_terminal_ || total_ == 0) return;
  const Clock::time_point now = Clock::now();
  if (now < next_draw_) return;
  next_draw_ = now + std::chrono::milliseconds(100);

  constexpr std::size_t width = 24;
  const double share = std::min(1.0, static_cast<double>(done) / static_cast<double>(total_));
  std::string bar(static_cast<std::size_t>(share * width), '#');
  bar.resize(width, '-');
  const double seconds = std::chrono::duration<double>(now - start_).count();
  const std::string left =
      done == 0 ? "" : fmt::format(", {:.0f} s left", seconds / share - seconds);
  // Wrapping is off while it is written, or a narrow terminal would scroll.
  fmt::print(stderr, "\r\x1b[K\x1b[?7l[{}] {:3.0f}% {}/{} {}{} {}\x1b[?7h", bar, share * 100, done,
             total_, unit_, left, harmless(note));
  visible_ = true;
}

void Progress::clear() {
  if (std::exchange(visible_, false)) std::fputs("\r\x1b[K", stderr);
}

}  // namespace example
