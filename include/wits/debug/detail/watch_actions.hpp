// What a watchdog makes of one creature's enters and exits: flicker, and loops of failures.
#pragma once

#include <cstdint>
#include <string_view>
#include <utility>
#include <wits/action/status.hpp>
#include <wits/core/name.hpp>
#include <wits/core/vec.hpp>
#include <wits/debug/detail/text.hpp>
#include <wits/debug/detail/watch_timers.hpp>

namespace wits::detail {

/// Written by the thread that runs the creature's think.
class ActionWatch {
 public:
  Label current;  ///< The running action, or the one that ended in the latest think.
  Label previous;
  EventTimes changes;
  bool changed = false;  ///< Since the watchdog last looked, as is `failed`.

  Label failure;  ///< The action that failed last.
  EventTimes failures;
  bool failed = false;

  void begin_think() {
    ran_ = key_lost_ = false;
    offered_ = 0;
  }

  /// Two options of one action, as a knife and a rifle are, can flicker too.
  void offer(std::string_view action, std::string_view option) {
    offered_ = option.empty() ? 0 : hash_text(action);
    offered_option_ = hash_text(option);
  }

  /// A routine that loses its target takes its leaves with it.
  void lost_key(std::string_view action) {
    key_lost_ = key_lost_ || Label(action) == current || action == "Routine";
  }

  void enter(std::string_view action, Point place, double now) {
    entered_at_ = place;
    key_lost_ = false;
    change_to(action, offered_ == hash_text(action) ? offered_option_ : 0, now);
  }

  void exit(std::string_view action, ExitReason reason, Point place, double now) {
    finished_ = reason == ExitReason::done;
    // A target that dies ends an attack with `failed`, though nothing went wrong.
    const bool true_failure = reason == ExitReason::failed && !key_lost_;
    ran_ = finished_ || true_failure;
    if (finished_ && Label(action) == failure) failures.clear();
    if (!true_failure) return;
    if (distance(place, entered_at_) < nowhere_metres ||
        distance(place, failed_at_) < nowhere_metres) {
      failures.add(now);
      failed = true;
    }
    failure = action;
    failed_at_ = place;
  }

  /// `running` differs from `current` when nothing runs, and after a load.
  void end_think(std::string_view running, double now) {
    if ((!running.empty() || !ran_) && !(Label(running) == current)) change_to(running, 0, now);
  }

 private:
  static constexpr float nowhere_metres = 2;

  /// Doing nothing counts as an action. A round of actions that each finish is work, however brisk.
  void change_to(const Label& action, std::uint64_t option, double now) {
    const std::uint64_t was = hash_text(current.view()) + std::exchange(option_, option);
    const std::uint64_t name = hash_text(action.view()) + option;
    if (name == was) return;
    const bool returns = name == recent_[0] || name == recent_[1] || name == recent_[2];
    const bool finished = finished_ || current.view().empty();
    if (returns && !(finished && previous_finished_)) {
      changes.add(now);
      changed = true;
    }
    recent_[2] = std::exchange(recent_[1], std::exchange(recent_[0], was));
    previous = std::exchange(current, action);
    previous_finished_ = finished;
    finished_ = false;
  }

  // These are hashes of names.
  std::uint64_t recent_[3] = {};
  std::uint64_t option_ = 0;
  std::uint64_t offered_ = 0;
  std::uint64_t offered_option_ = 0;

  Point entered_at_;
  Point failed_at_;
  bool finished_ = false;
  bool previous_finished_ = false;
  bool ran_ = false;  // An action was executed to its end in this think.
  bool key_lost_ = false;
};

}  // namespace wits::detail
