// expect: public and spelt `bool ignores(
// expect: Sheep
#include "beginner.hpp"

class Sheep : public Simple<Sheep> {
  bool ignores(const Sighting& seen, Kinds /*kinds*/) const { return seen.distance > 3; }
};

int main() { play<Sheep>(); }
