#include "support/loop.hpp"
#include <fmt/format.h>
#include "support/pacer.hpp"
#include "support/progress.hpp"
#include "support/refuse.hpp"
#include "support/terminal.hpp"
#include "support/text_view.hpp"

namespace example {
namespace {

constexpr std::uint32_t max_ticks = 1'000'000'000;

class LiveRun {
 public:
  LiveRun(const RunOptions& options, const Simulation& simulation)
      : simulation_(simulation), pacer_(options, simulation, [this] { return paused_; }) {}

  std::uint32_t run() {
    while (!pacer_.over()) {
      draw();
      for (const char key : Terminal::read_keys(pacer_.wait())) press(key);
      pacer_.run_due();
    }
    return pacer_.ticks();
  }

 private:
  void steer(Spot direction) {
    // A terminal reports no key's release, so a press counts until its repeats would have begun.
    simulation_.move ? pacer_.steer(direction, 0.5F) : view_.pan(direction);
  }

  void press(char key) {
    switch (key) {
      case 'w':
        return steer({0, -1});
      case 'a':
        return steer({-1, 0});
      case 's':
        return steer({0, 1});
      case 'd':
        return steer({1, 0});
      case '+':
      case '=':
        return view_.zoom(2);
      case '-':
        return view_.zoom(0.5F);
      case '>':
        return pacer_.scale_speed(2);
      case '<':
        return pacer_.scale_speed(0.5F);
      case ' ':
      case 'p':
        paused_ = !paused_;
        return;
      case '.':
        paused_ = true;
        return pacer_.step();
      case 'q':
      case '\x04':
        return pacer_.quit();
      default:
        if (simulation_.key) simulation_.key(key);
    }
  }

  void draw() {
    const auto [columns, rows] = Terminal::size();
    view_.begin(columns, rows);
    simulation_.draw(view_);
    const float speed = pacer_.speed();
    const std::string pace = paused_ ? " PAUSED" : speed == 1 ? "" : fmt::format(" x{}", speed);
    terminal_.show(
        view_.finish(fmt::format("tick {}{}", pacer_.ticks(), pace),
                     fmt::format("q quit  space pause  arrows {}  {}{}+- zoom  <> speed  . step",
                                 simulation_.move ? "move" : "pan", simulation_.key_help,
                                 simulation_.key_help.empty() ? "" : "  ")));
  }

  const Simulation& simulation_;
  Terminal terminal_;
  TextView view_;
  bool paused_ = false;
  Pacer pacer_;
};

}  // namespace

void RunOptions::parse(Flags& flags, int argc, const char* const* argv) {
  bool no_view = false;
  flags.number("--seed", seed, "The same seed gives the same run", 0, ~std::uint64_t{0});
  flags.number("--ticks", ticks, "Ticks to run; unless given, a live view has no limit", 0,
               max_ticks);
  flags.toggle("--json", json, "Print the summary as one JSON object, with no terminal view");
  flags.toggle("--no-view", no_view, "Run to the end at full speed, even in a terminal");
  flags.toggle("--window", window, "Show the world in a window, with the live inspector");
  flags.excludes("--window", {"--no-view"});
  flags.parse(argc, argv);
  if (window && run_in_window == nullptr) {
    refuse(
        "--window: this build has no window. Start it with examples/run, or build the CMake target "
        "window_NAME in place of example_NAME");
  }
  live = window || (!json && !no_view && Terminal::available());
  endless = live && !flags.given("--ticks");
}

std::uint32_t run(const RunOptions& options, const Simulation& simulation) {
  if (options.window) return run_in_window(options, simulation);
  if (options.live) return LiveRun(options, simulation).run();

  Progress progress("ticks", options.ticks);
  std::uint32_t ticks = 0;
  std::uint32_t due = 0;  // In this frame.
  for (; ticks < options.ticks && !(simulation.finished && simulation.finished()); ++ticks) {
    progress.show(ticks);
    while (due == 0)
      due = options.fps != 0 ? simulation.ticks_due(1 / static_cast<float>(options.fps)) : 1;
    --due;
    simulation.step();
  }
  return ticks;
}

}  // namespace example
