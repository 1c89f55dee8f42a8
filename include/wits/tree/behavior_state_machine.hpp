// BehaviorStateMachine: a commander made of modes, the orders that each gives, and transitions.
#pragma once

#include <cstdint>
#include <initializer_list>
#include <optional>
#include <span>
#include <wits/core/result.hpp>
#include <wits/tree/squad.hpp>
#include <wits/tree/states.hpp>

namespace wits {

/// What a machine's transitions are judged on.
struct Situation {
  Clock clock;                        ///< For `When::after_seconds`.
  const StateManager& state_manager;  ///< Has the topics that are going on.
  std::span<const Report> reports{};  ///< Those of this tick.
  std::uint32_t children = 0;         ///< For `When::fewer_than`.
  bool busy = false;                  ///< The node or a child has an order.
};

/// It starts in its first state. It is plain data, so it can be edited while it runs, and saved.
/// An edit that fails changes nothing.
class BehaviorStateMachine {
 public:
  /// More transitions than this in one tick are bouncing.
  static constexpr int max_transitions = 8;

  /// It has no states, and does nothing until it is given one.
  explicit BehaviorStateMachine(
      std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : transitions_(memory), states_(memory) {}

  /// Fails if a state has no name or is declared twice, or a transition names an unknown one.
  static Result<BehaviorStateMachine> build(
      std::initializer_list<State> states, std::initializer_list<Transition> transitions = {},
      std::pmr::memory_resource* memory = std::pmr::get_default_resource()) {
    BehaviorStateMachine machine(memory);
    for (const State& state : states) {
      if (machine.find(state.name) != nullptr)
        return detail::error({"the state '", state.name.view(), "' is declared twice"});
      if (const Result<> added = machine.set_state(state); !added) return added.error();
    }
    for (const Transition& transition : transitions) {
      if (const Result<> added = machine.add_transition(transition); !added) return added.error();
    }
    return machine;
  }

  /// In the order that they were added. The span lasts until the next edit.
  std::span<const State> states() const { return {states_.data(), states_.size()}; }
  /// In the order that they are tried. The span lasts until the next edit.
  std::span<const Transition> transitions() const {
    return {transitions_.data(), transitions_.size()};
  }
  /// The state that it is in, or will start in.
  std::string_view mode() const { return current_.view(); }

  /// Adds a state, or replaces the one with its name. If that is the current one, it is entered
  /// again.
  Result<> set_state(const State& state) {
    if (state.name.empty()) return Error{"a state needs a name"};
    if (const State* const old = find(state.name))
      states_[static_cast<std::size_t>(old - states_.begin())] = state;
    else
      states_.push_back(state);
    if (current_.empty()) current_ = state.name;
    entered_ = entered_ && !(current_ == state.name);
    return {};
  }

  /// Removes a state. Its transitions go with it. The current state cannot be removed.
  Result<> remove_state(Name name) {
    const State* const state = find(name);
    if (state == nullptr) return unknown(name);
    if (name == current_)
      return detail::error(
          {"the machine is in the state '", name.view(), "', so it cannot be removed"});
    states_.erase(static_cast<std::size_t>(state - states_.begin()));
    for (std::size_t i = transitions_.size(); i-- != 0;) {
      if (transitions_[i].from == name || transitions_[i].to == name) transitions_.erase(i);
    }
    return {};
  }

  /// Adds a transition, after those that it has. Two between the same states mean that either will
  /// do.
  Result<> add_transition(const Transition& transition) {
    if (Result<> valid = validate(transition); !valid) return valid;
    transitions_.push_back(transition);
    needs_news_ = false;
    return {};
  }

  /// Gives the first transition between its states a new condition.
  Result<> replace_transition(const Transition& transition) {
    const Result<std::size_t> at = find(transition.from, transition.to);
    if (!at) return at.error();
    transitions_[*at] = transition;
    needs_news_ = false;
    return {};
  }

  /// Removes the first transition between these states.
  Result<> remove_transition(Name from, Name to) {
    const Result<std::size_t> at = find(from, to);
    if (!at) return at.error();
    transitions_.erase(*at);
    return {};
  }

  /// Takes every transition that holds, calling `enter(state)` for each state in turn. What has
  /// happened is taken in the order that it was reported, once for each topic. `enter`
  /// returns whether it gave orders. False if the machine was still bouncing when it was stopped.
  bool advance(Situation situation, auto&& enter) {
    InlineVector<Name, max_transitions> spent;  // Something that happened causes one transition.
    std::span<const Report> unread = situation.reports;
    Name raised;
    needs_news_ = false;
    for (int taken = 0; !current_.empty(); ++taken) {
      if (!std::exchange(entered_, true)) {
        const State& state = *find(current_);
        since_ = situation.clock.now;
        raised = state.raises;
        situation.busy = enter(state) || situation.busy;
      }
      const Transition* next =
          raised.empty()
              ? nullptr
              : first_open(situation, [&](const When& when) { return when.reported == raised; });
      const Report* moment = nullptr;
      if (next == nullptr) {
        moment = next_moment(situation, unread, spent);
        next = first_open(situation, [&](const When& when) {
          return when.reported.empty() || (moment != nullptr && moment->topic == when.reported) ||
                 situation.state_manager.count(when.reported) >= when.at_least;
        });
      }
      if (next == nullptr) break;
      if (taken == max_transitions) return false;
      const Name& topic = next->when.reported;
      if (moment != nullptr && moment->topic == topic) {
        spent.push_back(topic);
        unread = {moment + 1, unread.data() + unread.size()};
        take_subject(topic, moment->subject);
      } else {
        take_subject(topic, situation.state_manager.subject(topic));
      }
      current_ = next->to;
      entered_ = false;
    }
    return true;
  }

  /// Takes the transitions that hold, and gives each new state's orders. The system calls this.
  void command(Squad& squad) {
    if (needs_news_ && entered_ && squad.reports().empty() && !squad.roster_changed() &&
        detail::core_of(squad.state_manager()).tallies.empty()) {
      return;
    }
    bool waits = false;
    for (const Transition& transition : transitions_) waits = waits || transition.when.orders_over;
    const Situation situation{squad.clock(), squad.state_manager(), squad.reports(), squad.size(),
                              waits && squad.busy()};
    const EntityId former = subject_.value_or(Sighting{}).id;
    if (!situation.reports.empty()) take_subject(topic_, situation.state_manager.subject(topic_));
    const bool retargets = subject_.value_or(Sighting{}).id != former;
    if (entered_ && (retargets || squad.roster_changed())) {
      const State& state = *find(current_);
      if (retargets) form(squad, state);
      for (const Assignment& assignment : state.orders) {
        if (retargets && assignment.at_subject)
          give(squad, assignment, false);
        else if (assignment.to == To::all)
          give(squad, assignment, true);
      }
    }
    const bool settled = advance(situation, [&](const State& state) {
      form(squad, state);
      for (const Assignment& assignment : state.orders) give(squad, assignment, false);
      if (!state.reports.empty()) squad.report(state.reports, subject_);
      return !state.orders.empty();
    });
    if (!settled && !bouncing_) squad.report(bouncing_topic);
    bouncing_ = !settled;
    needs_news_ = settled;
    for (const Transition& transition : transitions_) {
      const bool on_news = !transition.when.reported.empty() && transition.when.at_least != 0;
      needs_news_ = needs_news_ && (on_news || !leaves_current(transition));
    }
  }

  WITS_FIELDS(current_, entered_, bouncing_, since_, transitions_, states_, topic_, subject_)
  /// Refuses a loaded machine that names a state which it lacks.
  Result<> after_load() {
    needs_news_ = false;
    if ((!current_.empty() || entered_) && (current_.empty() || find(current_) == nullptr))
      return unknown(current_);
    for (const Transition& transition : transitions_) {
      if (Result<> valid = validate(transition); !valid) return valid;
    }
    return {};
  }

 private:
  static Error unknown(Name state) {
    return detail::error({"there is no state called '", state.view(), "'"});
  }

  const State* find(const Name& name) const {
    for (const State& state : states_) {
      if (state.name == name) return &state;
    }
    return nullptr;
  }

  Result<std::size_t> find(Name from, Name to) const {
    if (const Result<> valid = validate({from, to}); !valid) return valid.error();
    for (std::size_t i = 0; i < transitions_.size(); ++i) {
      if (transitions_[i].from == from && transitions_[i].to == to) return i;
    }
    return detail::error({"there is no transition from '", from.view(), "' to '", to.view(), "'"});
  }

  Result<> validate(const Transition& transition) const {
    if (!transition.from.empty() && find(transition.from) == nullptr)
      return unknown(transition.from);
    if (find(transition.to) == nullptr) return unknown(transition.to);
    return {};
  }

  static bool contains(const auto& names, const Name& wanted) {
    bool found = false;
    for (const Name& name : names) found = found || name == wanted;
    return found;
  }

  /// The earliest thing to have happened that a transition is open to.
  const Report* next_moment(const Situation& situation, std::span<const Report> reports,
                            const auto& spent) const {
    for (const Report& report : reports) {
      if (report.change != Change::happened || contains(spent, report.topic)) continue;
      const auto awaits = [&](const When& when) { return when.reported == report.topic; };
      if (!report.topic.empty() && first_open(situation, awaits) != nullptr) return &report;
    }
    return nullptr;
  }

  bool leaves_current(const Transition& transition) const {
    return transition.from.empty() ? !(transition.to == current_) : transition.from == current_;
  }

  const Transition* first_open(const Situation& situation, auto&& is_reported) const {
    for (const Transition& transition : transitions_) {
      const When& when = transition.when;
      if (leaves_current(transition) &&
          situation.clock.now - since_ >= situation.clock.ticks(when.after_seconds) &&
          situation.children < when.fewer_than && !(when.orders_over && situation.busy) &&
          (when.clear.empty() || situation.state_manager.count(when.clear) == 0) &&
          is_reported(when)) {
        return &transition;
      }
    }
    return nullptr;
  }

  void take_subject(const Name& topic, const std::optional<Sighting>& subject) {
    if (!subject) return;
    topic_ = topic;
    subject_ = subject;
  }

  void form(Squad& squad, const State& state) const {
    Formation formation = state.formation;
    if (state.form_at_subject && subject_) formation.centre = subject_->position;
    squad.form(formation);
  }

  void give(Squad& squad, const Assignment& assignment, bool newcomers_only) const {
    Order order = assignment.order;
    if (assignment.at_subject) order.target = subject_;
    NodeId one;
    if (assignment.to == To::self) {
      one = squad.leader().id;
    } else if (assignment.to == To::best_placed) {
      one = squad.best_placed(
          (order.target ? order.target : squad.leader().body).value_or(Sighting{}).position);
    } else {
      squad.for_each_member([&](const Member& member) {
        if (assignment.to == To::all && (member.newcomer || !newcomers_only))
          squad.order(member.id, order);
        if (!one && (assignment.child.empty() || assignment.child.view() == member.name))
          one = member.id;
      });
    }
    if (assignment.to != To::all) squad.order(one, order);
  }

  Name current_;
  bool entered_ = false;
  bool bouncing_ = false;
  bool needs_news_ = false;  // A cache: no transition from this state holds without a report.
  Tick since_ = 0;
  detail::Array<Transition> transitions_;
  detail::Array<State> states_;
  Name topic_;  // That the subject came from.
  std::optional<Sighting> subject_;
};

}  // namespace wits
