// The instincts behind an InstinctModule, and how each comes to fire.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/detail/command_queue.hpp>
#include <wits/agent/detail/abilities.hpp>
#include <wits/agent/instinct_rule.hpp>

namespace wits::detail {

template <class T>
constexpr const T* pointer_to(const std::optional<T>& value) {
  return value ? &*value : nullptr;
}

/// Sends the one report of a command that leaves the queue, if it is an order.
inline void report_end(Context& context, const Command& command, Outcome outcome) {
  if (command.source != Source::order) return;
  context.send(
      OutcomeLetter{OrderId{command.id}, outcome, static_cast<std::uint8_t>(command.issuer)});
}

inline Candidate candidate_of(const AnyAction& action, Source source, Priority priority,
                              const Eligibility& found) {
  return {action.name(), source, priority, found.verdict, found.unset_key, core_of(action).needs()};
}

struct LiveInstinct {
  Instinct instinct{};
  std::uint32_t id = 0;
  bool firing = false;
  bool prompted_once = false;  ///< Its topic has happened since the last think.
  bool answering = false;      ///< Its command answers such a moment, and stays until it ends.
  EntityId subject{};
  std::optional<Sighting> prompt{};  ///< What that moment was about.
  /// Its action's last, on this subject. While it steps aside it fires without a slot in the queue.
  std::optional<Ending> failure{};

  WITS_FIELDS(id, firing, prompted_once, answering, subject, prompt, instinct, failure)
};

class InstinctSet {
 public:
  explicit InstinctSet(Memory* memory) : live_(memory), dropped_(memory), topics_(memory) {}

  const Array<LiveInstinct>& all() const { return live_; }
  void reserve_topics(std::size_t count) { topics_.reserve(count); }

  void set(const Instinct& instinct) {
    if (!may_change()) return;
    remove(instinct.name);
    awaited_ = 0;
    live_.push_back({.instinct = instinct, .id = ++last_id_});
  }

  bool remove(Name name) {
    for (std::size_t i = 0, count = may_change() ? live_.size() : 0; i < count; ++i) {
      if (!(live_[i].instinct.name == name)) continue;
      awaited_ = 0;
      if (live_[i].firing) dropped_.push_back({live_[i].id, live_[i].instinct.reports});
      live_.erase(i);
      return true;
    }
    return false;
  }

  bool prompt(Name topic, Change change, const std::optional<Sighting>& subject) {
    if (topic.empty() || !may_change()) return false;
    awaited_ = 0;
    if (change != Change::happened) {
      if (const Topic* const known = find(topic))
        topics_.erase(static_cast<std::size_t>(known - topics_.begin()));
      if (change != Change::ended) topics_.push_back({topic, subject});
    }
    bool listens = false;
    for (LiveInstinct& live : live_) {
      if (!(live.instinct.when_reported == topic)) continue;
      listens = true;
      if (change != Change::happened) continue;
      live.prompted_once = true;
      live.prompt = subject;
    }
    return listens;
  }

  WITS_DETAIL_INLINE bool fire(const Abilities& creature, Context& context, CommandQueue& queue,
                               ObserverRef observer) {
    if (observer.code == nullptr && awaited_ != 0 &&
        (awaited_ & creature.repertoire.key_bits(creature.board)) == 0) {
      return false;
    }
    return fire_each(creature, context, queue, observer);
  }

  /// The action of the instinct with this number, entered at `entered`, has just failed.
  void step_aside(std::uint32_t id, const ThinkState& think, Tick entered) {
    for (LiveInstinct& live : live_) {
      if (live.id != id) continue;
      live.failure =
          live.failure.value_or(Ending{}).then_failure(think.frame->clock, entered, think.elapsed);
    }
  }

  /// Stops every instinct from firing, as when its creature stops thinking.
  void cease(Context& context, CommandQueue& queue) {
    withdraw_dropped(context, queue);
    for (LiveInstinct& live : live_) cease(live, context, queue);
  }

  WITS_DETAIL_INLINE void prefetch_self() const { prefetch(&awaited_); }
  WITS_DETAIL_INLINE void prefetch_instincts() const {
    if (awaited_ != 0) return;
    for (const LiveInstinct& live : live_) {
      prefetch(reinterpret_cast<const char*>(&live.instinct.priority) - 1);
      prefetch(&live.instinct.reports);
      prefetch(&live.subject);
    }
  }

  WITS_FIELDS(live_, dropped_, topics_, last_id_)
  Result<> after_load() {
    awaited_ = 0;
    return {};
  }

 private:
  /// Removed while it fired: its command and its report have yet to be withdrawn.
  struct Dropped {
    std::uint32_t id = 0;
    Name reports{};
    WITS_FIELDS(id, reports)
  };

  /// Going on now. It is kept with no listener too, for an instinct that is added later.
  struct Topic {
    Name name{};
    std::optional<Sighting> subject{};
    WITS_FIELDS(name, subject)
  };

  bool may_change() const {
    return expect(!judging_, "a node's instincts cannot be changed by a hook that they call");
  }

  const Topic* find(const Name& name) const {
    for (const Topic& topic : topics_) {
      if (topic.name == name) return &topic;
    }
    return nullptr;
  }

