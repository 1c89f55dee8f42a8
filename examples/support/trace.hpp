// The --trace and --watch flags: an observer that records the run, or looks for faults in it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <wits/debug/tracer.hpp>
#include <wits/debug/watchdog.hpp>
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/refuse.hpp"
#include "support/summary.hpp"

namespace example {

/// Make it before the flags are parsed, pass it to each tick, and call `finish` at the end. To
/// count things as well, derive from it and call these hooks from your own.
class Trace : public wits::Observer {
 public:
  /// The config's text must outlive this.
  Trace(Flags& flags, const wits::TraceConfig& config, const wits::WatchdogConfig& limits = {})
      : config_(config), watchdog_(limits) {
    flags.output_file("--trace", path_, "Write a page that replays and explains the run");
    flags.toggle("--watch", watching_, "Print the faults that a player would notice");
  }

  /// Writes the page, and adds the findings to the summary.
  void finish(Summary& summary) {
    if (!path_.empty()) or_refuse(write_file(path_, tracer().page()));
    if (!watching_) return;
    if (const std::uint64_t dropped = watchdog_.count() - watchdog_.findings().size())
      summary.remark(fmt::format("({} earlier findings are left out)", dropped));
    for (const wits::Finding& found : watchdog_.findings())
      summary.remark(fmt::format("tick {}, {}: {}", found.tick, found.fault, found.sentence));
    summary.add("findings", watchdog_.count());
  }

  void began(const auto& system, const auto& world) {
    if (watching_) watchdog_.began(system, world);
    if (!path_.empty()) tracer().began(system, world);
  }
  void perceived(const wits::Context& self, const auto& creature, const wits::Percepts& seen) {
    if (watching_) watchdog_.perceived(self, creature, seen);
    if (tracer_) tracer_->perceived(self, creature, seen);
  }
  void considered(const wits::Context& self, const wits::Candidate& candidate) {
    if (watching_) watchdog_.considered(self, candidate);
    if (tracer_) tracer_->considered(self, candidate);
  }
  void exited(const wits::Context& self, std::string_view action, wits::ExitReason reason) {
    if (watching_) watchdog_.exited(self, action, reason);
    if (tracer_) tracer_->exited(self, action, reason);
  }
  void entered(const wits::Context& self, std::string_view action) {
    if (watching_) watchdog_.entered(self, action);
    if (tracer_) tracer_->entered(self, action);
  }
  void thought(const wits::Context& self, const auto& creature) {
    if (watching_) watchdog_.thought(self, creature);
    if (tracer_) tracer_->thought(self, creature);
  }
  void committed(const auto& system, const auto& world) {
    if (watching_ && tracer_) return watchdog_.with(*tracer_).committed(system, world);
    if (watching_) watchdog_.committed(system, world);
    if (tracer_) tracer_->committed(system, world);
  }

 private:
  wits::Tracer& tracer() { return tracer_ ? *tracer_ : tracer_.emplace(config_); }

  wits::TraceConfig config_;
  std::string path_;
  std::optional<wits::Tracer> tracer_;
  bool watching_ = false;
  wits::Watchdog watchdog_;
};

}  // namespace example
