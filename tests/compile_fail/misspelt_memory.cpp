// expect: static constexpr float memory_seconds
#include "beginner.hpp"

struct Bone : Key<Sighting> {
  static constexpr float memory = 5;
};
struct Dog : Simple<Dog, WanderSimple, Keys<Bone>> {};

int main() { play<Dog>(); }
