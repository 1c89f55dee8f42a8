// Runs the rabbit alone, in a tree and under an observer, without compiling its think or the tick.
#include "field.hpp"
#include "rabbit.hpp"

struct Counter : wits::Observer {
  int thinks = 0;
  void thought(const wits::Context& /*self*/, const Rabbit& /*creature*/) { ++thinks; }
};

int main() {
  Field world;
  wits::AISystem<Field, Rabbit> ai({.tick_seconds = 0.1F});
  const wits::EntityId body = world.add({});
  const Rabbit* const rabbit = ai.spawn(world, body, Rabbit{});
  ai.tick(world);
  const bool enlisted = static_cast<bool>(ai.add_node({}, body));
  Counter counter;
  ai.tick(world, counter);
  return enlisted && rabbit->thinks == 2 && counter.thinks == 1 && rabbit->running<wits::Wait>()
             ? 0
             : 1;
}
