// The observer behind --trace, --watch and --window: it records a run, finds faults, or shows it.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <wits/debug/tracer.hpp>
#include <wits/debug/watchdog.hpp>
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/inspected.hpp"
#include "support/refuse.hpp"
#include "support/summary.hpp"

namespace example {

/// Make it before the flags are parsed, pass it to each tick, and call `finish` at the end. To
/// count things as well, derive from it and call these hooks from your own.
class Trace : public wits::Observer, public Inspected {
 public:
  /// The config's text must outlive this.
  Trace(Flags& flags, const wits::TraceConfig& config, const wits::WatchdogConfig& limits = {})
      : Inspected{std::string(config.title), config.kinds}, config_(config), watchdog_(limits) {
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
    if (!path_.empty()) tracer();
    if (inspector && !look) attach(system, world);
    each([&](auto& one) { one.began(system, world); });
  }
  void perceived(const wits::Context& self, const auto& creature, const wits::Percepts& seen) {
    each([&](auto& one) { one.perceived(self, creature, seen); });
  }
  void considered(const wits::Context& self, const wits::Candidate& candidate) {
    each([&](auto& one) { one.considered(self, candidate); });
  }
  void exited(const wits::Context& self, std::string_view action, wits::ExitReason reason) {
    each([&](auto& one) { one.exited(self, action, reason); });
  }
  void entered(const wits::Context& self, std::string_view action) {
    each([&](auto& one) { one.entered(self, action); });
  }
  void thought(const wits::Context& self, const auto& creature) {
    each([&](auto& one) { one.thought(self, creature); });
  }
  void committed(const auto& system, const auto& world) {
    if (watching_ || inspector) watchdog_.committed(system, world);
    for (const wits::Finding& found : watchdog_.latest()) {
      const std::string fault = fmt::to_string(found.fault);
      if (tracer_ && watching_) tracer_->flag(found.creature, fault, found.sentence);
      if (inspector) inspector->flag(found.creature, fault, found.sentence);
    }
    if (tracer_) tracer_->committed(system, world);
    if (inspector) inspector->committed(system, world);
  }

 private:
  /// A window lists the watchdog's findings, with or without --watch.
  void each(auto&& visit) {
    if (watching_ || inspector) visit(watchdog_);
    if (tracer_) visit(*tracer_);
    if (inspector) visit(*inspector);
  }

  wits::Tracer& tracer() { return tracer_ ? *tracer_ : tracer_.emplace(config_); }

  wits::TraceConfig config_;
  std::string path_;
  std::optional<wits::Tracer> tracer_;
  bool watching_ = false;
  wits::Watchdog watchdog_;
};

}  // namespace example
