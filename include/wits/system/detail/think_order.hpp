// Lines up a tick's thinkers by species and then by place, so that neighbours think together.
#pragma once

#include <cstdint>
#include <utility>
#include <wits/perception/detail/cell_table.hpp>
#include <wits/system/detail/schedule.hpp>
#include <wits/world/detail/body.hpp>

namespace wits::detail {

/// The order affects speed only: thinks do not see each other's results.
class ThinkOrder {
 public:
  struct Species {
    explicit Species(Memory* memory) : cells(memory) {}
    CellTable cells;
    Extent extent;  ///< Of its thinkers on the last tick that it had any.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  ThinkOrder(Memory* memory, std::size_t species_count)
      : due(memory), numbers(memory), species(memory), cells_(memory), arranged_(memory) {
    species.resize(species_count);
  }

  Array<DuePage> due;
  Array<std::uint32_t> numbers;
  Array<Species> species;

  /// Fills `numbers` with everyone in `due`.
  template <class W>
  void arrange(const W& world, const Population& population, float row_height) {
    if (still_holds(population)) return;
    for (Species& one : species) one.count = 0;
    for (const DuePage& page : due) {
      species[population.pages()[page.page].species].count +=
          static_cast<std::uint32_t>(std::popcount(page.bits));
    }
    std::uint32_t total = 0;
    for (std::uint32_t i = 0; i < species.size(); ++i) {
      species[i].first = total;
      total += species[i].count;
      species[i].cells.reserve(population.count(i), population.size());
    }
    numbers.reserve(population.size());
    numbers.resize(total);
    cells_.reserve(population.size());
    cells_.resize(total);
    while (!count(world, population, row_height, cells_.data())) {
    }
    for (Species& one : species) {
      if (one.count != 0) one.cells.seal();
    }
    const std::uint32_t* cell = cells_.data();
    for (const DuePage& page : due) {
      Species& one = species[population.pages()[page.page].species];
      std::uint32_t* const next = one.cells.places();
      std::uint32_t* const out = numbers.data() + one.first;
      const std::uint32_t first = page.page * page_size;
      for (std::uint64_t left = page.bits; left != 0; left &= left - 1)
        out[next[*cell++]++] = first + static_cast<std::uint32_t>(std::countr_zero(left));
    }
  }

  /// For a walk over `due` that has reached `page`. Where few are awake, each is a cache miss.
  template <class W>
  WITS_DETAIL_INLINE void look_ahead(const W& world, const Population& population,
                                     const DuePage& page) const {
    if (due.end() - &page <= 16) return;
    prefetch(&first_slot(population, (&page)[16]));
    prefetch_body(world, first_slot(population, (&page)[8]).id);
  }

  /// The slots of a later page's thinkers, to ask for one at a time.
  struct LaterSlots {
    const Slot* slots;
    std::uint64_t bits;

    /// Once they run out, the last again.
    WITS_DETAIL_INLINE const Slot& next() {
      const std::uint64_t left = bits & (bits - 1);
      return slots[static_cast<unsigned>(
                       std::countr_zero(std::exchange(bits, left != 0 ? left : bits))) %
                   page_size];
    }
  };
  LaterSlots slots_after(const Population& population, const DuePage& page,
                         std::ptrdiff_t pages) const {
    const DuePage& later = (&page)[lesser<std::ptrdiff_t>(due.end() - &page - 1, pages)];
    return {population.pages()[later.page].page->slots, later.bits};
  }

  /// Takes a creature that has left the system out of `due`.
  void strike(std::uint32_t number) {
    std::size_t low = 0;
    for (std::size_t high = due.size(); low < high;) {
      const std::size_t middle = (low + high) / 2;
      if (due[middle].page < number / page_size)
        low = middle + 1;
      else
        high = middle;
    }
    if (low < due.size() && due[low].page == number / page_size)
      due[low].bits &= ~(std::uint64_t{1} << (number % page_size));
  }

 private:
  /// Creatures move little in a tick, so while the same ones think, an order is kept for a few.
  bool still_holds(const Population& population) {
    bool same = ++age_ < 4 && !numbers.empty() && due.size() == arranged_.size();
    arranged_.reserve(due.capacity());
    arranged_.resize(due.size());
    for (std::size_t i = 0; i < due.size(); ++i) {
      const Arranged now{due[i].bits, due[i].page, population.pages()[due[i].page].species};
      same &= arranged_[i] == now;
      arranged_[i] = now;
    }
    if (!same) age_ = 0;
    return same;
  }

  static const Slot& first_slot(const Population& population, const DuePage& page) {
    return population.pages()[page.page]
        .page->slots[static_cast<unsigned>(std::countr_zero(page.bits)) % page_size];
  }

  /// Writes each thinker's cell to `cells`. False if it must be done again, with the extents that
  /// it has just learnt.
  template <class W>
  bool count(const W& world, const Population& population, float row_height, std::uint32_t* cells) {
    for (Species& one : species) {
      if (one.count == 0) continue;
      one.cells.reset(CellLayout::fit(one.count, numbers.size(), one.extent, row_height));
      one.extent = {};
    }
    for (const DuePage& page : due) {
      look_ahead(world, population, page);
      const PageEntry& entry = population.pages()[page.page];
      Species& one = species[entry.species];
      const CellLayout layout = one.cells.layout();
      Extent extent = one.extent;
      const Slot* const slots = entry.page->slots;
      LaterSlots later = slots_after(population, page, 4);
      LaterSlots sooner = slots_after(population, page, 2);
      const std::uint32_t* counted = cells;
      for (std::uint64_t left = page.bits; left != 0; left &= left - 1) {
        prefetch(&later.next());
        prefetch_body(world, sooner.next().id);
        const Slot& slot = slots[std::countr_zero(left)];
        std::uint32_t cell = 0;
        if (alive(world, slot.id)) [[likely]] {
          const Vec3 at = position_of(world, slot.id);
          if (in_world(at)) [[likely]] {
            extent.add(at.x, at.y);
            cell = layout.cell_at(at);
          }
        }
        *cells++ = cell;
      }
      // On its own, this loop has many more cache misses under way at once.
      for (std::uint32_t* const counts = one.cells.counts(); counted != cells; ++counted)
        ++counts[*counted];
      one.extent = extent;
    }
    bool good = true;
    for (const Species& one : species) {
      good = good && (one.count == 0 || one.cells.layout().as_good_as(CellLayout::fit(
                                            one.count, numbers.size(), one.extent, row_height)));
    }
    return good;
  }

  struct Arranged {
    std::uint64_t bits;
    std::uint32_t page;
    std::uint32_t species;
    bool operator==(const Arranged&) const = default;
  };
  Array<std::uint32_t> cells_;  // Scratch space.
  Array<Arranged> arranged_;    // Who is in `numbers`.
  unsigned age_ = 0;
};

}  // namespace wits::detail
