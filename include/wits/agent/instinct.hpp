// InstinctModule: a node's reflexes, which can be added and removed while it runs.
#pragma once

#include <optional>
#include <wits/action/behavior_queue.hpp>
#include <wits/agent/detail/instinct_set.hpp>

namespace wits {

/// Changes take effect at the node's next think. Make none between `begin` and `commit`.
class InstinctModule {
 public:
  /// With no instincts. Each AINode has one already.
  explicit InstinctModule(std::pmr::memory_resource* memory = std::pmr::get_default_resource())
      : core_(memory) {}

  /// Adds an instinct, or replaces the one with its name. One with no name takes its action's, or
  /// that of the topic that it reports.
  void set(Instinct instinct) {
    if (instinct.name.empty()) {
      instinct.name = instinct.action ? Name(instinct.action.name().substr(0, Name::capacity))
                                      : instinct.reports;
    }
    core_.set(instinct);
  }

  /// Removes the instinct of this name. False if there is none.
  bool remove(Name name) { return core_.remove(name); }

  /// How many instincts it has.
  std::size_t size() const { return core_.all().size(); }
  /// One of them, by an index below `size()`.
  const Instinct& operator[](std::size_t i) const { return core_.all()[i].instinct; }

  /// Whether the instinct of this name fired in the node's last think.
  bool firing(Name name) const {
    bool found = false;
    for (const detail::LiveInstinct& live : core_.all())
      found = found || (live.firing && live.instinct.name == name);
    return found;
  }

  /// Takes a report from the state manager. Returns whether an instinct listens for the topic.
  bool prompt(Name topic, Change change, const std::optional<Sighting>& subject) {
    return core_.prompt(topic, change, subject);
  }

  /// Tries each instinct on the creature's blackboard as it stands. Those that fire get their slot
  /// in `queue`, the rest lose it, and each change is reported through `context`. Returns whether
  /// the running command was withdrawn because it lost a key or its subject.
  template <class Creature, class Watcher = Observer>
  bool fire(const Creature& creature, Context& context, BehaviorQueue& queue,
            Watcher&& observer = {}) {
    return core_.fire(detail::abilities_of(creature), context, detail::core_of(queue),
                      detail::observer_ref(observer));
  }

  WITS_DETAIL_FIELDS_OF_CORE
  /// Checks loaded instincts, and rebuilds what is not saved.
  Result<> after_load() { return core_.after_load(); }

 private:
  friend struct detail::Facade;
  detail::InstinctSet core_;
};

}  // namespace wits
