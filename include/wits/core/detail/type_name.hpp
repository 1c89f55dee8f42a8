// Turns a compiler's spelling of a type into one that every compiler agrees on.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>

namespace wits::detail {

/// The type's qualified name, as this compiler spells it.
template <class T>
constexpr auto spelling() {
#if defined(__GNUC__) || defined(__clang__)
  const char* first = __PRETTY_FUNCTION__;  // "... [with T = name]" or "... [T = name]"
  const char* const last = first + sizeof(__PRETTY_FUNCTION__) - sizeof("]");
  while (*first++ != '=') {
  }
#else
  const char* first = __FUNCSIG__;  // "... spelling<struct name>(void)"
  const char* const last = first + sizeof(__FUNCSIG__) - sizeof(">(void)");
  while (*first++ != '<') {
  }
#endif
  return std::string_view(first, static_cast<std::size_t>(last - first));
}

/// A spelling without scopes, spaces and `struct`. That is all that a plain type needs, and all
/// that version 1.0 did for any type, so it must not change.
template <std::size_t Capacity>
struct BareName {
  char text[Capacity] = {};
  std::size_t size = 0;
  bool plain = true;  ///< Whether it was made of names alone.

  constexpr explicit BareName(std::string_view qualified) {
    const char* first = qualified.data();
    const char* const last = first + qualified.size();
    std::size_t word = 0;  // Where the current, possibly qualified, name starts.
    for (; first != last; ++first) {
      // g++'s word for an anonymous namespace, in front of an enumerator.
      if (std::string_view(first, last).starts_with("<unnamed>::"))
        first += sizeof("<unnamed>") - 1;
      if (*first == ':' || *first == ' ') {
        if (size != 0 && text[size - 1] != '>') size = word;
        continue;
      }
      text[size++] = *first;
      if (*first == '<' || *first == ',') {
        word = size;
        plain = false;
      }
    }
  }
};

template <class T>
inline constexpr BareName<spelling<T>().size()> bare_name_of{spelling<T>()};

/// Writes spellings with no scopes, spaces, qualifiers, signedness, casts or suffixes. Whole types
/// are `char`, `short`, `int` or `long`, and a character is its number.
class Respeller {
 public:
  constexpr explicit Respeller(char* room) : out_(room) {}

  constexpr std::string_view text() const { return {out_, size_}; }
  constexpr void put(char letter) { out_[size_++] = letter; }
  constexpr void put(std::string_view letters) {
    for (const char letter : letters) put(letter);
  }

  constexpr void respell(std::string_view spelt) {
    in_ = spelt;
    copy_until('\0');
  }
  /// Only what stands between the outermost angle brackets.
  constexpr void respell_argument(std::string_view spelt) {
    for (in_ = spelt; take() != '<' || in_.starts_with("unnamed>");) {
    }
    copy_until('>');
  }

 private:
  static constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
  static constexpr bool in_word(char c) {
    return is_digit(c) || c == '_' || ((c | ' ') >= 'a' && (c | ' ') <= 'z') ||
           static_cast<unsigned char>(c) >= 0x80U;
  }

  constexpr char peek() const { return in_.empty() ? '\0' : in_.front(); }
  constexpr char take() {
    const char next = peek();
    if (next != '\0') in_.remove_prefix(1);
    return next;
  }

  constexpr void copy_until(char closer) {
    std::size_t item = size_;  // Where the current argument starts.
    while (!in_.empty()) {
      if (in_word(peek())) {
        copy_word(item);
        continue;
      }
      const char next = take();
      const bool first = size_ == item;
      if (next == closer) return;
      if (next == ' ' || (next == '&' && first)) continue;
      if (next == ':') {
        // A template's arguments tell its nested types apart, so it stays.
        if (!first && (out_[size_ - 1] != '>' || out_[item] == '<')) size_ = item;
      } else if (next == '(' && first) {
        copy_until(')');
        if (is_digit(peek()) || peek() == '-' || peek() == '\'') size_ = item;  // It was a cast.
      } else if (next == '\'' && first) {
        copy_character();
      } else if (next == '"') {
        copy_string();
      } else {
        put(next);
        if (next == ',') item = size_;
        if (next == '<') copy_bracketed('>');
        if (next == '(') copy_bracketed(')');
        if (next == '{') copy_bracketed('}');
      }
    }
  }
  constexpr void copy_bracketed(char closer) {
    copy_until(closer);
    put(closer);
  }

