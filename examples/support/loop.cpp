#include "support/loop.hpp"
#include <fmt/format.h>
#include <algorithm>
#include <chrono>
#include <utility>
#include "support/progress.hpp"
#include "support/terminal.hpp"

namespace example {
namespace {

using namespace std::chrono_literals;
using Clock = std::chrono::steady_clock;

constexpr std::uint32_t max_ticks = 1'000'000'000;

class LiveRun {
 public:
  LiveRun(const Simulation& simulation, std::uint32_t limit, std::uint32_t fps)
      : simulation_(simulation), limit_(limit), fps_(fps) {}

  std::uint32_t run() {
    while (!over()) {
      draw();
      const auto wait = std::chrono::ceil<std::chrono::milliseconds>(next_tick_ - Clock::now());
      for (const char key : Terminal::read_keys(paused_ ? 250ms : std::max(wait, 0ms))) press(key);
      fps_ != 0 ? run_frame() : catch_up();
    }
    return ticks_;
  }

 private:
  bool over() const {
    return quit_ || ticks_ >= limit_ || (simulation_.finished && simulation_.finished());
  }

  /// Runs the ticks that are due, but stops to draw, and forgives what a slow machine cannot do.
  void catch_up() {
    const Clock::time_point start = Clock::now();
    const std::chrono::duration<float> period(simulation_.tick_seconds / speed_);
    next_tick_ = std::max(next_tick_, start - (paused_ ? 0ms : 50ms));
    while (!paused_ && !over() && next_tick_ <= start && Clock::now() < start + 50ms) {
      step();
      next_tick_ += std::chrono::duration_cast<Clock::duration>(period);
    }
  }

  /// Gives the simulation the time that has really passed, and runs the ticks that it asks for.
  void run_frame() {
    const Clock::time_point now = Clock::now();
    const std::chrono::duration<float> frame = now - std::exchange(last_frame_, now);
    if (next_tick_ <= now) next_tick_ = now + Clock::duration(1s) / fps_;
    if (paused_) return;
    for (std::uint32_t due = simulation_.ticks_due(frame.count() * speed_); due != 0 && !over();
         --due)
      step();
  }

  void step() {
    if (steering_) simulation_.move(held_seconds_ > 0 ? direction_ : Spot{});
    held_seconds_ -= simulation_.tick_seconds;
    simulation_.step();
    ++ticks_;
  }

  void steer(Spot direction) {
    if (!simulation_.move) return view_.pan(direction);
    steering_ = true;
    direction_ = direction;
    // A terminal reports no key's release, so a press counts until its repeats would have begun.
    held_seconds_ = 0.5F;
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
        speed_ = std::min(speed_ * 2, 16.0F);
        return;
      case '<':
        speed_ = std::max(speed_ / 2, 0.25F);
        return;
      case ' ':
      case 'p':
        paused_ = !paused_;
        return;
      case '.':
        paused_ = true;
        if (!over()) step();
        return;
      case 'q':
      case '\x04':
        quit_ = true;
        return;
      default:
        if (simulation_.key) simulation_.key(key);
    }
  }

  void draw() {
    const auto [columns, rows] = Terminal::size();
    view_.begin(columns, rows);
    simulation_.draw(view_);
    const std::string pace = paused_ ? " PAUSED" : speed_ == 1 ? "" : fmt::format(" x{}", speed_);
    terminal_.show(
        view_.finish(fmt::format("tick {}{}", ticks_, pace),
                     fmt::format("q quit  space pause  arrows {}  {}{}+- zoom  <> speed  . step",
                                 simulation_.move ? "move" : "pan", simulation_.key_help,
                                 simulation_.key_help.empty() ? "" : "  ")));
  }

  const Simulation& simulation_;
  std::uint32_t limit_;
  std::uint32_t fps_;
  Terminal terminal_;
  View view_;
  std::uint32_t ticks_ = 0;
  Clock::time_point next_tick_ = Clock::now();
  Clock::time_point last_frame_ = next_tick_;
  float speed_ = 1;
  bool paused_ = false;
  bool quit_ = false;
  bool steering_ = false;
  Spot direction_;
  float held_seconds_ = 0;
};

}  // namespace

void RunOptions::parse(Flags& flags, int argc, const char* const* argv) {
  bool no_view = false;
  flags.number("--seed", seed, "The same seed gives the same run", 0, ~std::uint64_t{0});
  flags.number("--ticks", ticks, "Ticks to run; unless given, a live view has no limit", 0,
               max_ticks);
  flags.toggle("--json", json, "Print the summary as one JSON object, with no live view");
  flags.toggle("--no-view", no_view, "Run to the end at full speed, even in a terminal");
  flags.parse(argc, argv);
  live = !json && !no_view && Terminal::available();
  endless = live && !flags.given("--ticks");
}

std::uint32_t run(const RunOptions& options, const Simulation& simulation) {
  if (options.live)
    return LiveRun(simulation, options.endless ? max_ticks : options.ticks, options.fps).run();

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
