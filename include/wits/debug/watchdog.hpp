// Watchdog: names the faults that a player would notice, while a game or a test runs.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory_resource>
#include <span>
#include <string>
#include <string_view>
#include <vector>
#include <wits/debug/detail/watched_set.hpp>
#include <wits/debug/finding.hpp>
#include <wits/debug/format.hpp>

namespace wits {

/// Pass it to every phase of one system's ticks: `system.tick(world, watchdog)`. It only reads, and
/// finds the same on any number of threads. Call its other members between ticks.
class Watchdog : public Observer {
 public:
  /// The bundled actions that never end, such as Patrol, are allowed as endless orders.
  explicit Watchdog(const WatchdogConfig& config = {},
                    std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : config_(config), watched_(memory), allowed_(memory), findings_(memory) {
    for (std::uint32_t* count :
         {&config_.flicker_changes, &config_.shuttle_turns, &config_.failures})
      *count = detail::EventTimes::within_capacity(*count);
    for (const char* standing :
         {"Boids", "FlockWithFriends", "FollowLeader", "GotoFood", "KeepFormation", "KeepRange",
          "Patrol", "Play", "RandomWalk", "Wait", "WanderSimple"})
      allow(Fault::endless_order, standing);
  }

  /// Says that the action of this name does so by design, as a standing order has no end.
  void allow(Fault fault, std::string_view action) { allowed_.push_back({fault, action}); }

  /// The faults that it has found and kept. Oldest first. The spans last until the next tick.
  std::span<const Finding> findings() const {
    return std::span(findings_).last(detail::lesser(findings_.size(), config_.max_findings));
  }
  /// The findings of the latest tick.
  std::span<const Finding> latest() const { return std::span(findings_).subspan(earlier_); }
  /// How many findings there have been, kept or not.
  std::uint64_t count() const { return count_; }

  template <class Other>
  class With;
  /// An observer that is both: `system.tick(world, watchdog.with(tracer))`. A Tracer is also given
  /// the findings.
  template <class Other>
  With<Other> with(Other& other) {
    return {*this, other};
  }

  // The Observer's hooks.

  /// Finds the creatures to watch, and notices a load or a rollback.
  template <class W>
  void began(const auto& system, const W& /*world*/) {
    if (findings_.size() > config_.max_findings) {
      const auto kept = static_cast<std::ptrdiff_t>(config_.max_findings);
      findings_.erase(findings_.begin(), findings_.end() - kept);
    }
    earlier_ = findings_.size();
    watching_ = !system.paused() && advance(system.clock());
    if (watching_) watched_.enrol<W>(system, config_.max_creatures, now_);
  }

  /// Opens the record of a think.
  void perceived(const Context& self, const auto& /*creature*/, const Percepts& /*seen*/) {
    if (Watched* const one = find(self.id()))
      one->for_each_layer([](detail::ActionWatch& watch, auto /*layer*/) { watch.begin_think(); });
  }
  /// Notes which option won, and which lost a key.
  void considered(const Context& self, const Candidate& candidate) {
    Watched* const one = find(self.id());
    if (one == nullptr || candidate.place) return;
    if (candidate.verdict == Verdict::key_unset) {
      one->for_each_layer([&](detail::ActionWatch& watch, auto /*layer*/) {
        watch.lost_key(candidate.branch.empty() ? candidate.action : candidate.branch);
      });
    }
    if (candidate.verdict == Verdict::eligible && candidate.branch.empty())
      one->on_layer(layer_of(self)).offer(candidate.action, candidate.option);
  }
  /// Counts a failure or a change of action.
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    Watched* const one = find(self.id());
    if (one == nullptr) return;
    one->on_layer(layer_of(self)).exit(action, reason, self.position(), now_);
    if (layer_of(self) != 0) return;
    reason == ExitReason::done ? one->shuttle.action_finished()
                               : one->shuttle.action_cut_short(now_);
    one->move = {};
  }
  /// Notes where and when the action began.
  void entered(const Context& self, std::string_view action) {
    if (Watched* const one = find(self.id()))
      one->on_layer(layer_of(self)).enter(action, self.position(), now_);
  }
  /// Notes the move that the creature has asked for.
  template <class Creature>
  void thought(const Context& self, const Creature& creature) {
    Watched* const one = find(self.id());
    if (one == nullptr) return;
    for (std::size_t layer = 0; layer < detail::layer_count<Creature>; ++layer)
      one->on_layer(layer).end_think(detail::Brain::actions(creature).name_on_layer(layer), now_);
    one->thought = now_;
    one->waits_until = detail::end_of_expected_wait(self);
    const detail::AskedMove move = detail::move_asked_by(self);
    if (!move.asked() || move.destination != one->move.destination) one->destination_set = now_;
    one->move = move;
  }

