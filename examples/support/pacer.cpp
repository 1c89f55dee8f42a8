#include "support/pacer.hpp"
#include <algorithm>
#include <utility>

namespace example {

using namespace std::chrono_literals;

Pacer::Pacer(const RunOptions& options, const Simulation& simulation, std::function<bool()> paused)
    : options_(options), simulation_(simulation), paused_(std::move(paused)) {}

bool Pacer::over() const {
  return quit_ || (!options_.endless && ticks_ >= options_.ticks) ||
         (simulation_.finished && simulation_.finished());
}

std::chrono::milliseconds Pacer::wait() const {
  const auto left = std::chrono::ceil<std::chrono::milliseconds>(next_tick_ - Clock::now());
  return paused_() ? 250ms : std::max(left, 0ms);
}

void Pacer::run_due() { options_.fps != 0 ? run_frame() : catch_up(); }

/// Runs the ticks that are due, but stops to draw, and forgives what a slow machine cannot do.
void Pacer::catch_up() {
  const Clock::time_point start = Clock::now();
  const std::chrono::duration<float> period(simulation_.tick_seconds / speed_);
  next_tick_ = std::max(next_tick_, start - (paused_() ? 0ms : 50ms));
  while (!paused_() && !over() && next_tick_ <= start && Clock::now() < start + 50ms) {
    step();
    next_tick_ += std::chrono::duration_cast<Clock::duration>(period);
  }
}

/// Gives the simulation the time that has really passed, and runs the ticks that it asks for.
void Pacer::run_frame() {
  const Clock::time_point now = Clock::now();
  const std::chrono::duration<float> frame = now - std::exchange(last_frame_, now);
  if (next_tick_ <= now) next_tick_ = now + Clock::duration(1s) / options_.fps;
  std::uint32_t due = paused_() ? 0 : simulation_.ticks_due(frame.count() * speed_);
  for (; due != 0 && !paused_() && !over(); --due) step();
}

void Pacer::step() {
  if (over()) return;
  if (steering_) simulation_.move(held_seconds_ > 0 ? direction_ : Spot{});
  held_seconds_ -= simulation_.tick_seconds;
  simulation_.step();
  ++ticks_;
}

void Pacer::scale_speed(float factor) { speed_ = std::clamp(speed_ * factor, 0.25F, 16.0F); }

void Pacer::steer(Spot direction, float seconds) {
  steering_ = true;
  direction_ = direction;
  held_seconds_ = seconds;
}

}  // namespace example
