// One think's view of a creature's marks: those in the ledger, under those that it has just set.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/action/context.hpp>

namespace wits::detail::routines {

class Marks {
 public:
  /// What a walk may write. One that only asks may note that it found no plan.
  enum class Access : std::uint8_t { nothing, caches, all };

  struct Reading {
    std::uint64_t value = 0;  ///< Zero if it is not set.
    Tick time = 0;
  };

  explicit Marks(Context& context) : context_(context) {}

  std::uint32_t shape = 0;
  Access access = Access::all;

  WITS_DETAIL_INLINE Reading read(unsigned index) const {
    return written_ != 0 || table().has_any(core_of(context_).sender) ? find(index) : Reading{};
  }
  std::uint64_t get(unsigned index) const { return read(index).value; }
  Tick age(unsigned index) const { return context_.clock().now - read(index).time; }

  void set(unsigned index, std::uint64_t value, Access needed = Access::all) {
    if (access < needed) return;
    const auto own = static_cast<std::uint16_t>(index);
    fresh_[written_++ % remembered] = {value, shape, own};
    context_.send(RoutineMark{shape, own, context_.clock().now, value});
  }
  /// For a mark whose time does not matter.
  void update(unsigned index, std::uint64_t value) {
    if (get(index) != value) set(index, value);
  }
  void clear(unsigned index) { update(index, 0); }

  /// Erases those of every shape that is not `known`.
  void sweep(auto&& known) {
    table().for_each(core_of(context_).sender, [&](const RoutineMark& mark) {
      if (!known(mark.shape)) context_.send(RoutineMark{mark.shape, mark.index});
    });
  }

  // A branch or a step that fails steps aside as an option does.

  bool steps_aside(unsigned index) const { return ending(index).steps_aside(context_.clock()); }
  void note_failure(unsigned index) {
    const Clock& clock = context_.clock();
    const Ending last = ending(index);
    const Tick back = last.time + lesser(last.default_wait(clock), clock.now - last.time);
    set(index, last.then_failure(clock, back, 0).failures);
  }

 private:
  // A think reads back only what it has just set, as when a repeat starts its branch again.
  static constexpr std::size_t remembered = 64;

  struct Fresh {
    std::uint64_t value;
    std::uint32_t shape;
    std::uint16_t index;
  };

  const ListsByCreature<RoutineMark>& table() const {
    return core_of(context_).frame->ledger->marks;
  }

  WITS_DETAIL_NOINLINE Reading find(unsigned index) const {
    for (std::size_t back = 1; back <= lesser(written_, remembered); ++back) {
      const Fresh& one = fresh_[(written_ - back) % remembered];
      if (one.index == index && one.shape == shape) return {one.value, context_.clock().now};
    }
    const RoutineMark* const kept = table().find(core_of(context_).sender, [&](const auto& one) {
      return one.index == index && one.shape == shape;
    });
    return kept != nullptr ? Reading{kept->value, kept->time} : Reading{};
  }

  Ending ending(unsigned index) const {
    const Reading last = read(index);
    return {last.time, ExitReason::failed, static_cast<std::uint8_t>(last.value)};
  }

  Context& context_;
  std::size_t written_ = 0;
  Fresh fresh_[remembered];
};

}  // namespace wits::detail::routines
