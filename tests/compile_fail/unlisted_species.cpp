// expect: add it to AISystem<World, ...>
// expect: Sheep
#include "beginner.hpp"

struct Sheep : Simple<Sheep> {};

void add(AISystem<Engine, Lamb>& ai, Engine& engine) { ai.spawn(engine, 0, Sheep{}); }
