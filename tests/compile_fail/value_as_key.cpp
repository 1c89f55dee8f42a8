// expect: must derive from wits::Key<Value>
#include "beginner.hpp"

struct Sheep : Simple<Sheep, WanderSimple, Keys<Food, float>> {};

int main() { play<Sheep>(); }