  /// Looks for each Fault, and adds the findings.
  template <class W>
  void committed(const auto& system, const W& world) {
    if (!watching_) return;
    for (Watched& one : watched_) {
      const auto body = to_engine<W>(one.id);
      one.awake = system.contains(body) && !system.dormant(body) && world.alive(body) &&
                  !detail::is_held_still(system, one.id, next_tick_ - 1);
      if (one.awake)
        follow(one, detail::body_of(world, one.id));
      else
        one.thought = now_;
      if (detail::is_in_link(system, one.id)) one.standstill.seconds = 0;
    }
    detail::for_each_claim(system, [&](const detail::Claim& claim) {
      if (Watched* const one = find(claim.holder)) check_claim(*one, claim);
    });
    for (Watched& one : watched_) {
      if (one.awake) {
        one.for_each_layer([&](auto& actions, auto /*layer*/) { check_actions(one, actions); });
        check_motion(one);
        check_thinks(one, system.config());
      }
      if (const AINode* const node = system.node(system.node_of(to_engine<W>(one.id))))
        check_orders(one, node->queue());
      detail::for_each_pending_request(
          system, one.id, [&](const detail::RequestRecord& asked) { check_request(one, asked); });
      for (detail::Ages* ages : {&one.orders, &one.claims, &one.requests}) ages->drop_absent();
    }
    watching_ = false;
  }

 private:
  using Watched = detail::Watched;

  struct Allowance {
    Fault fault{};
    detail::Label action;
  };

  /// False for a tick that a short rollback plays again, so that a game which rolls back on every
  /// frame is still watched. Any other jump in time is a load, and nothing before it counts.
  bool advance(const Clock& clock) {
    constexpr float rollback_seconds = 2;
    if (clock.now < next_tick_ && next_tick_ - clock.now <= clock.ticks(rollback_seconds))
      return false;
    if (clock.now != next_tick_) watched_.clear();
    next_tick_ = clock.now + 1;
    tick_seconds_ = clock.tick_seconds;
    now_ += tick_seconds_;
    return true;
  }

  static unsigned layer_of(const Context& self) { return detail::core_of(self).turn.layer; }

  Watched* find(EntityId id) { return watching_ ? watched_.find(id) : nullptr; }

  void follow(Watched& one, const detail::Body& body) const {
    constexpr float roam_metres = 5;
    one.place = body.position;
    if (distance(one.place, one.roamed_to) > roam_metres) {
      one.roamed = now_;
      one.roamed_to = one.place;
    }
    one.standstill.step(one.place, one.move, now_, tick_seconds_, config_.standstill_seconds);
    one.turned = one.shuttle.step(body, one.move, now_);
  }

  bool in_moving_queue(Watched& one) const {
    return watched_.in_moving_queue(one, now_ - config_.standstill_seconds);
  }