  constexpr void copy_word(std::size_t item) {
    std::size_t length = 0;
    while (length != in_.size() && in_word(in_[length])) ++length;
    std::string_view word = in_.substr(0, length);
    in_.remove_prefix(length);
    for (const std::string_view noise : noise_words) {
      if (word == noise) return;
    }
    if (const std::string_view before = text().substr(item);
        before == "long" || before == "short") {
      if (word != "double") return;
      size_ = item;
    }
    while (is_digit(word.front()) && (word.back() == 'U' || word.back() == 'L'))
      word.remove_suffix(1);
    put(word == "__int64" ? "long" : word);
  }

  constexpr void copy_string() {
    put('"');
    while (!in_.empty() && peek() != '"') {
      if (peek() == '\\') put(take());
      put(take());
    }
    put(take());
  }

  constexpr void copy_character() {
    unsigned code = static_cast<unsigned char>(take());
    if (code == '\\') code = take_escape() & 0xFFU;
    take();
    if (code >= 100) put(static_cast<char>('0' + code / 100));
    if (code >= 10) put(static_cast<char>('0' + code / 10 % 10));
    put(static_cast<char>('0' + code % 10));
  }
  constexpr unsigned take_escape() {
    const unsigned base = peek() == 'x' ? 16 : is_digit(peek()) ? 8 : 0;
    if (base == 0) {
      const char letter = take();
      const std::size_t at = std::string_view("abtnvfr").find(letter);
      return at == std::string_view::npos ? static_cast<unsigned char>(letter)
                                          : '\a' + static_cast<unsigned>(at);
    }
    if (base == 16) take();
    unsigned code = 0;
    while (in_word(peek())) {
      const char digit = take();
      code = code * base +
             static_cast<unsigned>(is_digit(digit) ? digit - '0' : (digit | ' ') - 'a' + 10);
    }
    return code;
  }

  static constexpr std::string_view noise_words[] = {"const",   "volatile", "signed", "unsigned",
                                                     "struct",  "class",    "union",  "enum",
                                                     "__cdecl", "__ptr64"};
  char* out_;
  std::size_t size_ = 0;
  std::string_view in_;
};

template <class T>
struct TypeWriter {
  static constexpr void write(Respeller& out) { out.respell(spelling<T>()); }
};

template <template <class...> class>
struct TemplateName;

/// Compilers disagree on when to print a default argument, so those at the end are left out.
template <template <class...> class Template, class... Argument>
struct TypeWriter<Template<Argument...>> {
  static constexpr void write(Respeller& out) {
    out.respell_argument(spelling<TemplateName<Template>>());
    out.put('<');
    write_rest(out, List<>{}, List<Argument...>{});
    out.put('>');
  }

 private:
  template <class...>
  struct List {};

  template <class... Written>
  static constexpr void write_rest(Respeller& /*out*/, List<Written...> /*written*/,
                                   List<> /*rest*/) {}
  template <class... Written, class Next, class... Rest>
  static constexpr void write_rest(Respeller& out, List<Written...> /*written*/,
                                   List<Next, Rest...> /*rest*/) {
    if constexpr (!requires {
                    requires std::is_same_v<Template<Written...>, Template<Argument...>>;
                  }) {
      if (sizeof...(Written) != 0) out.put(',');
      TypeWriter<std::remove_cv_t<Next>>::write(out);
      write_rest(out, List<Written..., Next>{}, List<Rest...>{});
    }
  }
};

/// Only an alias that the compiler prefers, such as `std::string`, comes out longer than it went
/// in.
template <class T, std::size_t Capacity = 2 * spelling<T>().size() + 32>
struct CommonName {
  char text[Capacity] = {};
  std::size_t size = 0;

  constexpr CommonName() {
    Respeller out(text);
    TypeWriter<std::remove_cv_t<T>>::write(out);
    size = out.text().size();
  }
};

template <class T>
inline constexpr CommonName<T> common_name_of{};

}  // namespace wits::detail
