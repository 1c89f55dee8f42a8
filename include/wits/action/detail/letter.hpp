// An intent or a message on its way from a think to the commit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <wits/core/detail/compiler.hpp>
#include <wits/core/id.hpp>
#include <wits/core/name.hpp>
#include <wits/core/time.hpp>

namespace wits::detail {

struct Ledger;
struct Letter;

/// Who sent a letter, and when.
struct Postmark {
  std::uint32_t number;
  EntityId id;
  Tick now;
  std::size_t creatures;  ///< No number in use is as high.
};

struct LetterType {
  TypeId id;
  std::string_view name;
  /// Null unless it is for the ledger. Returns whether the engine is to have it too. Going through
  /// this spares a program compiling the features whose letters it never sends.
  bool (*enter)(Ledger&, const Postmark&, const Letter&);
};

/// The bytes of its contents follow it.
struct alignas(8) Letter {
  static constexpr std::size_t max_size = 128;

  const LetterType* type;
  std::uint32_t sender;
  std::uint32_t size;

  template <class T>
  WITS_DETAIL_TRIVIAL bool is() const {
    return type->id == type_id<T>;
  }

  template <class T>
  T read() const {
    T contents;
    std::memcpy(static_cast<void*>(&contents), this + 1, sizeof(T));
    return contents;
  }
};

/// A letter is for the ledger if it has a `bool enter_in(Ledger&, const Postmark&, const T&)`.
template <class T>
constexpr LetterType make_letter_type() {
  if constexpr (requires(Ledger& ledger, const Postmark& from, const T& letter) {
                  enter_in(ledger, from, letter);
                }) {
    return {type_id<T>, name_of<T>, [](Ledger& ledger, const Postmark& from, const Letter& letter) {
              return enter_in(ledger, from, letter.read<T>());
            }};
  } else {
    return {type_id<T>, name_of<T>, nullptr};
  }
}

template <class T>
inline constexpr LetterType letter_type = make_letter_type<T>();

}  // namespace wits::detail
