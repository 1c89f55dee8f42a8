// The queue and the action module, each alone.
#include <algorithm>
#include "troop.hpp"

namespace {
namespace behavior_queue_test {

using namespace troop;

Command command(std::uint32_t id, Priority priority, Source source = Source::order) {
  return {.action = Work{static_cast<int>(id)}, .source = source, .priority = priority, .id = id};
}

constexpr auto nothing_dropped = [](const Command& /*dropped*/) { FAIL("a command was dropped"); };

TEST_CASE("on a tie the running command stays, and else the first to come wins") {
  BehaviorQueue queue(4);
  CHECK(queue.top() == nullptr);
  for (const std::uint32_t id : {1U, 2U}) queue.push(command(id, Priority::order), nothing_dropped);
  CHECK(queue.top()->id == 1);
  queue.set_running(queue.find(Source::order, 2));
  CHECK(queue.top()->id == 2);
  queue.push(command(3, Priority{151}), nothing_dropped);
  CHECK(queue.top()->id == 3);
}

TEST_CASE("an instinct that keeps firing holds one slot") {
  BehaviorQueue queue(2);
  for (int i = 0; i < 5; ++i)
    CHECK(queue.push(command(1, Priority::instinct, Source::instinct), nothing_dropped));
  CHECK(queue.size() == 1);
}

/// Ranks by sorting, where the queue scans.
struct Model {
  struct Entry {
    std::uint32_t id;
    int priority;
  };
  std::size_t capacity;
  std::vector<Entry> entries{};
  std::uint32_t running = 0;

  std::vector<Entry> ranked(bool favour_running) const {
    std::vector<Entry> sorted = entries;
    std::ranges::stable_sort(sorted, std::greater{}, [&](const Entry& entry) {
      return std::pair(entry.priority, favour_running && entry.id == running);
    });
    return sorted;
  }
  bool has(std::uint32_t id) const { return std::ranges::count(entries, id, &Entry::id) != 0; }
  void remove(std::uint32_t id) {
    std::erase_if(entries, [=](const Entry& entry) { return entry.id == id; });
  }
  /// Returns what had to go: another, the newcomer itself, or zero.
  std::uint32_t push(Entry entry) {
    if (has(entry.id)) return 0;
    entries.push_back(entry);
    if (entries.size() <= capacity) return 0;
    const std::uint32_t last = ranked(false).back().id;
    remove(last);
    return last;
  }
};

TEST_CASE("the queue agrees with a simple model under random operations") {
  for (std::uint32_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Model model{1 + seed % 6};
    BehaviorQueue queue(1 + seed % 6);
    for (int step = 0; step < 300; ++step) {
      const std::uint32_t id = 1 + random.below(10);
      const std::uint32_t operation = random.below(4);
      if (operation < 2) {
        const auto priority = static_cast<std::uint8_t>(50 * random.below(4));
        std::uint32_t lost = 0;
        if (!queue.push(command(id, Priority{priority}), [&](const auto& one) { lost = one.id; }))
          lost = id;
        REQUIRE(lost == model.push({id, priority}));
      } else if (operation == 2) {
        queue.remove_if([=](const Command& one) { return one.id == id; });
        model.remove(id);
      } else {
        queue.set_running(queue.find(Source::order, id));
        model.running = model.has(id) ? id : 0;
      }
      REQUIRE(std::ranges::equal(queue, model.entries, [](const Command& one, Model::Entry entry) {
        return one.id == entry.id && one.action.get<Work>()->thinks == static_cast<int>(entry.id);
      }));
      if (!queue.empty()) REQUIRE(queue.top()->id == model.ranked(true).front().id);
    }
  }
}

TEST_CASE("a boxed action keeps its type and tuning through copies") {
  const AnyAction boxed = RandomWalk(7);
  AnyAction copy = Work{};
  copy = boxed;
  CHECK(copy.name() == "RandomWalk");
  CHECK(copy.get<RandomWalk>()->radius == 7);
  CHECK(copy.get<Work>() == nullptr);
  copy = {};
  CHECK(!copy);
}

TEST_CASE("an action module alone switches at once, and gives each enter one exit") {
  Field world;
  const EntityId body = world.add({});
  Solo<Unit> solo(world, body);
  ActionModule<Work, Strike, Graze> module;
  const Blackboard<Target> board;
  Hooks hooks;
  solo.with_context(world, [&](Context& self) {
    CHECK(module.run(Graze{}, board, self, hooks) == Status::running);
    CHECK(module.run(Strike{}, board, self, hooks) == Status::failed);
    CHECK(module.run(Work{2}, board, self, hooks) == Status::running);
    CHECK(module.run(Work{2}, board, self, hooks) == Status::done);
    module.stop(self, ExitReason::removed, hooks);
  });
  CHECK(hooks.take(body) == "+Graze, -Graze preempted, +Work, -Work done");
}

}  // namespace behavior_queue_test
}  // namespace
