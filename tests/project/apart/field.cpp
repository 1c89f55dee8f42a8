// Compiles the tick, knowing of no species.
#include "field.hpp"

WITS_DEFINE_WORLD(Field);
