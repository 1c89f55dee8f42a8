// One think of a behaviour tree: what each kind of node does.
#pragma once

#include <bit>
#include <cstdint>
#include <wits/agent/utility.hpp>
#include <wits/routine/detail/walk.hpp>

namespace wits::detail::routines {

class Walker : public Walk {
 public:
  WITS_DETAIL_INLINE Walker(Stage& stage, const Definition& definition) : Walk(stage, definition) {}

  /// Goes on with a branch if it is running, and else starts it.
  WITS_DETAIL_INLINE Status tick(unsigned at) { return tick(at, is_active(at)); }

  /// Goes on from a running leaf that has ended in this think, with every guard on the way asked.
  WITS_DETAIL_NOINLINE Status tick_after(Status ended) {
    ended_ = ended;
    return tick(0, true);
  }

  /// How a branch that is not running would fare: `running` if it would start anything. An
  /// observer is told why not.
  WITS_DETAIL_NOINLINE Status ask(unsigned at, Marks::Access access = Marks::Access::caches) {
    const Status status = ask_quietly(at, access, false);
    if (explains_ && status == Status::failed) ask_quietly(at, Marks::Access::nothing, true);
    return status;
  }

 private:
  Status ask_quietly(unsigned at, Marks::Access access, bool explains) {
    const ScopedValue asking(asking_, true);
    const ScopedValue telling(explains_, explains);
    const ScopedValue writing(marks_.access, lesser(access, marks_.access));
    const ScopedValue dice(stage_.think().dice, stage_.think().dice);
    const ScopedValue seeded(stage_.think().turn.seeded, stage_.think().turn.seeded);
    return tick(at, false);
  }

  /// The commonest nodes are here, and those that only pass on take no call.
  Status tick(unsigned at, bool active) {
    for (;; ++at) {
      const Node& node = nodes_[at];
      if (node.kind == Kind::guard) {
        if (!passes(at, active)) return Status::failed;
      } else if (node.kind == Kind::action) {
        return leaf(at, active);
      } else if (node.kind == Kind::selector) {
        return select(at, active);
      } else if (node.kind == Kind::sequence) {
        return sequence(at, active);
      } else if (node.kind != Kind::named && node.kind != Kind::option) {
        return tick_rarer(at, active);
      }
    }
  }

  WITS_DETAIL_NOINLINE Status tick_rarer(unsigned at, bool active) {
    const Node& node = nodes_[at];
    const unsigned events = events_;
    const Status status = dispatch(node, at, active);
    if (status != Status::running && (active || events != events_)) {
      drop_tip(at);
      close(node);
    }
    return status;
  }

  Status dispatch(const Node& node, unsigned at, bool active) {
    switch (node.kind) {
      case Kind::plan:
        return Planner(stage_, node, active).think(explains_, [&] { return begin_at(at); });
      case Kind::effect:
        if (!begin()) return Status::running;
        node.call(stage_.creature());
        return Status::done;
      case Kind::condition:
        return node.call(stage_.creature()) != 0 ? Status::done : refuse(at, is_false);
      case Kind::random:
        return draw(node, at);
      case Kind::scored:
        return best(node, at);
      case Kind::parallel:
      case Kind::alongside:
        return together(node, at, active);
      case Kind::repeat:
      case Kind::retry:
        return loop(node, at, active);
      case Kind::timeout:
        return time_out(node, at, active);
      case Kind::delay:
        return delay(node, at, active);
      case Kind::cooldown:
      case Kind::limit:
        return ration(node, at, active);
      case Kind::service:
        return serve(node, at, active);
      default:
        return recast(node.kind, tick(at + 1, active));
    }
  }

  static constexpr Refusal is_false{"its condition is false"};

  static Status recast(Kind kind, Status status) {
    if (status == Status::running || kind == Kind::cleanup) return status;
    return kind == Kind::succeed || (kind == Kind::invert && status == Status::failed)
               ? Status::done
               : Status::failed;
  }

  Tick ticks(const Node& node) const { return stage_.context().clock().ticks(node.number); }

