// Runs a simulation: live in a terminal or a window, and otherwise as fast as it goes, to an end.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include "support/flags.hpp"
#include "support/view.hpp"

namespace example {

struct Inspected;

/// What every simulation takes. Set the defaults, add your own flags, then call `parse`.
struct RunOptions {
  std::uint64_t seed = 1;
  std::uint32_t ticks = 1000;
  bool json = false;
  bool window = false;
  /// Frames a second, for a Simulation that has `ticks_due`. With 0, a frame is a tick.
  std::uint32_t fps = 0;
  /// Set by `parse`. A live run ignores `ticks` unless --ticks was given.
  bool live = false;
  bool endless = false;

  /// Adds --seed, --ticks, --json, --no-view and --window, and reads the command line.
  void parse(Flags& flags, int argc, const char* const* argv);
};

struct Simulation {
  float tick_seconds = 0.1F;
  /// Advances one tick.
  std::function<void()> step;
  /// Called only in a live run.
  std::function<void(View&)> draw;
  /// For a window: the Trace that `step` passes to the tick.
  Inspected* inspected;
  /// Ends the run early.
  std::function<bool()> finished = {};
  /// Called before each step from the first arrow key on, with a unit direction, or zero when no
  /// key is held. Without it, the arrows pan the view.
  std::function<void(Spot)> move = {};
  /// Hears any key that the loop does not use itself.
  std::function<void(char)> key = {};
  /// Describes those keys, such as "n noise".
  std::string key_help = {};
  /// With `RunOptions::fps`, it is given each frame's time and says how many ticks to run.
  std::function<std::uint32_t(float frame_seconds)> ticks_due = {};
};

/// Returns the number of ticks that were run.
std::uint32_t run(const RunOptions& options, const Simulation& simulation);

/// Null unless support/window is linked in, so that no other build needs SDL or Dear ImGui.
inline std::uint32_t (*run_in_window)(const RunOptions&, const Simulation&) = nullptr;

}  // namespace example
