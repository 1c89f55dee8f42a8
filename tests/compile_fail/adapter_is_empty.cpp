// expect: using Handle =
// expect: Game
#include "beginner.hpp"

struct Game {};

int main() { play<Lamb, Game>(); }
