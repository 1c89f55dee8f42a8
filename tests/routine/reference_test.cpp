// Seeded random trees and domains, against plain recursive references.
#include <algorithm>
#include <functional>
#include <optional>
#include <string>
#include <vector>
#include "routine/filed.hpp"
#include "routine/random_tree.hpp"

namespace {
namespace reference_test {

using namespace rig;
using enum Status;

/// A tree in which each node has its own state, as the manual's rules describe it.
class Reference {
 public:
  Reference(const Game& game, Branch root) : game_(game), root_(std::move(root)) {}

  std::string log;

  void think(int now) {
    now_ = now;
    if (game_.flags[7]) {
      abort(root_);
      write(std::exchange(outranked_, true) ? "99" : "+99 99");
      return;
    }
    if (std::exchange(outranked_, false)) write("-99(preempted)");
    if (root_.running || foresee(root_) == running) tick(root_);
  }

  void interrupt(int now) {
    now_ = now;
    abort(root_);
    if (std::exchange(outranked_, false)) write("-99(preempted)");
  }

 private:
  void write(std::string_view what) { log.append(log.empty() ? "" : " ").append(what); }

  /// On a copy, which stops at the first thing that it would start.
  Status foresee(Branch copy) {
    const bool was_asking = std::exchange(asking_, true);
    const Status status = tick(copy);
    asking_ = was_asking;
    return status;
  }

  /// Something is about to start, so a lower branch gives way.
  bool begin() {
    if (asking_) return false;
    ++events_;
    if (Branch* const lower = std::exchange(lower_, nullptr)) abort(*lower);
    return true;
  }

  void abort(Branch& node) {
    if (!node.running) return;
    for (Branch& child : node.children) abort(child);
    if (node.word == "action") write(fmt::format("-{}(preempted)", node.number));
    node.left_at = node.current;
    close(node);
  }

  void close(Branch& node) {
    node.running = false;
    if (node.word == "cooldown_seconds") node.since = now_;
    if (node.word != "cleanup") return;
    const Status status = game_.cues.at(node.number).status;
    write(fmt::format("+{0} {0} -{0}({1})", node.number,
                      status == running ? "preempted"
                      : status == done  ? "done"
                                        : "failed"));
  }

  Status tick(Branch& node) {
    const unsigned events = events_;
    const Status status = act(node);
    if (status == running)
      node.running = true;
    else if (node.running || events != events_)
      close(node);
    return status;
  }

  Status act(Branch& node) {
    if (node.word == "action") return leaf(node);
    if (node.word == "condition") return game_.flags.at(node.number) ? done : failed;
    if (node.word.ends_with("sequence")) return sequence(node);
    if (node.word.ends_with("selector")) return selector(node);
    if (node.children.size() == 2) return parallel(node);
    if (node.word == "repeat" || node.word == "retry") return loop(node, node.children[0]);
    return decorate(node, node.children[0]);
  }

  Status leaf(const Branch& node) {
    const Cue& cue = game_.cues.at(node.number);
    if (!node.running) {
      if (!cue.ready) return failed;
      if (!begin()) return running;
      write(fmt::format("+{}", node.number));
    }
    write(fmt::format("{}", node.number));
    if (cue.status == running) return running;
    ++events_;
    write(fmt::format("-{}({})", node.number, cue.status));
    return cue.status;
  }

  static bool only_asks(const Branch& node) {
    const std::string_view word = node.word;
    return (word == "condition" || word == "when" || word == "invert" || word == "succeed" ||
            word == "fail" || word.ends_with("sequence") || word.ends_with("selector")) &&
           std::all_of(node.children.begin(), node.children.end(), only_asks);
  }

  Status sequence(Branch& node) {
    const auto from = [&](std::size_t first) {
      for (node.current = first; node.current < node.children.size(); ++node.current) {
        if (const Status status = tick(node.children[node.current]); status != done) return status;
      }
      return done;
    };
    for (std::size_t i = 0; node.running && node.word == "reactive_sequence" && i < node.current;
         ++i) {
      if (!only_asks(node.children[i]) || tick(node.children[i]) == done) continue;
      abort(node.children[node.current]);
      return failed;
    }
    const unsigned events = events_;
    const bool resumes = node.word == "resuming_sequence" && node.left_at != 0;
    Status status = from(node.running ? node.current : resumes ? node.left_at : 0);
    if (resumes && !node.running && status == failed && events == events_) status = from(0);
    if (status == done || events != events_) node.left_at = 0;
    return status;
  }

  /// The wait after a failure: 1 s, doubling up to 16.
  static int wait(const Branch& node) { return node.failures == 0 ? 0 : 1 << (node.failures - 1); }

