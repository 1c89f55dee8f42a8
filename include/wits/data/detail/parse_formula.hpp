// Compiles the text of a formula into terms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <wits/data/detail/formula_names.hpp>

namespace wits::detail::files {

inline constexpr std::size_t max_formula_bytes = 256;
inline constexpr int max_formula_depth = 16;

/// The species' stats must be declared, and its keys and named options listed, before any formula
/// is compiled.
class FormulaParser {
 public:
  FormulaParser(Checker& checker, const Vocabulary& words, Species& species, const Value& source)
      : checker_(checker), words_(words), species_(species), source_(source), rest_(source.text) {}

  /// A bare number key means "is set" where a truth is wanted, and its value anywhere else.
  enum class Use : std::uint8_t { number, condition, body_score };

  Formula run(Use use = Use::number) {
    if (rest_.size() > max_formula_bytes)
      checker_.fail(source_.line, "a formula is longer than {} characters", max_formula_bytes);
    if (std::any_of(rest_.begin(), rest_.end(), [](unsigned char byte) { return byte >= 0x80U; })) {
      checker_.fail(source_.line,
                    "a formula has a character that is not ASCII, such as a no-break space or a "
                    "long dash");
    }
    use_ = use;
    advance();
    const std::size_t first = species_.terms.size();
    const Formula whole = binary(0);
    if (!token_.empty()) unexpected("an operator such as +, <, ==, and, or");
    if (use == Use::condition) as_condition(whole);
    for (std::size_t i = first; i < species_.terms.size(); ++i) {
      if (species_.terms[i].op == Op::bare_number_key) species_.terms[i].op = Op::key_value;
    }
    return whole;
  }

  /// Whether a stat could be called this, and be found by formulas.
  static bool is_free(std::string_view name) {
    bool free = !name.empty() && !is_digit(name[0]) && name != "not";
    for (const char letter : name) free = free && is_word(letter);
    for (const Spelling& taken : operators) free = free && taken.text != name;
    for (const Spelling& taken : functions) free = free && taken.text != name;
    return free && !FormulaNames::is_built_in(name);
  }

 private:
  struct Spelling {
    std::string_view text;
    Op op;
    int rank = 0;  // How tightly an operator binds, or how many arguments a function takes.
  };
  static constexpr int comparison = 2;
  static constexpr int tightest = 5;
  static constexpr Spelling operators[] = {
      {"or", Op::either, 0},  {"and", Op::both, 1},   {"<", Op::less, 2},
      {"<=", Op::at_most, 2}, {">", Op::more, 2},     {">=", Op::at_least, 2},
      {"==", Op::equal, 2},   {"!=", Op::unequal, 2}, {"+", Op::add, 3},
      {"-", Op::subtract, 3}, {"*", Op::multiply, 4}, {"/", Op::divide, 4}};
  static constexpr Spelling functions[] = {
      {"if", Op::choose, 3},         {"min", Op::lesser, 2},    {"max", Op::greater, 2},
      {"clamp", Op::clamp, 3},       {"linear", Op::linear, 3}, {"ease_in", Op::ease_in, 3},
      {"ease_out", Op::ease_out, 3}, {"smooth", Op::smooth, 3}, {"bell", Op::bell, 3}};

  static bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }
  static bool is_word(char letter) {
    return is_digit(letter) || letter == '_' || ((letter | ' ') >= 'a' && (letter | ' ') <= 'z');
  }
  static Words texts(std::span<const Spelling> spellings) {
    Words all;
    for (const Spelling& one : spellings) all.push_back(one.text);
    return all;
  }

