#include "support/terminal.hpp"
#include <fmt/format.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <termios.h>
#include <unistd.h>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <string_view>
#include <utility>

namespace example {
namespace {

constexpr int leaving_signals[] = {SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGTSTP,
                                   SIGABRT, SIGSEGV, SIGBUS, SIGFPE,  SIGILL};

// Signal handlers read these, and so call only what is safe in one.
termios original_mode;
int real_errors = -1;
int held_errors = -1;
std::atomic<bool> taken = false;
std::atomic<bool> screen_is_stale = false;

void put(int descriptor, std::string_view bytes) {
  while (!bytes.empty()) {
    const ssize_t count = write(descriptor, bytes.data(), bytes.size());
    if (count < 0 && errno != EINTR) return;
    if (count > 0) bytes.remove_prefix(static_cast<std::size_t>(count));
  }
}

void take() {
  taken = true;
  termios mode = original_mode;
  mode.c_lflag &= ~static_cast<tcflag_t>(ICANON | ECHO);
  mode.c_cc[VMIN] = 1;
  mode.c_cc[VTIME] = 0;
  tcsetattr(STDIN_FILENO, TCSANOW, &mode);
  put(STDOUT_FILENO, "\x1b[?1049h\x1b[?25l\x1b[?7l");  // Second screen, no cursor, no wrapping.
  if (held_errors >= 0) dup2(held_errors, STDERR_FILENO);
  screen_is_stale = true;
}

void give_back() {
  if (!taken.exchange(false)) return;
  put(STDOUT_FILENO, "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l");
  tcsetattr(STDIN_FILENO, TCSAFLUSH, &original_mode);
  if (held_errors < 0) return;
  dup2(real_errors, STDERR_FILENO);
  lseek(held_errors, 0, SEEK_SET);
  char block[512];
  for (ssize_t count = 0; (count = read(held_errors, block, sizeof block)) > 0;) {
    put(STDERR_FILENO, {block, static_cast<std::size_t>(count)});
  }
  if (ftruncate(held_errors, 0) == 0) lseek(held_errors, 0, SEEK_SET);
}

void handle(int number, void (*handler)(int)) {
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;
  sigaction(number, &action, nullptr);
}

void on_leaving(int number) {
  const int saved = errno;
  const bool was_taken = taken;
  give_back();
  handle(number, SIG_DFL);
  raise(number);
  // Only Ctrl-Z comes back.
  handle(number, on_leaving);
  if (was_taken) take();
  errno = saved;
}

}  // namespace

bool is_terminal(int descriptor) {
  const char* const kind = std::getenv("TERM");
  return isatty(descriptor) != 0 && (kind == nullptr || std::string_view(kind) != "dumb");
}

bool Terminal::available() {
  if (!is_terminal(STDIN_FILENO) || !is_terminal(STDOUT_FILENO)) return false;
  const pid_t foreground = tcgetpgrp(STDIN_FILENO);
  return foreground < 0 || foreground == getpgrp();
}

Terminal::Terminal() {
  std::fflush(stdout);
  tcgetattr(STDIN_FILENO, &original_mode);
  if (held_errors < 0 && isatty(STDERR_FILENO) != 0) {
    if (std::FILE* const file = std::tmpfile()) {
      real_errors = dup(STDERR_FILENO);
      held_errors = dup(fileno(file));
      std::fclose(file);
    }
  }
  for (const int number : leaving_signals) handle(number, on_leaving);
  handle(SIGWINCH, [](int /*number*/) { screen_is_stale = true; });
  std::atexit(give_back);
  take();
}

Terminal::~Terminal() { give_back(); }

Terminal::Size Terminal::size() {
  winsize window = {};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &window) != 0 || window.ws_col == 0 || window.ws_row == 0) {
    return {};
  }
  return {window.ws_col, window.ws_row};
}

void Terminal::show(std::vector<std::string> rows) {
  if (screen_is_stale.exchange(false)) shown_.clear();
  std::string bytes;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (row < shown_.size() && rows[row] == shown_[row]) continue;
    bytes += fmt::format("\x1b[{};1H{}", row + 1, rows[row]);
  }
  put(STDOUT_FILENO, bytes);
  shown_ = std::move(rows);
}

std::string Terminal::read_keys(std::chrono::milliseconds patience) {
  pollfd input = {.fd = STDIN_FILENO, .events = POLLIN, .revents = 0};
  if (poll(&input, 1, static_cast<int>(patience.count())) <= 0) return {};
  char block[1024];
  const ssize_t count = read(STDIN_FILENO, block, sizeof block);
  if (count <= 0) return "q";

  std::string keys;
  std::string_view rest(block, static_cast<std::size_t>(count));
  while (!rest.empty()) {
    std::size_t last = 0;
    if (rest.starts_with("\x1b[") || rest.starts_with("\x1bO")) {
      last = rest.find_first_not_of("0123456789;", 2);
      if (last == std::string_view::npos) break;
      if (rest[last] >= 'A' && rest[last] <= 'D') keys += "wsda"[rest[last] - 'A'];
    } else {
      keys += rest[0];
    }
    rest.remove_prefix(last + 1);
  }
  return keys;
}

}  // namespace example