  WITS_DETAIL_NOINLINE bool fire_each(const Abilities& creature, Context& context,
                                      CommandQueue& queue, ObserverRef observer) {
    const ScopedValue judging(judging_, true);
    withdraw_dropped(context, queue);
    bool lost = false;
    bool all_wait = true;
    std::uint64_t awaited = 1;
    for (LiveInstinct& live : live_) {
      const Instinct& instinct = live.instinct;
      Command* const queued = live.firing ? queue.find(Source::instinct, live.id) : nullptr;
      const bool running = queued != nullptr && queue.is_running(*queued);
      live.answering = live.answering && queued != nullptr;
      Eligibility found = judge(live, creature, context, running);
      all_wait = all_wait && found.verdict == Verdict::key_unset;
      if (all_wait) awaited |= key_bit(hash_text(found.unset_key));
      const bool fires = found.verdict == Verdict::eligible;
      if (fires) found.verdict = keep_firing(live, found.subject, queued, context, queue);
      if (found.verdict == Verdict::eligible) continue;
      expect(found.verdict != Verdict::unknown,
             "an instinct's action is not in its creature's Actions<...>");
      if (observer.code != nullptr) {
        Candidate candidate =
            candidate_of(instinct.action, Source::instinct, instinct.priority, found);
        if (!instinct.action) candidate.action = instinct.name.view();
        observer.code->considered(observer.object, context, candidate);
      }
      if (fires || (!live.firing && !live.prompted_once)) continue;
      lost = lost || (running && (found.verdict == Verdict::key_unset ||
                                  (live.subject && !context.locate(live.subject))));
      cease(live, context, queue);
    }
    awaited_ = all_wait ? awaited : 0;
    return lost;
  }

  Eligibility judge(const LiveInstinct& live, const Abilities& creature, Context& context,
                    bool running) const {
    const Instinct& instinct = live.instinct;
    const Sighting* prompt = nullptr;
    if (!instinct.when_reported.empty()) {
      const bool moment = live.prompted_once || live.answering;
      const Topic* const topic = moment ? nullptr : find(instinct.when_reported);
      if (!moment && topic == nullptr) return {Verdict::cannot_start};
      prompt = pointer_to(moment ? live.prompt : topic->subject);
      if (prompt != nullptr && prompt->id && !context.locate(prompt->id))
        return {Verdict::cannot_start};
    }
    const Eligibility keyed = instinct.when_set.hash != 0
                                  ? creature.repertoire.key(creature.board, instinct.when_set)
                                  : Eligibility{};
    if (!expect(keyed.verdict != Verdict::unknown,
                "an instinct's key is not in its creature's Keys<...>")) {
      return {Verdict::key_unset};
    }
    if (keyed.verdict != Verdict::eligible) return keyed;
    const Sighting* const subject = prompt != nullptr ? prompt : keyed.subject;
    if (!instinct.action) return {.subject = subject};
    const ScopedValue target(core_of(context).target, subject);  // For `can_start`.
    Eligibility found = running ? creature.can_run(instinct.action, prompt)
                                : creature.can_start(instinct.action, prompt, context);
    if (found.subject == nullptr) found.subject = subject;
    return found;
  }

  /// Reports go up on a change only. Returns whether its action is eligible, or has stepped aside.
  static Verdict keep_firing(LiveInstinct& live, const Sighting* about, Command* queued,
                             Context& context, CommandQueue& queue) {
    const Instinct& instinct = live.instinct;
    const std::optional<Sighting> subject = about != nullptr ? std::optional(*about) : std::nullopt;
    const EntityId id = about != nullptr ? about->id : EntityId{};
    if (live.firing && id != live.subject) live.failure.reset();
    const bool aside =
        queued == nullptr && live.failure && live.failure->steps_aside(context.clock());
    if (queued != nullptr) queued->target = subject;
    const bool has_slot = queued != nullptr || !instinct.action ||
                          (!aside && take_slot(live, subject, context, queue));
    if (has_slot && std::exchange(live.prompted_once, false)) live.answering = true;
    if (!live.firing || id != live.subject)
      tell(context, instinct.reports, live.firing ? Change::updated : Change::began, subject);
    live.firing = true;
    live.subject = id;
    return aside ? Verdict::stepped_aside : Verdict::eligible;
  }

  WITS_DETAIL_NOINLINE static bool take_slot(const LiveInstinct& live,
                                             const std::optional<Sighting>& subject,
                                             Context& context, CommandQueue& queue) {
    return queue.push(
        {.action = live.instinct.action,
         .source = Source::instinct,
         .priority = live.instinct.priority,
         .id = live.id,
         .target = subject},
        [&](const Command& dropped) { report_end(context, dropped, Outcome::rejected); });
  }

  WITS_DETAIL_NOINLINE static void cease(LiveInstinct& live, Context& context,
                                         CommandQueue& queue) {
    if (live.firing) withdraw({live.id, live.instinct.reports}, context, queue);
    live.firing = live.prompted_once = live.answering = false;
    live.subject = {};
    live.failure.reset();
  }

  void withdraw_dropped(Context& context, CommandQueue& queue) {
    for (const Dropped& instinct : dropped_) withdraw(instinct, context, queue);
    dropped_.clear();
  }

  static void withdraw(const Dropped& instinct, Context& context, CommandQueue& queue) {
    if (const Command* const queued = queue.find(Source::instinct, instinct.id))
      queue.erase(*queued);
    tell(context, instinct.reports, Change::ended, {});
  }

  static void tell(Context& context, const Name& topic, Change change,
                   const std::optional<Sighting>& subject) {
    if (!topic.empty()) context.send(ReportLetter{topic, change, subject});
  }

  // A cache, so that most thinks need not fetch the instincts: unless it is zero, none can fire
  // until a key with one of these bits is set.
  std::uint64_t awaited_ = 0;
  Array<LiveInstinct> live_;
  Array<Dropped> dropped_;
  Array<Topic> topics_;
  std::uint32_t last_id_ = 0;
  bool judging_ = false;
};

}  // namespace wits::detail