  /// A word takes its dots with it. After a fault there are no more tokens, which ends each loop.
  void advance() {
    rest_.remove_prefix(lesser(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
    std::size_t size = 0;
    while (size < rest_.size() && (is_word(rest_[size]) || rest_[size] == '.')) ++size;
    if (size == 0 && !rest_.empty())
      size = rest_.size() > 1 && rest_[1] == '=' && rest_.find_first_of("<>=!") == 0 ? 2 : 1;
    token_ = checker_.failed() ? std::string_view() : rest_.substr(0, size);
    rest_.remove_prefix(size);
  }

  bool accept(std::string_view wanted) {
    if (token_ != wanted) return false;
    advance();
    return true;
  }

  void unexpected(std::string_view wanted) {
    checker_.fail(source_.line, "the formula \"{}\" has {} where it needs {}",
                  Checker::shown(source_.text),
                  token_.empty() ? "its end" : fmt::format("'{}'", token_), wanted);
    token_ = {};
  }

  Formula as_condition(Formula formula) {
    if (formula == Formula::none) return formula;
    Term& term = species_.terms[static_cast<std::size_t>(formula)];
    if (term.op == Op::bare_number_key) term.op = Op::key_is_set;
    if (term.op == Op::choose) {
      as_condition(term.operands[1]);
      as_condition(term.operands[2]);
    }
    return formula;
  }

  Formula add(const Term& term) {
    if (term.op >= Op::both && term.op <= Op::choose) as_condition(term.operands[0]);
    if (term.op == Op::both || term.op == Op::either) as_condition(term.operands[1]);
    species_.terms.push_back(term);
    return static_cast<Formula>(species_.terms.size() - 1);
  }
  Formula add(Op op, Formula a, Formula b) { return add({op, 0, 0, {a, b, Formula::none}}); }

  Formula nested(int rank) {
    if (++depth_ > max_formula_depth) {
      checker_.fail(source_.line, "a formula is nested more than {} deep", max_formula_depth);
      return Formula::none;
    }
    const Formula inner = binary(rank);
    --depth_;
    return inner;
  }

  Formula binary(int rank) {
    if (rank == tightest) return operand();
    if (rank == comparison && accept("not")) {
      const Formula denied = as_condition(nested(rank));
      return add(Op::equal, denied, add({}));
    }
    Formula left = binary(rank + 1);
    for (bool first = true;; first = false) {
      const Spelling* found = nullptr;
      for (const Spelling& one : operators) {
        if (one.rank == rank && one.text == token_) found = &one;
      }
      if (found == nullptr) return left;
      if (rank == comparison && !first) unexpected("'and' between two comparisons");
      advance();
      left = add(found->op, left, binary(rank + 1));
    }
  }

  Formula operand() {
    if (accept("-")) {
      const Formula positive = nested(tightest);
      return add(Op::subtract, add({}), positive);
    }
    if (accept("(")) {
      const Formula inner = nested(0);
      if (!accept(")")) unexpected("')'");
      return inner;
    }
    if (token_.empty() || !(is_word(token_[0]) || token_[0] == '.')) {
      unexpected("a number or a name");
      return Formula::none;
    }
    if (is_digit(token_[0]) || token_[0] == '.') return number();
    const std::string_view word = token_;
    advance();
    if (accept("(")) return call(word);
    return add(
        FormulaNames(checker_, words_, species_, source_.line, use_ == Use::body_score).term(word));
  }

  /// Both whole numbers are exact in a double, so their quotient is rounded as a compiler would.
  Formula number() {
    double digits = 0;
    double scale = 1;
    int count = 0;
    bool in_fraction = false;
    bool valid = true;
    for (const char letter : token_) {
      if (letter == '.' && !std::exchange(in_fraction, true)) continue;
      valid = valid && is_digit(letter) && ++count <= 15;
      if (!valid) break;
      digits = digits * 10 + (letter - '0');
      if (in_fraction) scale *= 10;
    }
    if (!valid || count == 0) unexpected("a plain decimal number of at most 15 digits");
    advance();
    return add({.number = static_cast<float>(digits / scale)});
  }

  Formula call(std::string_view word) {
    const std::size_t which = checker_.pick(source_.line, "function", word, texts(functions));
    if (which == not_found) return Formula::none;
    Term term{.op = functions[which].op};
    for (int i = 0, count = functions[which].rank; i < count; ++i) {
      term.operands[i] = nested(0);
      if (!accept(i + 1 < count ? "," : ")"))
        unexpected(
            fmt::format("'{}': {} takes {} numbers", i + 1 < count ? ',' : ')', word, count));
    }
    return add(term);
  }

  Checker& checker_;
  const Vocabulary& words_;
  Species& species_;
  const Value& source_;
  std::string_view rest_;
  std::string_view token_;
  Use use_ = Use::number;
  int depth_ = 0;
};

}  // namespace wits::detail::files
