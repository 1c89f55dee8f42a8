// LiveInspector: follows a running game, for the panels in adapters/imgui.hpp to show.
#pragma once

#include <cstddef>
#include <memory_resource>
#include <optional>
#include <string>
#include <string_view>
#include <wits/core/inline_vector.hpp>
#include <wits/debug/detail/live_state.hpp>
#include <wits/debug/kind_name.hpp>

namespace wits {

/// The settings of a LiveInspector.
struct LiveInspectorConfig {
  InlineVector<KindName, 32> kinds{};  ///< Such as `{{wolf, "wolf"}}`. The text is copied.
  /// The engine's clock, for the time that each species takes. It is read only while that panel
  /// shows, by the threads that think.
  double (*clock_seconds)() = nullptr;
  /// While there are at most this many creatures, every think is recorded, so that one picked
  /// while the game is paused can be explained at once. Otherwise only the selected creature's are.
  std::size_t record_all_up_to = 0;
};

/// One frame's view of a system, for the panels. It refers to the inspector and the system.
class Inspection : detail::LiveView {
  using Core = detail::LiveView;
  friend class LiveInspector;
  friend struct detail::Facade;
  explicit Inspection(const Core& view) : Core(view) {}
};

/// Pass it to every phase of one system's ticks: `system.tick(world, inspector)`. It only reads, so
/// the game runs as it would without it. Call its other members between ticks.
class LiveInspector final : public Observer {
  using Until = detail::LiveState::Until;

 public:
  /// Threads that think take turns to use `memory`, but not with its other users.
  explicit LiveInspector(const LiveInspectorConfig& config = {},
                         std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : state_(config.clock_seconds, memory) {
    state_.model.max_creatures = config.record_all_up_to;
    state_.model.name_kinds({config.kinds.begin(), config.kinds.end()});
  }

  /// For `wits::imgui::panels`, in each frame.
  template <class W, class... Types>
  Inspection look_at(const AISystem<W, Types...>& system, const std::type_identity_t<W>& world) {
    if (selected()) state_.model.look_at(system, world, selected());
    return Inspection({state_, detail::core_of(system).state, &system,
                       &detail::glance_at<AISystem<W, Types...>>});
  }

  /// The creature that the panels explain, or nobody. Convert a handle with `from_engine`.
  void select(EntityId creature) { state_.select(creature); }
  /// It stays selected after it dies, with its last think.
  EntityId selected() const { return state_.selected(); }

  /// While this is true, skip the game's whole step. The inspector itself stops nothing.
  bool paused() const { return state_.until == Until::paused; }
  /// As the panel's button does.
  void set_paused(bool paused) { state_.until = paused ? Until::paused : Until::told; }
  /// Makes `paused` false until one more tick has been committed.
  void step() { state_.until = Until::next_tick; }

  /// Lists a finding. `Watchdog::with` calls this, and so can a check of the game's own.
  void flag(EntityId creature, std::string_view fault, std::string_view sentence) {
    auto& findings = state_.findings;
    if (findings.size() == detail::LiveState::most_findings) findings.erase(findings.begin());
    findings.push_back({creature, state_.tick, fault, std::string(sentence)});
    ++state_.findings_count;
    if (!state_.pauses_on_finding) return;
    select(creature);
    set_paused(true);
  }

  /// Calls `visit(Point, Verdict)` on each candidate of the selected creature's latest query, for
  /// the engine to draw. The one chosen is `eligible`, one ruled out is `cannot_start`, and the
  /// rest are `outranked`.
  void for_each_place(auto&& visit) const {
    using enum detail::PlaceNote::Outcome;
    const detail::Traced* const subject = state_.subject();
    if (subject == nullptr) return;
    for (const detail::PlaceNote& note : subject->thought.places) {
      visit(note.place, note.outcome == chosen      ? Verdict::eligible
                        : note.outcome == ruled_out ? Verdict::cannot_start
                                                    : Verdict::outranked);
    }
  }

  // The Observer's hooks.

  /// Finds the creatures to record.
  void began(const auto& system, const auto& world) {
    state_.tick = system.clock().now;
    state_.model.everyone = system.size() <= state_.model.max_creatures;
    state_.model.began(system, world);
    if (system.paused()) return;
    state_.times.begin_tick(detail::core_of(system).state.population.pages().size() *
                            detail::page_size);
  }
  /// Records what it noticed and missed, and starts timing its think.
  void perceived(const Context& self, const auto& creature, const Percepts& seen) {
    if (records(self)) state_.model.perceived(self, creature, seen);
    if (state_.times.timing()) state_.times.begin_think(detail::core_of(self).sender);
  }
  /// Records the candidate.
  void considered(const Context& self, const Candidate& candidate) {
    if (records(self)) state_.model.considered(self, candidate);
  }
  /// Records the exit.
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    if (records(self)) state_.model.exited(self, action, reason);
  }
  /// Records the enter.
  void entered(const Context& self, std::string_view action) {
    if (records(self)) state_.model.entered(self, action);
  }
  /// Records its keys and its routine, and stops timing its think.
  void thought(const Context& self, const auto& creature) {
    if (state_.times.timing())
      state_.times.end_think(detail::core_of(self).sender, self.id(), detail::species_of(creature));
    if (records(self)) state_.model.thought(self, creature);
  }
  /// Records who gave each order, and pauses if a step is over.
  void committed(const auto& system, const auto& world) {
    state_.times.end_tick();
    state_.model.committed(system, world);
    end_tick();
  }

  /// For the system: the one creature whose thinks it needs to see, unless it needs them all.
  std::optional<EntityId> wits_focus() const {
    if (state_.model.everyone || state_.times.timing()) return {};
    return selected();
  }

 private:
  bool records(const Context& self) const {
    return state_.model.everyone || self.id() == selected();
  }

  void end_tick() {
    detail::Traced* const subject = selected() ? state_.model.traced.find(selected()) : nullptr;
    const bool awaited = subject == nullptr || subject->just_thought || subject->departed;
    if (state_.until == Until::next_tick || (state_.until == Until::next_think && awaited))
      set_paused(true);
    if (subject != nullptr) {
      for (const detail::ActionNote& note : subject->events) {
        if (state_.pauses_on_change && note.event != "running") set_paused(true);
      }
      subject->departed = false;  // So that its last think can be read.
    }
    state_.model.end_tick();
  }

  detail::LiveState state_;
};

}  // namespace wits
