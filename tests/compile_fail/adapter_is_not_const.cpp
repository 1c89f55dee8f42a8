// expect: Vector position(Handle) const
// expect: Game
#include "beginner.hpp"

struct Game : Engine {
  Vec2 position(int entity);
};

int main() { play<Lamb, Game>(); }