  Status selector(Branch& node) {
    const auto watches = [&](const Branch& child) {
      return node.word == "reactive_selector" || child.aborts == "lower" || child.aborts == "both";
    };
    const auto attempt = [&](Branch& child) {
      const unsigned events = events_;
      const Status status = tick(child);
      if (status == failed && events != events_) {
        const bool again = child.failures != 0 && now_ - child.failed_at - wait(child) < 5;
        child.failures = again ? std::min(child.failures + 1, 5U) : 1;
        child.failed_at = now_;
      }
      return status;
    };
    std::size_t next = 0;
    for (; node.running && next < node.current && node.children[node.current].running; ++next) {
      Branch& child = node.children[next];
      if (!watches(child) || now_ - child.failed_at < wait(child)) continue;
      lower_ = &node.children[node.current];
      const Status status = attempt(child);
      if (status == done) begin();
      lower_ = nullptr;
      if (status == failed) continue;
      node.current = next;
      return status;
    }
    for (node.current = next; node.current < node.children.size(); ++node.current) {
      if (const Status status = attempt(node.children[node.current]); status != failed)
        return status;
    }
    return failed;
  }

  Status parallel(Branch& node) {
    const auto verdict = [&] {
      if (node.word == "alongside") return node.ended[0];
      const auto count = [&](Status status) {
        return std::count(node.ended.begin(), node.ended.end(), status);
      };
      return count(done) >= node.number ? done : count(failed) > 2 - node.number ? failed : running;
    };
    const auto each = [&](auto&& step) {
      for (std::size_t i = 0; i < 2 && verdict() == running; ++i) {
        if (node.ended[i] == running || node.word == "alongside")
          node.ended[i] = step(node.children[i]);
      }
    };
    if (!node.running) {
      node.ended.assign(2, running);
      each([&](const Branch& child) { return foresee(child); });
      if (verdict() != running) return verdict();
      if (!begin()) return running;
      node.ended.assign(2, running);
    }
    each([&](Branch& child) { return tick(child); });
    for (Branch& child : node.children) {
      if (verdict() != running) abort(child);
    }
    return verdict();
  }

  Status loop(Branch& node, Branch& child) {
    const Status again = node.word == "repeat" ? done : failed;
    const unsigned events = events_;
    if (!node.running) node.count = 0;
    for (bool starts = !child.running;; starts = true) {
      const Status status = tick(child);
      if (status != again || (status == failed && !node.running && events == events_))
        return status;
      if (++node.count == node.number) return again;
      if (starts) return begin(), running;
    }
  }

  Status decorate(Branch& node, Branch& child) {
    const std::string_view word = node.word;
    const bool is_due = now_ - node.since >= static_cast<int>(node.number);
    const bool checks = !node.running || node.aborts == "self" || node.aborts == "both";
    if (word == "when" && checks && !game_.flags.at(node.number)) return abort(child), failed;
    if (word == "cooldown_seconds" && !node.running && !is_due) return failed;
    if (word == "limit" && !node.running && node.count == node.number) return failed;
    if (word == "timeout_seconds" && node.running && is_due) return ++events_, abort(child), failed;
    if (word != "cooldown_seconds" && !node.running) node.since = now_;
    if (word == "delay_seconds" && !node.running)
      return foresee(child) == failed ? failed : (begin(), running);
    if (word == "delay_seconds" && !is_due) return running;
    const unsigned events = events_;
    const Status status = tick(child);
    if (word == "limit" && !node.running && events != events_) ++node.count;
    if (status == running) return running;
    if (word == "invert") return status == done ? failed : done;
    return word == "succeed" ? done : word == "fail" ? failed : status;
  }

  const Game& game_;
  Branch root_;
  int now_ = 0;
  unsigned events_ = 0;
  Branch* lower_ = nullptr;
  bool asking_ = false;
  bool outranked_ = false;
};

#ifndef WITS_RANDOM_ROUTINES
#define WITS_RANDOM_ROUTINES 150
#endif

TEST_CASE("random trees enter and exit exactly as a recursive reference does, watched or not") {
  std::size_t logged = 0;
  for (std::uint64_t seed = 0; seed < WITS_RANDOM_ROUTINES; ++seed) {
    const Branch root = TreeMaker(seed).make(4);
    const std::string file = file_of(root);
    Show show(file);
    Reference reference(show.game, root);
    Random random(seed, 1);
    Tracer tracer;
    std::string history;
    for (int now = 0; now < 60; ++now) {
      stir(show.game, random);
      seed % 4 == 0 ? show.ai.tick(show.game, tracer) : show.ai.tick(show.game);
      reference.think(now);
      history += show.game.log + " | ";
      INFO("seed ", seed, ":\n", file, "\n", history);
      logged += reference.log.size();
      REQUIRE(show.take() == std::exchange(reference.log, {}));
      if (!random.chance(0.04F)) continue;
      show.ai.interrupt(show.game, show.body);
      reference.interrupt(now + 1);
    }
  }
  CHECK(logged > 100 * WITS_RANDOM_ROUTINES);
}

/// Its facts are four bits. Tasks name only later ones, and steps come last.
struct Domain {
  static constexpr unsigned tasks = 4, steps = 6;

