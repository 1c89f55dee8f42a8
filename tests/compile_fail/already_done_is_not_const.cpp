// expect: `already_done` must be const
#include "beginner.hpp"

struct Graze {
  bool already_done(const Context& self);
  static Status execute(Context& self);
};

struct Sheep : Simple<Sheep, Graze> {};

int main() { play<Sheep>(); }
