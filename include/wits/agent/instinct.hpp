// Instincts: a node's reflexes, which can be added and removed while it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <type_traits>
#include <wits/agent/detail/boxed_action.hpp>

namespace wits {

/// Names a key at run time.
struct KeyId {
  std::uint64_t hash = 0;
  WITS_FIELDS(hash)
};

template <class K>
inline constexpr KeyId key_id{detail::name_hash<K>};

/// It fires while all that it names holds: its action could be attempted, its key is set, and its
/// topic is active. While it fires, its action has one slot in the queue.
struct Instinct {
  Name name{};
  AnyAction action{};  ///< May be empty, for one that only reports.
  Priority priority = Priority::instinct;
  KeyId when_set{};
  /// A topic that the node's own state manager handles. The subject becomes the action's target.
  Name when_reported{};
  /// A topic to report when it begins to fire, when its subject changes, and when it ends.
  Name reports{};

  WITS_FIELDS(name, action, priority, when_set, when_reported, reports)
};

namespace detail {

struct LiveInstinct {
  Instinct instinct{};
  std::uint32_t id = 0;
  bool firing = false;
  bool prompted_once = false;  ///< Its topic has happened since the last think.
  bool answering = false;      ///< Its command answers such a moment, and stays until it ends.
  EntityId subject{};
  std::optional<Sighting> prompt{};  ///< What that moment was about.

