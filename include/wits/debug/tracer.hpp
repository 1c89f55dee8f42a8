// Tracer: records why creatures do what they do, for `explain` and for the inspector page.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <string>
#include <string_view>
#include <wits/core/inline_vector.hpp>
#include <wits/debug/detail/explain.hpp>
#include <wits/debug/detail/inspector_page.hpp>
#include <wits/debug/detail/trace_writer.hpp>
#include <wits/debug/kind_name.hpp>

namespace wits {

/// The settings of a Tracer. Text is copied. Like all names in a trace it is cut at 63 bytes, and
/// then ends in an ellipsis.
struct TraceConfig {
  std::string_view title{};            ///< The inspector shows it at the top.
  InlineVector<KindName, 32> kinds{};  ///< Such as `{{wolf, "wolf"}, {grass, "grass"}}`.
  /// If false, only the creatures given to `watch` are traced, with the bodies round them.
  bool everyone = true;

  /// The oldest ticks are dropped to keep the trace within this. The latest is always kept.
  std::size_t max_bytes = std::size_t{64} << 20U;
  /// Creatures beyond this are traced only if they are watched. Each takes 5 to 20 KB.
  std::size_t max_creatures = 12'000;
  /// Bodies, nodes and slots. A world with more shows only the bodies round traced creatures.
  std::size_t max_bodies = 30'000;

  WITS_FIELDS(title, kinds, everyone, max_bytes, max_creatures, max_bodies)
};

/// Pass it to every phase of one system's ticks: `system.tick(world, tracer)`. It only reads, so
/// the game runs as it would without it. Call its other members between ticks.
///
/// If the World adapter has `const GridMap* map() const`, the trace shows those walls.
class Tracer : public Observer {
 public:
  /// Threads that think take turns to use `memory`, but not with its other users.
  explicit Tracer(const TraceConfig& config = {},
                  std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : model_(memory), writer_(model_, config.max_bytes, config.max_bodies), title_(config.title) {
    model_.everyone = config.everyone;
    model_.max_creatures = config.max_creatures;
    model_.name_kinds({config.kinds.begin(), config.kinds.end()});
  }

  /// Traces a creature, whatever the config says of the rest. From the next tick, or from when it
  /// is spawned. Convert a handle with `from_engine`.
  void watch(EntityId creature) {
    if (!model_.is_watched(creature)) model_.watched.push_back(creature);
  }
  /// Undoes `watch`.
  void unwatch(EntityId creature) {
    for (std::size_t i = model_.watched.size(); i-- != 0;) {
      if (model_.watched[i] == creature) model_.watched.erase(i);
    }
  }

  /// Puts a finding in the trace, on the next tick to be committed, whether or not the creature is
  /// traced. `Watchdog::with` calls this, and so can a check of the game's own.
  void flag(EntityId creature, std::string_view fault, std::string_view sentence) {
    writer_.flag(creature, fault, sentence);
  }

  /// A few lines on a creature's latest think, with no control characters but their ends.
  std::string explain(EntityId creature) const {
    const detail::Traced* const traced = model_.traced.find(creature);
    if (traced != nullptr) return detail::Explainer(model_.wording(*traced)).text();
    const detail::Departure* const gone = model_.traced.departure(creature);
    if (gone == nullptr) return fmt::format("Body {} is not a traced creature\n", creature);
    return fmt::format("{} {} is not a traced creature: it {}\n",
                       detail::printable(gone->species.view()), creature,
                       detail::Wording::fate(*gone));
  }

  /// What a creature made of `other`, a body of these kinds, at its latest think.
  Perceived perception(EntityId creature, EntityId other, Kinds kinds) const {
    const detail::Traced* const traced = model_.traced.find(creature);
    if (traced == nullptr || !traced->thought.tick) return Perceived::unknown;
    const detail::ThinkRecord& thought = traced->thought;
    for (const detail::Judged& judged : thought.around.bodies()) {
      if (judged.sighting.id == other) return judged.verdict;
    }
    if (other == creature || !(kinds & thought.senses.interests)) return Perceived::ignored;
    return kinds & thought.around.crowded() ? Perceived::unknown : Perceived::range;
  }

  /// The trace, for the inspector to open.
  std::string text() const {
    std::string out;
    append_trace(out);
    return out;
  }

  /// The inspector with the trace inside it: one HTML file that needs nothing else.
  std::string page() const {
    std::string out;
    for (const std::string_view piece : detail::page_before_trace) out += piece;
    append_trace(out);
    out += detail::page_after_trace;
    return out;
  }

  // The Observer's hooks.

  /// Finds the creatures to trace in this tick.
  void began(const auto& system, const auto& world) {
    open_ = !system.paused();
    if (!open_) return;
    model_.began(system, world);
    writer_.begin(model_, system, world);
  }
  /// Writes the tick into the trace.
  void committed(const auto& system, const auto& world) {
    if (!std::exchange(open_, false)) return;
    model_.committed(system, world);
    writer_.commit(model_, system, world);
    model_.end_tick();
  }

  /// Records what a creature noticed, and why it missed the rest.
  void perceived(const Context& self, const auto& creature, const Percepts& seen) {
    model_.perceived(self, creature, seen);
  }
  /// Records a candidate and its verdict.
  void considered(const Context& self, const Candidate& candidate) {
    model_.considered(self, candidate);
  }
  /// Records the end of an action.
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    model_.exited(self, action, reason);
  }
  /// Records the start of an action.
  void entered(const Context& self, std::string_view action) { model_.entered(self, action); }
  /// Records the creature's keys, fields and move.
  void thought(const Context& self, const auto& creature) { model_.thought(self, creature); }

 private:
  void append_trace(std::string& out) const {
    out.reserve(out.size() + writer_.log.size() + 4096);
    out += fmt::format(R"({{"format":"wits-trace","version":{},"tick_seconds":{},"title":)",
                       detail::TraceLog::version, model_.tick_seconds);
    detail::append_json(out, title_.view());
    std::size_t named = model_.kinds.size();
    while (named != 0 && model_.kinds[named - 1].view().empty()) --named;
    out += R"(,"kinds":[)";
    for (std::size_t i = 0; i < named; ++i)
      detail::append_json(out += i != 0 ? "," : "", model_.kinds[i].view());
    out += "]}\n";
    writer_.log.append_to(out);
  }

  detail::Recorder model_;
  detail::TraceWriter writer_;
  detail::Label title_;
  bool open_ = false;  // A tick is being recorded.
};

}  // namespace wits
