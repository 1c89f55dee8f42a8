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

namespace wits {

/// What a trace calls a kind.
struct KindName {
  Kinds kinds{};            ///< Each of these gets the name.
  std::string_view name{};  ///< Such as "wolf".

  WITS_FIELDS(kinds, name)
};

/// The settings of a Tracer. Text is copied, and cut at 63 bytes, as are all names in a trace.
struct TraceConfig {
  std::string_view title{};            ///< The inspector shows it at the top.
  InlineVector<KindName, 32> kinds{};  ///< Such as `{{wolf, "wolf"}, {grass, "grass"}}`.
  /// If false, only the creatures given to `watch` are traced, with the bodies round them.
  bool everyone = true;

  /// The oldest ticks are dropped to keep the trace within this. The latest is always kept.
  std::size_t max_bytes = std::size_t{64} << 20U;
  /// Creatures beyond this are traced only if they are watched. Each takes about 5 KB.
  std::size_t max_creatures = 12'000;
  /// Bodies and nodes. A world with more shows only the bodies round traced creatures.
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
      : memory_(memory),
        writer_({config.everyone, config.max_bytes, config.max_creatures, config.max_bodies},
                &memory_),
        title_(config.title) {
    for (const KindName& named : config.kinds) {
      for (std::uint32_t left = named.kinds.bits; left != 0; left &= left - 1) {
        kinds_[detail::lowest_kind(left)] = named.name;
      }
    }
  }

  /// From the next tick, or from when it is spawned. Convert a handle with `from_engine`.
  void watch(EntityId creature) {
    if (!writer_.is_watched(creature)) writer_.watched.push_back(creature);
  }
  /// Undoes `watch`.
  void unwatch(EntityId creature) {
    for (std::size_t i = writer_.watched.size(); i-- != 0;) {
      if (writer_.watched[i] == creature) writer_.watched.erase(i);
    }
  }

  /// Puts a finding in the trace, on the next tick to be committed, whether or not the creature is
  /// traced. `Watchdog::with` calls this, and so can a check of the game's own.
  void flag(EntityId creature, std::string_view fault, std::string_view sentence) {
    writer_.flag(creature, fault, sentence);
  }

  /// A few lines on a creature's latest think, with no control characters but their ends.
  std::string explain(EntityId creature) const {
    const detail::Traced* const traced = writer_.traced.find(creature);
    if (traced == nullptr) return fmt::format("Body {} is not a traced creature\n", creature);
    return detail::Explainer(*traced, writer_.traced, kinds_, tick_seconds_).text();
  }

  /// What a creature made of `other`, a body of these kinds, at its latest think.
  Perceived perception(EntityId creature, EntityId other, Kinds kinds) const {
    const detail::Traced* const traced = writer_.traced.find(creature);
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
  template <class W>
  void began(const auto& system, const W& world) {
    tick_seconds_ = system.clock().tick_seconds;
    survey_ = &survey<W>;
    writer_.begin(system, world);
  }
  /// Writes the tick into the trace.
  void committed(const auto& system, const auto& world) { writer_.commit(system, world); }

  /// Records what a creature noticed, and why it missed the rest.
  template <class Creature>
  void perceived(const Context& self, const Creature& creature, const Percepts& seen) {
    detail::Traced* const traced = writer_.traced.find(self.id());
    if (traced == nullptr) return;
    traced->thought.open(self, detail::senses_of(creature), seen);
    survey_(traced->thought, self, seen, &creature, &vetoes<Creature>);
  }
  /// Records a candidate and its verdict.
  void considered(const Context& self, const Candidate& candidate) {
    if (detail::Traced* const traced = writer_.traced.find(self.id()))
      traced->thought.consider(self, candidate);
  }
  /// Records the end of an action.
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    detail::Traced* const traced = writer_.traced.find(self.id());
    if (traced != nullptr && detail::core_of(self).turn.layer == 0)
      traced->exit({action, detail::enumerator_name(reason), self.clock().now});
  }
  /// Records the start of an action.
  void entered(const Context& self, std::string_view action) {
    detail::Traced* const traced = writer_.traced.find(self.id());
    if (traced != nullptr && detail::core_of(self).turn.layer == 0)
      traced->enter({action, "entered", self.clock().now});
  }
  /// Records the creature's keys, fields and move.
  void thought(const Context& self, const auto& creature) {
    detail::Traced* const traced = writer_.traced.find(self.id());
    if (traced == nullptr) return;
    traced->thought.close(self, creature, traced->ran(self.clock().now), kinds_);
    traced->goal = {self.destination(), self.move_status()};
    traced->thought_unwritten = true;
  }

 private:
  // `began` knows the world's type and `perceived` the creature's; these join the two.
  using Veto = bool (*)(const void* creature, const Context&, const Sighting&);
  using Survey = void (*)(detail::ThinkRecord&, const Context&, const Percepts&, const void*, Veto);

  template <class Creature>
  static bool vetoes([[maybe_unused]] const void* creature, [[maybe_unused]] const Context& self,
                     [[maybe_unused]] const Sighting& sighting) {
    if constexpr (detail::HasVeto<Creature>) {
      return static_cast<const Creature*>(creature)->ignores(sighting, self.kinds(sighting.id));
    }
    return false;
  }

  template <class W>
  static void survey(detail::ThinkRecord& thought, const Context& self, const Percepts& seen,
                     const void* creature, Veto veto) {
    detail::ThinkState& thinking = detail::core_of(const_cast<Context&>(self));
    // A veto may draw random numbers, and the think must go on as if it had not been asked again.
    const detail::ThinkState before = thinking;
    thought.around.survey(
        static_cast<const detail::ViewOf<W>*>(thinking.frame->view)->neighbours, self.id(),
        thought.body, thought.senses, self.clock().now,
        [&](const Sighting& sighting) { return veto(creature, self, sighting); }, seen);
    thinking = before;
  }

  void append_trace(std::string& out) const {
    out.reserve(out.size() + writer_.log.size() + 4096);
    out += fmt::format(R"({{"format":"wits-trace","version":{},"tick_seconds":{},"title":)",
                       detail::TraceLog::version, tick_seconds_);
    detail::append_json(out, title_.view());
    std::size_t named = kinds_.size();
    while (named != 0 && kinds_[named - 1].view().empty()) --named;
    out += R"(,"kinds":[)";
    for (std::size_t i = 0; i < named; ++i)
      detail::append_json(out += i != 0 ? "," : "", kinds_[i].view());
    out += "]}\n";
    writer_.log.append_to(out);
  }

  detail::LockedMemory memory_;
  detail::TraceWriter writer_;
  detail::Label title_;
  detail::KindLabels kinds_{};
  float tick_seconds_ = Config{}.tick_seconds;
  Survey survey_ = nullptr;
};

}  // namespace wits
