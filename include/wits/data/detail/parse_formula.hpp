// Compiles the text of a formula into terms.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <utility>
#include <wits/data/detail/vocabulary.hpp>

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
  enum class Use : std::uint8_t { number, condition };

  Formula run(Use use = Use::number) {
    if (rest_.size() > max_formula_bytes)
      checker_.fail(source_.line, "a formula is longer than {} characters", max_formula_bytes);
    if (std::any_of(rest_.begin(), rest_.end(), [](unsigned char byte) { return byte >= 0x80U; })) {
      checker_.fail(source_.line,
                    "a formula has a character that is not ASCII, such as a no-break space or a "
                    "long dash");
    }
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
    // Files from before there was a `dormant_seconds` may have a stat of that name, which hides it.
    for (const Spelling& taken : inputs)
      free = free && (taken.text != name || taken.op == Op::dormant_seconds);
    for (const Spelling& taken : functions) free = free && taken.text != name;
    return free;
  }

 private:
  struct Spelling {
    std::string_view text;
    Op op;
    int rank = 0;  // How tightly an operator binds, or how many arguments a function takes.
    float number = 0;
  };
  static constexpr int comparison = 2;
  static constexpr int tightest = 5;
  static constexpr Spelling operators[] = {
      {"or", Op::either, 0, 0},  {"and", Op::both, 1, 0},   {"<", Op::less, 2, 0},
      {"<=", Op::at_most, 2, 0}, {">", Op::more, 2, 0},     {">=", Op::at_least, 2, 0},
      {"==", Op::equal, 2, 0},   {"!=", Op::unequal, 2, 0}, {"+", Op::add, 3, 0},
      {"-", Op::subtract, 3, 0}, {"*", Op::multiply, 4, 0}, {"/", Op::divide, 4, 0}};
  static constexpr Spelling inputs[] = {{"elapsed_seconds", Op::elapsed_seconds, 0, 0},
                                        {"dormant_seconds", Op::dormant_seconds, 0, 0},
                                        {"action_seconds", Op::action_seconds, 0, 0},
                                        {"distance_from_home", Op::distance_from_home, 0, 0},
                                        {"random", Op::random, 0, 0},
                                        {"forever", Op::number, 0, forever},
                                        {"true", Op::number, 0, 1},
                                        {"false", Op::number, 0, 0}};
  static constexpr Spelling functions[] = {
      {"if", Op::choose, 3, 0},         {"min", Op::lesser, 2, 0},
      {"max", Op::greater, 2, 0},       {"clamp", Op::clamp, 3, 0},
      {"linear", Op::linear, 3, 0},     {"ease_in", Op::ease_in, 3, 0},
      {"ease_out", Op::ease_out, 3, 0}, {"smooth", Op::smooth, 3, 0},
      {"bell", Op::bell, 3, 0}};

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
    const std::size_t dot = word.find('.');
    return dot == word.npos ? name(word) : member(word.substr(0, dot), word.substr(dot + 1));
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

  Formula name(std::string_view word) {
    Words known;
    for (const StatRule& stat : species_.stats) known.push_back(stat.name.view());
    const std::size_t stats = known.size();
    for (const Spelling& input : inputs) known.push_back(input.text);
    const std::size_t first_key = known.size();
    known.insert(known.end(), words_.key_names.begin(), words_.key_names.end());
    for (const std::string_view action : words_.action_names) {
      if (action == word && std::find(known.begin(), known.end(), word) == known.end())
        checker_.fail(source_.line, "'{0}' is an action; did you mean '{0}.running'?", word);
    }
    const std::size_t which = checker_.pick(source_.line, "name", word, known);
    if (which == not_found) return Formula::none;
    if (which < stats) return add({Op::stat, static_cast<std::uint32_t>(which)});
    if (which < first_key) return add({inputs[which - stats].op, 0, inputs[which - stats].number});
    const bool is_number = words_.keys[which - first_key] == Vocabulary::Holds::number;
    return key(is_number ? Op::bare_number_key : Op::key_is_set, which - first_key);
  }

  Formula member(std::string_view owner, std::string_view property) {
    constexpr Op ops[] = {Op::running,         Op::done,         Op::failed,   Op::seconds_since,
                          Op::key_age_seconds, Op::key_distance, Op::key_value};
    const std::size_t which = checker_.pick(
        source_.line, "property", property,
        {"running", "done", "failed", "seconds_since", "age_seconds", "distance", "value"});
    if (which == not_found) return Formula::none;
    const Op op = ops[which];
    if (op >= Op::done) return action(op, owner);
    const std::size_t index = checker_.pick(source_.line, "key", owner, words_.key_names);
    if (index == not_found) return Formula::none;
    if (op == Op::key_distance && words_.keys[index] != Vocabulary::Holds::sighting)
      checker_.fail(source_.line, "the key '{}' holds no sighting, so it has no distance", owner);
    if (op == Op::key_value && words_.keys[index] != Vocabulary::Holds::number)
      checker_.fail(source_.line, "the key '{}' holds no number, so it has no value", owner);
    return key(op, index);
  }

  /// About an action, or one named option of it.
  Formula action(Op op, std::string_view word) {
    Words known = words_.action_names;
    for (const NamedOption& option : species_.named_options) known.push_back(option.name.view());
    const std::size_t which = checker_.pick(source_.line, "action", word, known);
    if (which == not_found) return Formula::none;
    if (which < words_.action_names.size()) return add({op, static_cast<std::uint32_t>(which)});
    const auto option = static_cast<std::uint32_t>(which - words_.action_names.size());
    return add({.op = op, .index = species_.named_options[option].action, .option = option});
  }

  Formula key(Op op, std::size_t index) {
    if (!species_.fills(index)) {
      checker_.fail(source_.line,
                    "this formula reads the key '{}', which the species '{}' never fills; add it "
                    "to its keys",
                    words_.key_names[index], species_.name.view());
    }
    return add({op, static_cast<std::uint32_t>(index)});
  }

  Checker& checker_;
  const Vocabulary& words_;
  Species& species_;
  const Value& source_;
  std::string_view rest_;
  std::string_view token_;
  int depth_ = 0;
};

}  // namespace wits::detail::files
