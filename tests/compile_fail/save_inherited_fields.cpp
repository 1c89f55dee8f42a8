// expect: adds members to those in its base's WITS_FIELDS
// expect: Stalk
#include <wits/actions/go_to.hpp>
#include <wits/save/save.hpp>

struct Stalk : wits::GoTo {
  bool crouched = false;
};

auto bytes = wits::save(Stalk());
