// A creature file's formulas in compiled form, and how they are worked out.
#pragma once

#include <cstdint>
#include <wits/agent/utility.hpp>
#include <wits/core/detail/compiler.hpp>

namespace wits::detail::files {

/// The position of a formula's outermost term among its species' terms.
enum class Formula : std::uint32_t { none = ~0U };

enum class Op : std::uint8_t {
  number,
  // The creature answers these.
  stat,
  elapsed_seconds,
  dormant_seconds,
  action_seconds,
  distance_from_home,
  random,
  key_is_set,
  bare_number_key,  // Only while parsing, until it is known to be a condition or a number.
  key_value,
  key_distance,
  key_age_seconds,
  key_count,
  event_sum,
  // Of a body.
  reading,
  is_enemy,
  is_free,
  distance,
  age_seconds,
  // Of an action.
  done,
  failed,
  seconds_since,
  running,
  // These may leave an operand unevaluated, as in C++.
  both,
  either,
  choose,
  // These evaluate all of theirs, from left to right.
  add,
  subtract,
  multiply,
  divide,
  less,
  at_most,
  more,
  at_least,
  equal,
  unequal,
  lesser,
  greater,
  clamp,
  linear,
  ease_in,
  ease_out,
  smooth,
  bell,
};

struct Term {
  /// The bodies that are in no key: the creature's own, and the one being scored.
  static constexpr std::uint32_t itself = ~0U;
  static constexpr std::uint32_t candidate = itself - 1;

  Op op = Op::number;
  std::uint32_t index = 0;  ///< Of a stat, a key or an action.
  float number = 0;
  Formula operands[3] = {Formula::none, Formula::none, Formula::none};
  std::uint32_t which = ~0U;  ///< Among the species' named options, readings or event fields.
};

/// Keeps every step finite, so that no file can put a NaN into a creature.
constexpr float bounded(float value) { return clamp(value, -huge, huge); }

WITS_DETAIL_INLINE float combine(Op op, float a, float b, float c) {
  switch (op) {
    // clang-format off
    case Op::add: return bounded(a + b);
    case Op::subtract: return bounded(a - b);
    case Op::multiply: return bounded(a * b);
    case Op::divide: return b != 0 ? bounded(a / b) : 0;
    case Op::less: return static_cast<float>(a < b);
    case Op::at_most: return static_cast<float>(a <= b);
    case Op::more: return static_cast<float>(a > b);
    case Op::at_least: return static_cast<float>(a >= b);
    case Op::equal: return static_cast<float>(a == b);
    case Op::unequal: return static_cast<float>(a != b);
    case Op::lesser: return lesser(a, b);
    case Op::greater: return greater(a, b);
    case Op::clamp: return clamp(a, b, c);
    case Op::linear: return curve::linear(a, b, c);
    case Op::ease_in: return curve::ease_in(a, b, c);
    case Op::ease_out: return curve::ease_out(a, b, c);
    case Op::smooth: return curve::smooth(a, b, c);
    default: return curve::bell(a, b, c);
      // clang-format on
  }
}

/// `input(term)` gives the terms that the creature answers. The limit on a formula's length bounds
/// the recursion.
template <class Input>
float evaluate(const Term* terms, Formula formula, const Input& input) {
  const Term& term = terms[static_cast<std::uint32_t>(formula)];
  if (term.op == Op::number) return term.number;
  if (term.op <= Op::running) return input(term);
  const auto operand = [&](int which) WITS_DETAIL_INLINE_LAMBDA {
    const Term& inner = terms[static_cast<std::uint32_t>(term.operands[which])];
    return inner.op == Op::number ? inner.number : evaluate(terms, term.operands[which], input);
  };
  const float a = operand(0);
  if (term.op == Op::both) return static_cast<float>(a != 0 && operand(1) != 0);
  if (term.op == Op::either) return static_cast<float>(a != 0 || operand(1) != 0);
  if (term.op == Op::choose) return operand(a != 0 ? 1 : 2);
  const float b = operand(1);
  return combine(term.op, a, b, term.op >= Op::clamp ? operand(2) : 0);
}

}  // namespace wits::detail::files
