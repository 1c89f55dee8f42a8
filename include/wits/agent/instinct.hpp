// Instincts: a node's reflexes, which can be added and removed while it runs.
#pragma once

#include <cstdint>
#include <optional>
#include <wits/action/any_action.hpp>
#include <wits/core/array.hpp>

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
  std::uint32_t id = 0;
  bool firing = false;
  bool prompted = false;       ///< `when_reported` is active.
  bool prompted_once = false;  ///< By something that happened: it lasts until the action ends.
  EntityId subject{};
  std::optional<Sighting> prompt{};
  Instinct instinct{};

  WITS_FIELDS(id, firing, prompted, prompted_once, subject, prompt, instinct)
};

}  // namespace detail

/// Changes take effect at the node's next think. Make none between `begin` and `commit`.
class InstinctModule {
 public:
  explicit InstinctModule(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : live_(memory), dropped_(memory) {}

  /// Adds an instinct, or replaces the one with its name. One with no name takes its action's, or
  /// that of the topic that it reports.
  void set(Instinct instinct) {
    if (instinct.name.empty()) {
      instinct.name = instinct.action ? Name(instinct.action.name().substr(0, Name::capacity))
                                      : instinct.reports;
    }
    remove(instinct.name);
    live_.push_back({.id = ++last_id_, .instinct = instinct});
  }

  /// False if there is none of that name.
  bool remove(Name name) {
    for (std::size_t i = 0; i < live_.size(); ++i) {
      if (!(live_[i].instinct.name == name)) continue;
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
    bool listens = false;
    for (detail::LiveInstinct& live : live_) {
      if (topic.empty() || !(live.instinct.when_reported == topic)) continue;
      listens = true;
      (change == Change::happened ? live.prompted_once : live.prompted) = change != Change::ended;
      if (change != Change::ended) live.prompt = subject;
    }
    return listens;
  }

  WITS_FIELDS(live_, dropped_, last_id_)

 private:
  friend struct detail::Inside<InstinctModule>;

  /// Removed while it fired: its command and its report have yet to be withdrawn.
  struct Dropped {
    std::uint32_t id = 0;
    Name reports{};
    WITS_FIELDS(id, reports)
  };

  detail::Array<detail::LiveInstinct> live_;
  detail::Array<Dropped> dropped_;
  std::uint32_t last_id_ = 0;
};

template <>
struct detail::Inside<InstinctModule> {
  static auto& live(InstinctModule& module) { return module.live_; }
  static auto& dropped(InstinctModule& module) { return module.dropped_; }
};

}  // namespace wits
