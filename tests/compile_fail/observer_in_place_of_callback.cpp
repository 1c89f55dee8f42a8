// expect: `advance` takes a function to call after each tick
#include "beginner.hpp"

struct Counter : Observer {};

void frame(AISystem<Engine, Lamb>& ai, Engine& engine) { ai.advance(engine, 0.1F, Counter{}); }
