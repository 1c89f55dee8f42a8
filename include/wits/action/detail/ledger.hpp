// What a system keeps for only some of its creatures. Thinks read it, and change it by letter.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/action/detail/letter.hpp>
#include <wits/action/detail/notes.hpp>
#include <wits/action/detail/option_log.hpp>

namespace wits::detail {

struct Ledger {
  explicit Ledger(Memory* memory) : options(memory), notes(memory) {}

  OptionLog options;
  Notebook notes;

  /// False if the letter is for someone else. `creatures` bounds the numbers in use.
  bool take(const Letter& letter, std::size_t creatures) {
    if (letter.is<NoteLetter>()) {
      notes.write(letter.sender, letter.read<NoteLetter>());
      return true;
    }
    if (!letter.is<OptionRecord>()) return false;
    options.reserve(creatures);
    options.note(letter.sender, letter.read<OptionRecord>());
    return true;
  }

  void forget(std::uint32_t creature) {
    options.clear(creature);
    notes.clear(creature);
  }

  /// For a creature that moves to another system.
  void copy(const Ledger& from, std::uint32_t its_number, std::uint32_t creature) {
    from.options.for_each(its_number, [&](const OptionRecord& one) { options.add(creature, one); });
    from.notes.for_each(its_number, [&](const Note& one) { notes.add(creature, one); });
  }
};

}  // namespace wits::detail
