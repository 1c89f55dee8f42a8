// A number that the game lets creature files read from any body, such as its health.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <new>
#include <type_traits>
#include <wits/action/context.hpp>
#include <wits/world/traits.hpp>

namespace wits::detail::files {

/// Any number of the game's as one that a formula can hold. NaN is 0.
template <class Number>
float as_formula_number(Number number) {
  const auto wide = static_cast<double>(number);
  // By its bits, as fast-math assumes that there is no NaN or infinity.
  const auto bits = std::bit_cast<std::uint64_t>(wide);
  const std::uint64_t size = bits << 1U >> 1U;
  if (size > 0x7FF0000000000000ULL) return 0;
  if (size > std::bit_cast<std::uint64_t>(double{huge})) return size == bits ? huge : -huge;
  return static_cast<float>(wide);
}

class Reading {
 public:
  template <class Game, class Read>
  Reading(Name name, Tag<Game> /*game*/, const Read& read) : name_(name) {
    static_assert(std::is_invocable_v<const Read&, const Game&, typename Game::Handle>,
                  "wits: a reading is called as `read(const Game&, Game::Handle)`");
    static_assert(std::is_trivially_copyable_v<Read> && sizeof(Read) <= sizeof(function_) &&
                      alignof(Read) <= alignof(std::max_align_t),
                  "wits: a reading may capture up to four pointers or numbers; keep anything more "
                  "in the game");
    new (function_) Read(read);
    call_ = [](const std::byte* function, const Context& self, EntityId body) {
      return as_formula_number((*std::launder(reinterpret_cast<const Read*>(function)))(
          self.world<Game>(), to_engine<Game>(body)));
    };
  }

  std::string_view name() const { return name_.view(); }

  /// The body must be in the world.
  float of(const Context& self, EntityId body) const { return call_(function_, self, body); }

 private:
  alignas(std::max_align_t) std::byte function_[32] = {};
  float (*call_)(const std::byte* function, const Context& self, EntityId body) = nullptr;
  Name name_;
};

}  // namespace wits::detail::files
