// StateManager: decides whether a node handles a child's report, passes it up, or both.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/core/detail/array.hpp>
#include <wits/tree/messages.hpp>

namespace wits {

/// What a StateManager does with its children's reports on one topic.
struct Rule {
  Name topic{};          ///< Empty for the rule that covers every topic without one of its own.
  bool handle = true;    ///< Tell this node's commander and instincts.
  bool escalate = true;  ///< Tell its parent.
  float max_age_seconds = forever;  ///< An older report is a rumour, and neither is told.

  WITS_FIELDS(topic, handle, escalate, max_age_seconds)
};

namespace detail {

/// Who reports one topic that is going on.
struct Tally {
  Name topic{};
  std::uint32_t own = 0;
  std::uint32_t children = 0;
  bool handled = false;
  bool escalating = false;
  bool witnessed = false;
  NodeId witness{};  ///< The one reporter whose subject is followed, so that it does not flicker.
  Tick time = 0;
  std::optional<Sighting> subject{};

  bool raised() const { return own != 0 || escalating; }

  /// Returns whether the subject changed.
  bool take(const Report& report, const Rule& rule, bool is_own) {
    std::uint32_t& reporters = is_own ? own : children;
    if (report.change == Change::ended) {
      reporters -= lesser(reporters, 1U);
      escalating = escalating && children != 0;
      handled = handled && children != 0;
      witnessed = witnessed && (!(witness == report.from) || (is_own && own != 0));
      return false;
    }
    reporters += static_cast<std::uint32_t>(report.change == Change::began);
    handled = handled || (rule.handle && !is_own && children != 0);
    escalating = escalating || (rule.escalate && !is_own && children != 0);
    const bool knows_better = report.subject && (is_own || !subject);
    if (witnessed && !(witness == report.from) && !knows_better) return false;
    if (!rule.handle && !rule.escalate) return false;
    const bool news = subject.value_or(Sighting{}).id != report.subject.value_or(Sighting{}).id;
    witnessed = true;
    witness = report.from;
    time = report.time;
    subject = report.subject;
    return news;
  }

  WITS_FIELDS(topic, own, children, handled, escalating, witnessed, witness, time, subject)
};

template <class T>
const T* find_topic(const Array<T>& items, const Name& topic) {
  for (const T& item : items) {
    if (item.topic == topic) return &item;
  }
  return nullptr;
}

struct TopicTable {
  Array<Rule> rules;
  Array<Tally> tallies;

  /// Null if nobody reports the topic.
  Tally* tally(const Name& topic) { return const_cast<Tally*>(find_topic(tallies, topic)); }

  WITS_FIELDS(rules, tallies)
};

}  // namespace detail

/// With no rule, a report is handled and escalated, except that the end of an order is only
/// handled. However many children report one topic, the parent hears once that it began and once
/// that it ended. A changed rule applies from the next report.
class StateManager {
 public:
  /// What `StateManager::receive` has decided to do with a report.
  struct Routing {
    bool handled = false;               ///< This node's commander and instincts must be told.
    std::optional<Change> escalated{};  ///< What the parent must be told of the topic.
  };

  /// With no rules. Each AINode has one already.
  explicit StateManager(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : core_{detail::Array<Rule>(memory), detail::Array<Tally>(memory)} {}

  /// Adds a rule, or replaces the one for its topic.
  void set_rule(const Rule& rule) {
    remove_rule(rule.topic);
    core_.rules.push_back(rule);
  }

  /// Removes a topic's rule. False if the topic has none.
  bool remove_rule(Name topic) {
    const Rule* const rule = detail::find_topic(core_.rules, topic);
    if (rule != nullptr) core_.rules.erase(static_cast<std::size_t>(rule - core_.rules.begin()));
    return rule != nullptr;
  }

  /// How many of the node's own instincts, and of its children, report the topic now. Children
  /// count only if it is handled here.
  std::uint32_t count(Name topic) const {
    const Tally* const tally = detail::find_topic(core_.tallies, topic);
    return tally != nullptr ? tally->own + (tally->handled ? tally->children : 0) : 0;
  }

  /// What it is about: as the node itself reports it, or else as one child does, until that child
  /// stops.
  std::optional<Sighting> subject(Name topic) const {
    const Tally* const tally = detail::find_topic(core_.tallies, topic);
    return tally != nullptr && (tally->handled || tally->own != 0) ? tally->subject : std::nullopt;
  }

  /// Takes one report. The node's `own` are always handled and escalated.
  Routing receive(const Report& report, const Clock& clock, bool own = false) {
    Rule rule = own ? Rule{} : rule_for(report);
    if (clock.seconds_since(report.time) > rule.max_age_seconds)
      rule.handle = rule.escalate = false;
    if (report.change == Change::happened) {
      return {rule.handle, rule.escalate ? std::optional(Change::happened) : std::nullopt};
    }
    auto* tally = core_.tally(report.topic);
    if (tally == nullptr) {
      if (report.change != Change::began) return {};
      tally = &core_.tallies.push_back({.topic = report.topic});
    }
    const bool was_raised = tally->raised();
    const bool was_handled = tally->handled;
    const bool news = tally->take(report, rule, own);
    Routing routing{.handled = report.change == Change::ended && !own ? was_handled : rule.handle};
    if (tally->raised() != was_raised) {
      routing.escalated = was_raised ? Change::ended : Change::began;
    } else if (was_raised && news && rule.escalate) {
      routing.escalated = Change::updated;
    }
    if (tally->own + tally->children == 0)
      core_.tallies.erase(static_cast<std::size_t>(tally - core_.tallies.begin()));
    return routing;
  }

  WITS_DETAIL_FIELDS_OF_CORE

 private:
  friend struct detail::Facade;
  using Tally = detail::Tally;

  Rule rule_for(const Report& report) const {
    if (const Rule* const rule = detail::find_topic(core_.rules, report.topic)) return *rule;
    if (report.order != OrderId::none) return {.escalate = false};
    const Rule* const fallback = detail::find_topic(core_.rules, Name{});
    return fallback != nullptr ? *fallback : Rule{};
  }

  detail::TopicTable core_;
};

}  // namespace wits
