// Takes over a POSIX terminal, and gives it back however the program ends.
#pragma once

#include <chrono>
#include <string>
#include <vector>

namespace example {

/// Whether the file descriptor is a terminal that understands escape codes.
bool is_terminal(int descriptor);

/// One at a time. While it lives, what is written to standard error is held back and shown after,
/// so that the message of a crash is not lost with the screen.
class Terminal {
 public:
  struct Size {
    int columns = 80;
    int rows = 24;
  };

  /// Whether standard input and output are a terminal, and this program is in its foreground.
  static bool available();

  Terminal();
  Terminal(const Terminal&) = delete;
  Terminal& operator=(const Terminal&) = delete;
  ~Terminal();

  static Size size();

  /// Writes only the rows that changed, all at once, so that nothing flickers.
  void show(std::vector<std::string> rows);

  /// Waits until keys come, a signal arrives or the time is up. Arrows come as w, a, s and d, and
  /// a terminal that has gone away as q.
  static std::string read_keys(std::chrono::milliseconds patience);

 private:
  std::vector<std::string> shown_;
};

}  // namespace example