  void check_actions(Watched& one, detail::ActionWatch& actions) {
    if (std::exchange(actions.changed, false)) {
      const double seconds = actions.changes.seconds_for(config_.flicker_changes, now_);
      if (seconds <= config_.flicker_seconds && !allows(Fault::flicker, actions.previous) &&
          !allows(Fault::flicker, actions.current) && one.flickering.begins(now_)) {
        add(one, Fault::flicker, "changed action {} times in {:.1f} s, last from {} to {}",
            config_.flicker_changes, seconds, shown(actions.previous), shown(actions.current));
      }
    }
    if (std::exchange(actions.failed, false)) {
      const double seconds = actions.failures.seconds_for(config_.failures, now_);
      if (seconds <= config_.failure_seconds && !allows(Fault::failure_loop, actions.failure) &&
          one.failing.begins(now_)) {
        add(one, Fault::failure_loop, "failed {} times in {:.1f} s and got nowhere, last in {}",
            config_.failures, seconds, shown(actions.failure));
      }
    }
  }

  void check_motion(Watched& one) {
    const detail::Label& action = one.actions.current;
    const double stood = one.standstill.seconds;
    if (stood >= config_.standstill_seconds && one.move.urges(one.place) &&
        !allows(Fault::standstill, action) &&
        (one.standing.goes_on(now_) || stood >= config_.queue_seconds || !in_moving_queue(one)) &&
        one.standing.begins(now_)) {
      add(one, Fault::standstill, "stood still for {:.0f} s while {} sent it {:.1f} m away", stood,
          shown(action), one.move.metres_left(one.place));
    }
    if (!one.turned) return;
    const double seconds = one.shuttle.turns.seconds_for(config_.shuttle_turns, now_);
    if (seconds > config_.shuttle_seconds || allows(Fault::shuttle, action)) return;
    const bool steadfast = now_ - one.destination_set > seconds;
    const bool jostled = !one.shuttling.goes_on(now_) && in_moving_queue(one) &&
                         (one.shuttle.leg_metres < 1 || (steadfast && watched_.in_crush(one)));
    if (!jostled && one.shuttling.begins(now_)) {
      add(one, Fault::shuttle, "turned back {} times in {:.1f} s on {:.1f} m of ground, last in {}",
          config_.shuttle_turns, seconds, one.shuttle.leg_metres, shown(action));
    }
  }

  void check_thinks(Watched& one, const Config& rates) {
    const float interval = detail::greater(
        detail::greater(rates.think_seconds, rates.distant_think_seconds), rates.tick_seconds);
    const double seconds = now_ - one.thought;
    if (seconds > interval + config_.starved_seconds && one.starving.begins(now_))
      add(one, Fault::starved, "is awake, and has not thought for {:.1f} s", seconds);
  }

  double ageing(const Watched& one) const {
    return next_tick_ <= one.waits_until ? 0 : tick_seconds_;
  }

  /// Only the foremost order ages: those behind it are not at fault.
  void check_orders(Watched& one, const BehaviorQueue& queue) {
    constexpr double journey_seconds = 5;
    const Command* foremost = nullptr;
    for (const Command& command : queue) {
      if (command.source != Source::order) continue;
      if (foremost == nullptr || command.priority > foremost->priority) foremost = &command;
    }
    const bool travels = now_ - one.destination_set > journey_seconds &&
                         one.move.urges(one.place) && now_ - one.roamed < config_.order_seconds;
    for (const Command& order : queue) {
      if (order.source != Source::order || order.expires != detail::never) continue;
      const bool ages = one.awake && &order == foremost && !(travels && queue.is_running(order));
      if (one.orders.outlasts(order.id, ages ? ageing(one) : 0, config_.order_seconds) &&
          !allows(Fault::endless_order, order.action.name())) {
        add(one, Fault::endless_order, "has not ended its order to {} in {:.0f} s, and runs {}",
            order.action.name(), config_.order_seconds, shown(one.actions.current));
      }
    }
  }

