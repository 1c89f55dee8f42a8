// expect: spelt `void exit(
// expect: Nap
#include <wits/action/behavior.hpp>
#include "beginner.hpp"

struct Nap final : Behavior<> {
  Status execute(Context& /*self*/) override { return Status::done; }
  void OnExit(Context& self, ExitReason /*reason*/) { self.stop(); }
};
struct Sheep : Simple<Sheep, Nap> {};

int main() { play<Sheep>(); }
