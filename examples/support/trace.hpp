// The --trace flag: an observer that records the run if it was asked to.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <wits/debug/tracer.hpp>
#include "support/files.hpp"
#include "support/flags.hpp"
#include "support/refuse.hpp"

namespace example {

/// Make it before the flags are parsed, pass it to each tick, and call `write` at the end. To
/// count things as well, derive from it and call these hooks from your own.
class Trace : public wits::Observer {
 public:
  /// The config's text must outlive this.
  Trace(Flags& flags, const wits::TraceConfig& config) : config_(config) {
    flags.output_file("--trace", path_, "Write a page that replays and explains the run");
  }

  void write() {
    if (!path_.empty()) or_refuse(write_file(path_, tracer().page()));
  }

  void began(const auto& system, const auto& world) {
    if (!path_.empty()) tracer().began(system, world);
  }
  void perceived(const wits::Context& self, const auto& creature, const wits::Percepts& seen) {
    if (tracer_) tracer_->perceived(self, creature, seen);
  }
  void considered(const wits::Context& self, const wits::Candidate& candidate) {
    if (tracer_) tracer_->considered(self, candidate);
  }
  void exited(const wits::Context& self, std::string_view action, wits::ExitReason reason) {
    if (tracer_) tracer_->exited(self, action, reason);
  }
  void entered(const wits::Context& self, std::string_view action) {
    if (tracer_) tracer_->entered(self, action);
  }
  void thought(const wits::Context& self, const auto& creature) {
    if (tracer_) tracer_->thought(self, creature);
  }
  void committed(const auto& system, const auto& world) {
    if (tracer_) tracer_->committed(system, world);
  }

 private:
  wits::Tracer& tracer() { return tracer_ ? *tracer_ : tracer_.emplace(config_); }

  wits::TraceConfig config_;
  std::string path_;
  std::optional<wits::Tracer> tracer_;
};

}  // namespace example