  /// That a bit has a value, or with a bit of 4 or more, nothing.
  struct Bit {
    unsigned which;
    bool value;

    bool holds(unsigned facts) const {
      return which >= 4 || (facts >> which & 1U) == unsigned{value};
    }
    unsigned applied(unsigned facts) const {
      return (facts & ~(1U << which)) | unsigned{value} << which;
    }
    std::string test() const {
      return which < 4 ? fmt::format("b{} == {}", which, int{value}) : "1";
    }
  };
  struct Method {
    Bit when;
    std::vector<unsigned> subtasks;
  };
  struct Step {
    Bit when, effect;
  };

  std::vector<Method> methods[tasks];
  std::vector<Step> step;

  explicit Domain(Random& random) {
    const auto bit = [&](unsigned among) { return Bit{random.below(among), random.chance(0.5F)}; };
    for (unsigned task = 0; task < tasks; ++task) {
      for (unsigned left = 1 + random.below(3); left != 0; --left) {
        Method& method = methods[task].emplace_back(Method{bit(8), {}});
        for (unsigned count = task == 0 ? 3 : random.below(4); count != 0; --count)
          method.subtasks.push_back(task + 1 + random.below(tasks + steps - task - 1));
      }
    }
    for (unsigned i = 0; i < steps; ++i) step.push_back({bit(7), bit(4)});
  }

  std::optional<std::string> plan(std::vector<unsigned> agenda, unsigned facts) const {
    if (agenda.empty()) return "";
    const unsigned first = agenda.front();
    agenda.erase(agenda.begin());
    if (first >= tasks) {
      const Step& own = step[first - tasks];
      const auto rest =
          own.when.holds(facts) ? plan(agenda, own.effect.applied(facts)) : std::nullopt;
      return rest ? std::optional(fmt::format("+{0} {0} -{0}(done);{1}", first, *rest)) : rest;
    }
    for (const Method& method : methods[first]) {
      std::vector<unsigned> longer = method.subtasks;
      longer.insert(longer.end(), agenda.begin(), agenda.end());
      if (auto found = method.when.holds(facts) ? plan(longer, facts) : std::nullopt) return found;
    }
    return {};
  }

  std::string file(unsigned facts) const {
    std::string text =
        "[species.puppet]\nchoices = [{ routine = \"job\", cooldown_seconds = 1000 }]\n";
    for (unsigned i = 0; i < 4; ++i) text += fmt::format("stats.b{} = {}\n", i, facts >> i & 1U);
    text += "[routines.job]\nplan = \"t0\"\nbudget = 100000\n";
    for (unsigned i = 0; i < steps; ++i) {
      text += fmt::format(
          R"(steps.t{0} = {{ action = "Step", tuning.number = {0}, when = "{1}", set.b{2} = {3} }})"
          "\n",
          tasks + i, step[i].when.test(), step[i].effect.which, step[i].effect.value);
    }
    for (unsigned task = 0; task < tasks; ++task) {
      for (const Method& method : methods[task]) {
        text += fmt::format("[[routines.job.tasks.t{}]]\nwhen = \"{}\"\nsubtasks = [", task,
                            method.when.test());
        for (const unsigned subtask : method.subtasks) text += fmt::format("\"t{}\",", subtask);
        text += "]\n";
      }
    }
    return text;
  }
};

TEST_CASE("random domains give the same first plan as a recursive reference") {
  int long_plans = 0;
  for (std::uint64_t seed = 0; seed < 2 * WITS_RANDOM_ROUTINES; ++seed) {
    Random random(seed);
    const Domain domain(random);
    const unsigned facts = random.below(16);
    const std::string file = domain.file(facts);
    Show show(file);
    for (Cue& cue : show.game.cues) cue.status = done;
    std::string steps;
    for (std::string one; !(one = show.run()).empty();) steps += one + ';';
    INFO("seed ", seed, ":\n", file);
    REQUIRE(steps == domain.plan({0}, facts).value_or(""));
    long_plans += int{std::count(steps.begin(), steps.end(), ';') >= 3};
  }
  CHECK(long_plans > WITS_RANDOM_ROUTINES / 5);
}

}  // namespace reference_test
}  // namespace
