// Compiles the rabbit, knowing of no world and no observer.
#define IN_RABBIT_CPP true
#include "rabbit.hpp"

void Rabbit::analyze_world(const wits::Percepts& /*seen*/) { ++thinks; }

WITS_DEFINE_SPECIES(Rabbit);
