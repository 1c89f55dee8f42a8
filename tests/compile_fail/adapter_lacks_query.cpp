// expect: bodies() const
// expect: EngineWithoutQuery
#include "beginner.hpp"

int main() { play<Lamb, EngineWithoutQuery>(); }