  WITS_DETAIL_INLINE bool passes(unsigned at, bool active) {
    const Node& node = nodes_[at];
    const bool asks_again = node.aborts == Aborts::self || node.aborts == Aborts::both;
    if (active && (!asks_again || ended_ != Status::running)) return true;
    if (node.call(stage_.creature()) != 0 || (active && is_held(at))) return true;
    refuse(at, is_false);
    if (active) abort(at);
    return false;
  }

  Status leaf(unsigned at, bool active) {
    const Node& node = nodes_[at];
    Refusal refusal{"it failed"};
    Status status = Status::failed;
    if (ended_ != Status::running) {
      status = std::exchange(ended_, Status::running);
      ++events_;
    } else if (const void* values[max_needs]; !active || !is_running(stage_, node)) {
      status = readiness(stage_, node, refusal);
      if (status == Status::running && begin_at(at)) status = start(stage_, node);
    } else if (const std::size_t unset = gather(stage_, node, values); unset == all_met) {
      status = perform(stage_, node, values, false);
      events_ += unsigned{status != Status::running};
    } else {
      lose_key(stage_, node, unset);
      drop_tip(at);
      return Status::failed;
    }
    if (status == Status::running) return status;
    drop_tip(at);
    return status == Status::done ? status : refuse(at, refusal);
  }

  // Composites

  /// The child that is running, or the end of the branch.
  WITS_DETAIL_INLINE unsigned active_child(unsigned at) const {
    unsigned child = at + 1;
    while (child != nodes_[at].end && !is_active(child)) child = nodes_[child].end;
    return child;
  }

  Status sequence(unsigned at, bool active) {
    const Node& node = nodes_[at];
    const unsigned first = active ? active_child(at) : at + 1;
    if (node.resumes) [[unlikely]]
      return resume(node, at, first, active);
    if (node.reactive && active && !is_held(at)) [[unlikely]] {
      for (unsigned child = at + 1; child != first; child = nodes_[child].end) {
        if (!nodes_[child].pure || tick(child, false) == Status::done) continue;
        abort(at);
        return Status::failed;
      }
    }
    return in_turn(node, first, active);
  }

  WITS_DETAIL_INLINE Status in_turn(const Node& node, unsigned child, bool active) {
    for (; child != node.end; child = nodes_[child].end) {
      if (const Status status = tick(child, std::exchange(active, false)); status != Status::done)
        return status;
    }
    return Status::done;
  }

  /// If the step that it left fails its checks, it starts from the top.
  WITS_DETAIL_NOINLINE Status resume(const Node& node, unsigned at, unsigned first, bool active) {
    const unsigned events = events_;
    Status status = Status::failed;
    const std::uint64_t left = active ? 0 : marks_.get(node.mark);
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end) {
      if (child == left && child != first) status = in_turn(node, child, false);
    }
    if (status == Status::failed && events == events_) status = in_turn(node, first, active);
    if (status == Status::done || events != events_) marks_.clear(node.mark);
    return status;
  }

  Status select(unsigned at, bool active) {
    const unsigned end = nodes_[at].end;
    unsigned child = at + 1;
    if (active) {
      const unsigned running = active_child(at);
      if (running == end) return Status::failed;  // Only after a damaged save.
      const bool held = is_held(at);
      if (ended_ != Status::running) child = running;
      for (; child != running && active; child = nodes_[child].end) {
        if (!nodes_[child].watched || held) {
          if (explains_) explain_unwatched(child, held);
        } else if (const Status status = challenge(child, running, active);
                   status != Status::failed) {
          return status;
        }
      }
    }
    for (; child != end; child = nodes_[child].end) {
      if (const Status status = attempt(child, std::exchange(active, false));
          status != Status::failed)
        return status;
    }
    return Status::failed;
  }

  WITS_DETAIL_NOINLINE void explain_unwatched(unsigned child, bool held) {
    if (ask(child, Marks::Access::nothing) != Status::failed)
      refuse(child, {held ? "held off by the running action" : "it may not abort a lower branch"});
  }

  /// Ticks one of a selector's branches, and notes if it truly fails. A guard or a lost key is no
  /// failure of the branch.
  WITS_DETAIL_INLINE Status attempt(unsigned child, bool active) {
    const unsigned events = events_;
    const Status status = tick(child, active);
    if (status == Status::failed && events != events_ && nodes_[child].watched)
      marks_.note_failure(nodes_[child].failure);
    return status;
  }

