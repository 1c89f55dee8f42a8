// Runs a simulation's ticks in real time, for a terminal or a window.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include "support/loop.hpp"

namespace example {

class Pacer {
 public:
  /// `paused` is asked before each tick.
  Pacer(const RunOptions& options, const Simulation& simulation, std::function<bool()> paused);

  std::uint32_t ticks() const { return ticks_; }
  float speed() const { return speed_; }
  bool over() const;
  /// Until `run_due` has work.
  std::chrono::milliseconds wait() const;

  void run_due();
  /// One tick, even while paused.
  void step();
  void quit() { quit_ = true; }
  void scale_speed(float factor);
  /// Moves the player this way for so long, in the simulation's time.
  void steer(Spot direction, float seconds);

 private:
  using Clock = std::chrono::steady_clock;

  void catch_up();
  void run_frame();

  const RunOptions& options_;
  const Simulation& simulation_;
  std::function<bool()> paused_;
  std::uint32_t ticks_ = 0;
  Clock::time_point next_tick_ = Clock::now();
  Clock::time_point last_frame_ = next_tick_;
  float speed_ = 1;
  bool quit_ = false;
  bool steering_ = false;
  Spot direction_;
  float held_seconds_ = 0;
};

}  // namespace example
