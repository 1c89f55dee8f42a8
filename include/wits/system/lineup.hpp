// Lines up a tick's thinkers by species and then by place, so that neighbours think together.
#pragma once

#include <cstdint>
#include <wits/perception/cell_table.hpp>
#include <wits/system/schedule.hpp>
#include <wits/world/body.hpp>

namespace wits::detail {

/// The order affects speed only: thinks do not see each other's results.
class Lineup {
 public:
  struct Species {
    explicit Species(Memory* memory) : cells(memory) {}
    CellTable cells;
    Extent extent;  ///< Of its thinkers on the last tick that it had any.
    std::uint32_t first = 0;
    std::uint32_t count = 0;
  };

  Lineup(Memory* memory, std::size_t species_count)
      : due(memory), numbers(memory), species(memory) {
    species.resize(species_count);
  }

  Array<DuePage> due;
  Array<std::uint32_t> numbers;
  Array<Species> species;

  /// Marks everyone in `due` as yet to think, and fills `numbers`.
  template <class W>
  void arrange(const W& world, const Population& population, float row_height) {
    for (Species& one : species) one.count = 0;
    for (const DuePage& page : due) {
      species[population.pages()[page.page].species].count +=
          static_cast<std::uint32_t>(std::popcount(page.bits));
    }
    std::uint32_t total = 0;
    for (std::uint32_t i = 0; i < species.size(); ++i) {
      species[i].first = std::exchange(total, total + species[i].count);
      species[i].cells.reserve(population.count(i), population.size());
    }
    numbers.reserve(population.size());
    numbers.resize(total);
    while (!count(world, population, row_height)) {
    }
    for (Species& one : species) {
      if (one.count != 0) one.cells.seal();
    }
    for (const DuePage& page : due) {
      if (due.end() - &page > 16) prefetch(&first_slot(population, (&page)[16]));
      const PageEntry& entry = population.pages()[page.page];
      std::uint32_t* const next = species[entry.species].cells.places();
      std::uint32_t* const out = numbers.data() + species[entry.species].first;
      const Slot* const slots = entry.page->slots;
      const Slot* const later = slots_after(population, page);
      const std::uint32_t first = page.page * page_size;
      for (std::uint64_t left = page.bits; left != 0; left &= left - 1) {
        const auto i = static_cast<std::uint32_t>(std::countr_zero(left));
        prefetch(later + i);
        out[next[slots[i].due]++] = first + i;
      }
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

  /// Slots that a walk over `due` will soon reach. The processor cannot guess where a page is.
  const Slot* slots_after(const Population& population, const DuePage& page) const {
    const DuePage& later = (&page)[lesser<std::ptrdiff_t>(due.end() - &page - 1, 2)];
    return population.pages()[later.page].page->slots;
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
  static const Slot& first_slot(const Population& population, const DuePage& page) {
    return population.pages()[page.page]
        .page->slots[static_cast<unsigned>(std::countr_zero(page.bits)) % page_size];
  }

  /// Leaves each thinker's cell in Slot::due, which its think will set anyway. False if it must be
  /// done again, with the extents that it has just learnt.
  template <class W>
  bool count(const W& world, const Population& population, float row_height) {
    for (Species& one : species) {
      if (one.count != 0)
        one.cells.reset(
            CellLayout::fit(one.count, numbers.size(), std::exchange(one.extent, {}), row_height));
    }
    for (const DuePage& page : due) {
      look_ahead(world, population, page);
      const PageEntry& entry = population.pages()[page.page];
      Species& one = species[entry.species];
      const CellLayout layout = one.cells.layout();
      Extent extent = one.extent;
      Slot* const slots = entry.page->slots;
      const Slot* const later = slots_after(population, page);
      std::uint32_t cells[page_size];
      std::size_t count = 0;
      for (std::uint64_t left = page.bits; left != 0; left &= left - 1) {
        prefetch(later + std::countr_zero(left));
        Slot& slot = slots[std::countr_zero(left)];
        std::uint32_t cell = 0;
        if (alive(world, slot.id)) [[likely]] {
          const Vec3 at = position_of(world, slot.id);
          if (in_world(at)) [[likely]] {
            extent.add(at.x, at.y);
            cell = layout.cell_at(at);
          }
        }
        cells[count++] = slot.due = cell;
        slot.set(Slot::yet_to_think);
      }
      // On its own, this loop has many more cache misses under way at once.
      for (std::size_t i = 0; i < count; ++i) one.cells.count(cells[i]);
      one.extent = extent;
    }
    bool good = true;
    for (const Species& one : species) {
      good = good && (one.count == 0 || one.cells.layout().as_good_as(CellLayout::fit(
                                            one.count, numbers.size(), one.extent, row_height)));
    }
    return good;
  }
};

}  // namespace wits::detail
