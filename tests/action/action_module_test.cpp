#include <doctest/doctest.h>
#include <wits/agent/solo.hpp>
#include "support/puppet.hpp"

namespace {
namespace action_module_test {

using namespace wits;

struct Count {
  struct State {
    int total = 0;
  };
  int step = 1;
  int* result = nullptr;

  Status execute(Context& /*self*/, State& state) const {
    *result = state.total += step;
    return Status::running;
  }
};

static_assert(Action<Count> && Action<test::Hunt> && !Action<test::Script>);

void with_context(const std::function<void(Context&)>& use) {
  test::World world;
  Solo<test::Puppet>(world, world.add({})).with_context(world, use);
}

TEST_CASE("an action module gives every enter one exit") {
  with_context([](Context& context) {
    test::Script script;
    ActionModule<test::Rest, test::Hunt> module;
    Blackboard<Target> board;
    const test::Hunt hunt{{&script}};

    module.run(test::Rest{{&script}}, board, context);
    CHECK(module.run(hunt, board, context) == Status::failed);
    CHECK(script.take() == "+rest rest");
    CHECK(module.running_name() == "Rest");

    board.set<Target>({}, 0);
    CHECK(module.run(hunt, board, context) == Status::running);
    CHECK(script.take() == "-rest(preempted) +hunt hunt");

    board.clear<Target>();
    CHECK(module.run(hunt, board, context) == Status::failed);
    module.stop(context, ExitReason::removed);
    CHECK(script.take() == "-hunt(failed)");
    CHECK(module.running_name().empty());
  });
}

TEST_CASE("a running action takes new tuning and keeps its state, until it is entered again") {
  with_context([](Context& context) {
    ActionModule<Count> module;
    int total = 0;
    module.run(Count{1, &total}, Blackboard<>{}, context);
    module.run(Count{10, &total}, Blackboard<>{}, context);
    CHECK(total == 11);
    module.stop(context, ExitReason::preempted);
    module.run(Count{5, &total}, Blackboard<>{}, context);
    CHECK(total == 5);
  });
}

}  // namespace action_module_test
}  // namespace
