// expect: spelt `void enter(
// expect: Nap
#include "beginner.hpp"

struct Nap {
  void on_enter(Context& self) const { self.stop(); }
  static Status execute(Context& /*self*/) { return Status::done; }
};
struct Sheep : Simple<Sheep, Nap> {};

int main() { play<Sheep>(); }
