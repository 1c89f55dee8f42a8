// expect: `void command(wits::Squad&)`
#include "beginner.hpp"

struct Captain {
  void command(Squad* squad);
};

int main() { const AISystem<Engine, Captain> ai; }