  /// One that is kept past its action does not age while it has an end in sight.
  void check_claim(Watched& one, const detail::Claim& claim) {
    const bool lapsing =
        claim.expires != detail::never && claim.keep_ticks < Clock{}.ticks(forever);
    if (one.claims.outlasts(claim.target.value(), lapsing ? 0 : ageing(one),
                            config_.claim_seconds) &&
        !allows(Fault::long_claim, one.actions.current)) {
      add(one, Fault::long_claim, "has held its {} {} for {:.0f} s, and runs {}",
          claim.tenure == detail::Tenure::claim ? "claim on" : "reservation of", claim.target,
          config_.claim_seconds, shown(one.actions.current));
    }
  }

  void check_request(Watched& one, const detail::RequestRecord& request) {
    if (one.requests.outlasts(static_cast<std::uint64_t>(request.ticket), ageing(one),
                              config_.request_seconds) &&
        !allows(Fault::long_request, one.actions.current)) {
      add(one, Fault::long_request, "has had no answer to its request {} in {:.0f} s, and runs {}",
          request.what.view(), config_.request_seconds, shown(one.actions.current));
    }
  }

  bool allows(Fault fault, const detail::Label& action) const {
    for (const Allowance& allowed : allowed_) {
      if (allowed.fault == fault && allowed.action == action) return true;
    }
    return false;
  }

  static std::string_view shown(const detail::Label& action) {
    return action.view().empty() ? "no action" : action.view();
  }

  template <class... Values>
  void add(const Watched& one, Fault fault, fmt::format_string<Values...> what,
           Values&&... values) {
    const std::string sentence = fmt::format("{} {} {}.", one.species.view(), one.id,
                                             fmt::format(what, std::forward<Values>(values)...));
    findings_.push_back({one.id, next_tick_ - 1, fault, detail::printable(sentence)});
    ++count_;
  }

  WatchdogConfig config_;
  detail::WatchedSet watched_;
  detail::Array<Allowance> allowed_;
  std::pmr::vector<Finding> findings_;
  std::size_t earlier_ = 0;  // How many of those are from before the latest tick.
  std::uint64_t count_ = 0;
  Tick next_tick_ = 0;
  double now_ = 0;
  double tick_seconds_ = 0;
  bool watching_ = false;  // From `began` to `committed`, of a tick that counts.
};

/// A watchdog and another observer as one: see `Watchdog::with`. Each hook calls the watchdog's,
/// and then the other's.
template <class Other>
class Watchdog::With : public Observer {
 public:
  /// Both must outlive it.
  With(Watchdog& watchdog, Other& other) : watchdog_(watchdog), other_(other) {}

  /// Calls both.
  void began(const auto& system, const auto& world) {
    watchdog_.began(system, world);
    other_.began(system, world);
  }
  /// Calls both.
  void perceived(const Context& self, const auto& creature, const Percepts& seen) {
    watchdog_.perceived(self, creature, seen);
    other_.perceived(self, creature, seen);
  }
  /// Calls both.
  void considered(const Context& self, const Candidate& candidate) {
    watchdog_.considered(self, candidate);
    other_.considered(self, candidate);
  }
  /// Calls both.
  void exited(const Context& self, std::string_view action, ExitReason reason) {
    watchdog_.exited(self, action, reason);
    other_.exited(self, action, reason);
  }
  /// Calls both.
  void entered(const Context& self, std::string_view action) {
    watchdog_.entered(self, action);
    other_.entered(self, action);
  }
  /// Calls both.
  void thought(const Context& self, const auto& creature) {
    watchdog_.thought(self, creature);
    other_.thought(self, creature);
  }
  /// Calls both, and in between gives this tick's findings to the other's `flag`, if it has one.
  void committed(const auto& system, const auto& world) {
    watchdog_.committed(system, world);
    if constexpr (requires { other_.flag(EntityId{}, "", ""); }) {
      for (const Finding& found : watchdog_.latest())
        other_.flag(found.creature, detail::enumerator_name(found.fault), found.sentence);
    }
    other_.committed(system, world);
  }

 private:
  Watchdog& watchdog_;
  Other& other_;
};

}  // namespace wits
