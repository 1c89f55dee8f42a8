// expect: must be the creature itself
// expect: Sheep
#include "beginner.hpp"

struct Sheep : Simple<Lamb> {};

int main() { play<Sheep>(); }