  /// Tries a branch against the one that is running, which is untouched unless the first begins.
  WITS_DETAIL_INLINE Status challenge(unsigned child, unsigned running, bool& still_runs) {
    if (marks_.steps_aside(nodes_[child].failure)) [[unlikely]]
      return refuse(child, {"stepped aside after failing"});
    doomed_ = static_cast<NodeIndex>(running);
    const Status status = attempt(child, false);
    if (status == Status::done) begin();
    still_runs = std::exchange(doomed_, no_node) != no_node;
    return status;
  }

  Status best(const Node& node, unsigned at) {
    const unsigned running = active_child(at);
    bool active = running != node.end;
    if (active && is_held(at)) {
      if (const Status status = attempt(running, true); status != Status::failed) return status;
      active = false;
    }
    NodeIndex children[max_children];
    float scores[max_children];
    std::size_t count = 0;
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end, ++count) {
      children[count] = static_cast<NodeIndex>(child);
      scores[count] = child == running && !active ? 0
                                                  : committed(nodes_[child].call(stage_.creature()),
                                                              child == running, node.number);
    }
    Status status = Status::failed;
    std::uint64_t tried = 0;
    attempt_by_score({scores, count}, [&](std::size_t i) {
      const unsigned child = children[i];
      tried |= std::uint64_t{1} << i;
      status = active && child != running ? challenge(child, running, active)
                                          : attempt(child, std::exchange(active, false));
      return status != Status::failed;
    });
    if (active && status == Status::failed) abort(running);
    for (std::size_t i = 0; explains_ && i < count; ++i) {
      if ((tried >> i & 1U) == 0)
        refuse(children[i], {scores[i] > 0 ? "outscored" : "its score is zero"});
    }
    return status;
  }

  /// Its mark has a bit for each branch that it has drawn.
  Status draw(const Node& node, unsigned at) {
    std::uint64_t drawn = 0;
    unsigned child = active_child(at);
    for (bool active = child != node.end;; active = false) {
      if (active)
        drawn = marks_.get(node.mark);
      else if (child = draw_one(node, at, drawn); child == node.end)
        return Status::failed;
      const Status status = tick(child, active);
      if (status == Status::running) marks_.update(node.mark, drawn);
      if (status != Status::failed) return status;
    }
  }

  /// Each in turn takes the place of the pick so far, with the odds of its share of the weight.
  unsigned draw_one(const Node& node, unsigned at, std::uint64_t& drawn) {
    unsigned pick = node.end;
    std::uint64_t bit = 1;
    std::uint64_t picked = 0;
    float total = 0;
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end, bit <<= 1U) {
      const float weight =
          nodes_[child].kind == Kind::option ? nodes_[child].call(stage_.creature()) : 1;
      if ((drawn & bit) != 0 || !(weight > 0)) continue;
      total += weight;
      if (picked != 0 && !stage_.context().random().chance(weight / total)) continue;
      pick = child;
      picked = bit;
    }
    drawn |= picked;
    return pick;
  }

  /// Its mark has a bit for each branch that is done, and above those, for each that has failed.
  Status together(const Node& node, unsigned at, bool active) {
    constexpr unsigned failed = max_layers;
    const bool has_main = node.kind == Kind::alongside;
    int count = 0;
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end) ++count;
    const auto verdict = [&](std::uint64_t ended) {
      const int needed = has_main ? 1 : static_cast<int>(node.number);
      if (std::popcount(ended % (1U << failed)) >= needed) return Status::done;
      return std::popcount(ended >> failed) > (has_main ? 0 : count - needed) ? Status::failed
                                                                              : Status::running;
    };
    // A background branch is never over.
    const auto for_each_open = [&](std::uint64_t& ended, auto&& step) {
      for (unsigned child = at + 1, i = 0; child != node.end; child = nodes_[child].end, ++i) {
        if ((ended >> i & (1U << failed | 1U)) != 0) continue;
        const Status status = step(child);
        if (status != Status::running && (i == 0 || !has_main))
          ended |= std::uint64_t{1} << (status == Status::done ? i : i + failed);
      }
    };
    std::uint64_t ended = active ? marks_.get(node.mark) : 0;
    if (!active) {
      std::uint64_t foreseen = 0;
      for_each_open(foreseen, [&](unsigned child) {
        return verdict(foreseen) == Status::running ? ask(child) : Status::running;
      });
      if (verdict(foreseen) != Status::running) return verdict(foreseen);
      if (!begin()) return Status::running;
    }
    for_each_open(ended, [&](unsigned child) {
      const bool goes_on = verdict(ended) == Status::running;
      return goes_on || (is_active(child) && is_held(child)) ? tick(child) : Status::running;
    });
    for (unsigned child = at + 1; child != node.end; child = nodes_[child].end) {
      if (verdict(ended) != Status::running && !is_held(child)) abort(child);
    }
    if (!is_active(at)) return verdict(ended) == Status::done ? Status::done : Status::failed;
    marks_.update(node.mark, ended);
    return Status::running;
  }

  // Decorators

  /// It starts its branch at most once in a think. Its mark counts the rounds that are over.
  Status loop(const Node& node, unsigned at, bool active) {
    const Status again = node.kind == Kind::repeat ? Status::done : Status::failed;
    std::uint64_t rounds = active ? marks_.get(node.mark) : 0;
    const unsigned events = events_;
    drop_tip(at);
    for (bool running = is_active(at + 1);; running = false) {
      if (!running && static_cast<float>(rounds) >= node.number) return again;
      const Status status = tick(at + 1, running);
      if (status == Status::running) break;
      if (status != again || (again == Status::failed && !active && events == events_))
        return status;
      rounds += std::uint64_t{node.number < huge};
      if (running) continue;
      if (static_cast<float>(rounds) >= node.number) return again;
      begin_at(at);
      break;
    }
    marks_.update(node.mark, rounds);
    return Status::running;
  }

  Status time_out(const Node& node, unsigned at, bool active) {
    if (active && marks_.age(node.mark) >= ticks(node) && !is_held(at)) {
      ++events_;
      abort(at + 1);
      return refuse(at, {"it ran out of time"});
    }
    return timed(node, at, active);
  }

  /// Ticks the child, and dates the node's mark from the think in which it started.
  Status timed(const Node& node, unsigned at, bool active) {
    const Status status = tick(at + 1, active);
    if (!active && status == Status::running) marks_.set(node.mark, 1);
    return status;
  }

  Status delay(const Node& node, unsigned at, bool active) {
    if (!active && ticks(node) != 0) {
      if (ask(at + 1) == Status::failed) return Status::failed;
      if (begin_at(at)) marks_.set(node.mark, 1);
      return Status::running;
    }
    if (active && is_tip(at) && marks_.age(node.mark) < ticks(node)) return Status::running;
    drop_tip(at);
    return tick(at + 1);
  }

  /// A cooldown is dated when it closes, and a limit counts as it begins.
  Status ration(const Node& node, unsigned at, bool active) {
    if (active) return tick(at + 1, true);
    const std::uint64_t used = marks_.get(node.mark);
    if (node.kind == Kind::cooldown && used != 0 && marks_.age(node.mark) < ticks(node))
      return refuse(at, {"cooling down"});
    if (node.kind == Kind::limit && static_cast<float>(used) >= node.number)
      return refuse(at, {"it has run as often as it may"});
    const unsigned events = events_;
    const Status status = tick(at + 1, false);
    if (node.kind == Kind::limit && events != events_) marks_.set(node.mark, used + 1);
    return status;
  }

  Status serve(const Node& node, unsigned at, bool active) {
    if (active) {
      const Tick age = marks_.age(node.mark);
      const Tick interval = greater<Tick>(ticks(node), 1);
      if (age % interval < stage_.think().elapsed) node.call(stage_.creature());
      return tick(at + 1, true);
    }
    services_[service_count_] = static_cast<NodeIndex>(at);
    const ScopedValue waiting(service_count_, service_count_ + 1);
    return timed(node, at, false);
  }

  Status ended_ = Status::running;  // Of the leaf, until `tick_after` has come to it.
};

}  // namespace wits::detail::routines