  WITS_FIELDS(id, firing, prompted_once, answering, subject, prompt, instinct)
};

}  // namespace detail

/// Changes take effect at the node's next think. Make none between `begin` and `commit`.
class InstinctModule {
 public:
  explicit InstinctModule(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : live_(memory), dropped_(memory), topics_(memory) {}

  /// Adds an instinct, or replaces the one with its name. One with no name takes its action's, or
  /// that of the topic that it reports.
  void set(Instinct instinct) {
    if (instinct.name.empty()) {
      instinct.name = instinct.action ? Name(instinct.action.name().substr(0, Name::capacity))
                                      : instinct.reports;
    }
    remove(instinct.name);
    awaited_ = 0;
    live_.push_back({.instinct = instinct, .id = ++last_id_});
  }

  /// False if there is none of that name.
  bool remove(Name name) {
    for (std::size_t i = 0; i < live_.size(); ++i) {
      if (!(live_[i].instinct.name == name)) continue;
      awaited_ = 0;
      if (live_[i].firing) dropped_.push_back({live_[i].id, live_[i].instinct.reports});
      live_.erase(i);
      return true;
    }
    return false;
  }

  std::size_t size() const { return live_.size(); }
  const Instinct& operator[](std::size_t i) const { return live_[i].instinct; }

  bool firing(Name name) const {
    bool found = false;
    for (const detail::LiveInstinct& live : live_)
      found = found || (live.firing && live.instinct.name == name);
    return found;
  }

  /// Takes a report from the state manager. Returns whether an instinct listens for the topic.
  bool prompt(Name topic, Change change, const std::optional<Sighting>& subject) {
    if (topic.empty()) return false;
    awaited_ = 0;
    if (change != Change::happened) {
      if (const Topic* const known = find(topic))
        topics_.erase(static_cast<std::size_t>(known - topics_.begin()));
      if (change != Change::ended) topics_.push_back({topic, subject});
    }
    bool listens = false;
    for (detail::LiveInstinct& live : live_) {
      if (!(live.instinct.when_reported == topic)) continue;
      listens = true;
      if (change != Change::happened) continue;
      live.prompted_once = true;
      live.prompt = subject;
    }
    return listens;
  }

  /// Tries each instinct on the creature's blackboard as it stands. Those that fire get their slot
  /// in `queue`, the rest lose it, and each change is reported through `context`. Returns whether
  /// the running command was withdrawn because it lost a key or its subject.
  template <class Creature, class Watcher = Observer>
  WITS_DETAIL_INLINE bool fire(const Creature& creature, Context& context, BehaviorQueue& queue,
                               Watcher&& observer = {}) {
    constexpr bool unwatched = std::is_same_v<std::remove_cvref_t<Watcher>, Observer>;
    if (unwatched && awaited_ != 0 && (awaited_ & keys_set(creature)) == 0) return false;
    if (!dropped_.empty()) withdraw_dropped(context, queue);
    bool lost = false;
    bool all_wait = true;
    std::uint64_t awaited = 1;
    for (detail::LiveInstinct& live : live_) {
      const Instinct& instinct = live.instinct;
      Command* const queued = live.firing ? queue.find(Source::instinct, live.id) : nullptr;
      const bool running = queued != nullptr && queue.is_running(*queued);
      live.answering = live.answering && queued != nullptr;
      const detail::Eligibility found = judge(live, creature, context, running);
      all_wait = all_wait && found.verdict == Verdict::key_unset;
      if (all_wait) awaited |= bit_of(detail::hash_text(found.unset_key));
      if (found.verdict == Verdict::eligible) {
        keep_firing(live, found.subject, queued, context, queue);
        continue;
      }
      detail::expect(found.verdict != Verdict::unknown,
                     "an instinct's action is not in its creature's Actions<...>");
      Candidate candidate =
          detail::candidate_of(instinct.action, Source::instinct, instinct.priority, found);
      if (!instinct.action) candidate.action = instinct.name.view();
      observer.considered(context, candidate);
      if (!live.firing && !live.prompted_once) continue;
      lost = lost || (running && (found.verdict == Verdict::key_unset ||
                                  (live.subject && !context.locate(live.subject))));
      cease(live, context, queue);
    }
    awaited_ = all_wait ? awaited : 0;
    return lost;
  }

  WITS_FIELDS(live_, dropped_, topics_, last_id_)
  Result<> after_load() {
    awaited_ = 0;
    return {};
  }

 private:
  friend struct detail::Inside<InstinctModule>;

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

  /// Keys share bits, so a set bit only means that a key may be set. Bit zero is no key's.
  static constexpr std::uint64_t bit_of(std::uint64_t key_hash) {
    return std::uint64_t{2} << (key_hash % 63);
  }

  template <class C>
  WITS_DETAIL_INLINE static std::uint64_t keys_set(const C& creature) {
    std::uint64_t bits = 0;
    detail::BoardOf<C>::for_each_key([&]<class K>(K /*key*/) WITS_DETAIL_INLINE_LAMBDA {
      if (creature.blackboard().template get<K>() != nullptr) bits |= bit_of(detail::name_hash<K>);
    });
    return bits;
  }

  const Topic* find(const Name& name) const {
    for (const Topic& topic : topics_) {
      if (topic.name == name) return &topic;
    }
    return nullptr;
  }

  template <class C>
  WITS_DETAIL_INLINE detail::Eligibility judge(const detail::LiveInstinct& live, const C& creature,
                                               Context& context, bool running) const {
    const Instinct& instinct = live.instinct;
    const Sighting* prompt = nullptr;
    if (!instinct.when_reported.empty()) {
      const bool moment = live.prompted_once || live.answering;
      const Topic* const topic = moment ? nullptr : find(instinct.when_reported);
      if (!moment && topic == nullptr) return {Verdict::cannot_start};
      prompt = detail::pointer_to(moment ? live.prompt : topic->subject);
      if (prompt != nullptr && prompt->id && !context.locate(prompt->id))
        return {Verdict::cannot_start};
    }
    const detail::Eligibility keyed =
        instinct.when_set.hash != 0 ? judge(instinct.when_set, creature) : detail::Eligibility{};
    if (keyed.verdict != Verdict::eligible) return keyed;
    const Sighting* const subject = prompt != nullptr ? prompt : keyed.subject;
    if (!instinct.action) return {.subject = subject};
    const Sighting*& target = detail::Inside<Context>::of(context).target;  // For `can_start`.
    const Sighting* const former = std::exchange(target, subject);
    detail::Eligibility found = detail::judge(creature, context, instinct.action, prompt, !running);
    target = former;
    if (found.subject == nullptr) found.subject = subject;
    return found;
  }

  template <class C>
  WITS_DETAIL_INLINE static detail::Eligibility judge(KeyId key, const C& creature) {
    detail::Eligibility found{Verdict::key_unset};
    detail::BoardOf<C>::for_each_key([&]<class K>(K /*key*/) WITS_DETAIL_INLINE_LAMBDA {
      if (key.hash != detail::name_hash<K>) return;
      if (const auto* const value = creature.blackboard().template get<K>())
        found = {Verdict::eligible, detail::as_sighting(value)};
      else
        found.unset_key = name_of<K>;
    });
    detail::expect(found.verdict == Verdict::eligible || !found.unset_key.empty(),
                   "an instinct's key is not in its creature's Keys<...>");
    return found;
  }

  /// Reports go up on a change only.
  static void keep_firing(detail::LiveInstinct& live, const Sighting* about, Command* queued,
                          Context& context, BehaviorQueue& queue) {
    const Instinct& instinct = live.instinct;
    const std::optional<Sighting> subject = detail::copy_of(about);
    if (queued != nullptr) queued->target = subject;
    const bool has_slot =
        queued != nullptr || !instinct.action || take_slot(live, subject, context, queue);
    if (has_slot && std::exchange(live.prompted_once, false)) live.answering = true;
    const EntityId id = about != nullptr ? about->id : EntityId{};
    if (live.firing && id == live.subject) return;
    tell(context, instinct.reports, live.firing ? Change::updated : Change::began, subject);
    live.firing = true;
    live.subject = id;
  }

  WITS_DETAIL_NOINLINE static bool take_slot(const detail::LiveInstinct& live,
                                             const std::optional<Sighting>& subject,
                                             Context& context, BehaviorQueue& queue) {
    return queue.push(
        {.action = live.instinct.action,
         .source = Source::instinct,
         .priority = live.instinct.priority,
         .id = live.id,
         .target = subject},
        [&](const Command& dropped) { detail::report_end(context, dropped, Outcome::rejected); });
  }

  WITS_DETAIL_NOINLINE static void cease(detail::LiveInstinct& live, Context& context,
                                         BehaviorQueue& queue) {
    if (live.firing) withdraw({live.id, live.instinct.reports}, context, queue);
    live.firing = live.prompted_once = live.answering = false;
    live.subject = {};
  }

  WITS_DETAIL_NOINLINE void withdraw_dropped(Context& context, BehaviorQueue& queue) {
    for (const Dropped& instinct : dropped_) withdraw(instinct, context, queue);
    dropped_.clear();
  }

  static void withdraw(const Dropped& instinct, Context& context, BehaviorQueue& queue) {
    queue.remove_if([&](const Command& command) {
      return command.source == Source::instinct && command.id == instinct.id;
    });
    tell(context, instinct.reports, Change::ended, {});
  }

  static void tell(Context& context, const Name& topic, Change change,
                   const std::optional<Sighting>& subject) {
    if (!topic.empty()) context.send(detail::ReportLetter{topic, change, subject});
  }

  // A cache, so that most thinks need not fetch the instincts: unless it is zero, none can fire
  // until a key with one of these bits is set.
  std::uint64_t awaited_ = 0;
  detail::Array<detail::LiveInstinct> live_;
  detail::Array<Dropped> dropped_;
  detail::Array<Topic> topics_;
  std::uint32_t last_id_ = 0;
};

template <>
struct detail::Inside<InstinctModule> {
  static auto& topics(InstinctModule& module) { return module.topics_; }

  WITS_DETAIL_INLINE static void prefetch_self(const InstinctModule& module) {
    prefetch(&module.awaited_);
  }
  WITS_DETAIL_INLINE static void prefetch_instincts(const InstinctModule& module) {
    if (module.awaited_ != 0) return;
    for (const LiveInstinct& live : module.live_) {
      prefetch(reinterpret_cast<const char*>(&live.instinct.priority) - 1);
      prefetch(&live.instinct.reports);
      prefetch(&live.subject);
    }
  }

  /// Stops every instinct from firing, as when its creature stops thinking.
  static void cease(InstinctModule& module, Context& context, BehaviorQueue& queue) {
    module.withdraw_dropped(context, queue);
    for (LiveInstinct& live : module.live_) InstinctModule::cease(live, context, queue);
  }
};

}  // namespace wits
