#include "zoo.hpp"

namespace {
namespace formula_test {

using namespace zoo;

std::string file_with(std::string_view formula) {
  return fmt::format(R"([species.a]
senses.interests = "wolf"
keys = {{ Predator.nearest = "wolf", Alarm.from = "game", Bites.value = 7 }}
choices = [{{ action = "Wait" }}]
stats.two = 2
stats.answer.update = "{}")",
                     formula);
}

/// On the third think, with a wolf 5 m away.
float value_of(std::string_view formula) {
  Zoo zoo(file_with(formula));
  const EntityId id = zoo.spawn("a");
  zoo.wolf_at({3, 4});
  zoo.think(3);
  return *zoo[id].stat("answer");
}

TEST_CASE("a formula's arithmetic has the precedence and the bits of C++") {
  CHECK(value_of("1 + two * 3") == 7);
  CHECK(value_of("(1 + two) * 3") == 9);
  CHECK(value_of("10 - 3 - two") == 5);
  CHECK(value_of("12/two/3") == 2);
  CHECK(value_of("two * -3 - -1") == -5);
  CHECK(value_of("0.1 + 0.7 * 1.23456789") == 0.1F + 0.7F * 1.23456789F);
  CHECK(value_of("10.0 + .5") == 10.5F);
}

TEST_CASE("conditions compare, and join with not, and, or in that order") {
  CHECK(value_of("(1<2) + (2<2) + (2<=2) + (3<=2) + (3>2) + (2>2) + (2>=2) + (1>=2)") == 4);
  CHECK(value_of("(two == 2) + (two != 2) * 10") == 1);
  CHECK(value_of("true or true and false") == 1);
  CHECK(value_of("not false and false") == 0);
  CHECK(value_of("not two > 3") == 1);
  CHECK(value_of("false or 0") == 0);
}

TEST_CASE("a formula's functions are those of the utility chooser") {
  CHECK(value_of("min(two, 3) + max(two, 30) + clamp(500, 0, 100)") == 132);
  CHECK(value_of("if(two > 1, 5, 6) + if(two > 3, 50, 60)") == 65);
  CHECK(value_of("linear(two, 0, 8)") == curve::linear(2, 0, 8));
  CHECK(value_of("ease_in(two, 0, 8)") == curve::ease_in(2, 0, 8));
  CHECK(value_of("ease_out(two, 0, 8)") == curve::ease_out(2, 0, 8));
  CHECK(value_of("smooth(two, 0, 8)") == curve::smooth(2, 0, 8));
  CHECK(value_of("bell(two, 0, 8)") == curve::bell(2, 0, 8));
}

TEST_CASE("a formula reads keys, the running action and the time") {
  CHECK(value_of("Predator + Alarm * 10") == 1);
  CHECK(value_of("Predator.distance + Predator.age_seconds") == 5);
  CHECK(value_of("Alarm.distance == forever and Alarm.age_seconds == forever") == 1);
  CHECK(value_of("Bites.value") == 7);
  CHECK(value_of("Wait.running + Chase.running * 10") == 1);
  CHECK(value_of("elapsed_seconds") == 0.1F);
  CHECK(value_of("dormant_seconds") == 0);
  CHECK(value_of("action_seconds") == 0.2F);
}

TEST_CASE("random draws in order, and not for an operand that is skipped") {
  Random random(0, 0, 2);
  const float first = random.uniform();
  const float second = random.uniform();
  CHECK(value_of("random - random") == first - second);
  CHECK(value_of("(false and random) + if(true, 0, random) + random") == first);
}

TEST_CASE("no formula gives infinity or NaN") {
  CHECK(value_of("two / 0") == 0);
  CHECK(value_of("forever * forever") == forever);
  CHECK(value_of("forever * two - forever * two") == 0);
  CHECK(value_of("linear(forever, -forever, forever)") == 0);
}

TEST_CASE("a faulty formula is refused with its line and what to change") {
  const std::pair<std::string, const char*> faults[] = {
      {"", "has its end where it needs a number or a name"},
      {"two +", "has its end where it needs a number or a name"},
      {"two = 2", "has '=' where it needs an operator"},
      {"two && 2", "has '&' where it needs an operator"},
      {"(two", "needs ')'"},
      {"1 < two < 3", "'and' between two comparisons"},
      {"1e3", "a plain decimal number"},
      {"1.2.3", "a plain decimal number"},
      {"1\xC2\xA0+ 1", "not ASCII"},
      {"1,5", "has ','"},
      {"min(1)", "min takes 2 numbers"},
      {"min(1, 2, 3)", "min takes 2 numbers"},
      {"smoth(1, 2, 3)", "unknown function 'smoth'; did you mean 'smooth'?"},
      {"tow", "unknown name 'tow'; did you mean 'two'?"},
      {"Wait", "did you mean 'Wait.running'?"},
      {"Wiat.running", "unknown action 'Wiat'; did you mean 'Wait'?"},
      {"Predator.age", "did you mean 'age_seconds'?"},
      {"Predator.value", "holds no number"},
      {"Bites.distance", "holds no sighting"},
      {"Target", "reads the key 'Target', which the species 'a' never fills"},
      {repeated("(", 17) + "1" + repeated(")", 17), "nested more than 16 deep"},
      {repeated("-", 200) + "1", "nested more than 16 deep"},
      {repeated("not ", 60) + "1", "nested more than 16 deep"},
      {repeated("1+", 128) + "1", "longer than 256 characters"},
  };
  for (const auto& fault : faults) {
    const std::string message = refusal(file_with(fault.first));
    CHECK_MESSAGE(message.starts_with("zoo.toml:6: "), message);
    CHECK_MESSAGE(message.find(fault.second) != std::string::npos, message);
  }
  CHECK(value_of(repeated("1+", 127) + "1") == 128);
}

}  // namespace formula_test
}  // namespace
