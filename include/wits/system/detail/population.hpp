// Where a system keeps its creatures: in pages of one species, which never move.
#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <new>
#include <span>
#include <type_traits>
#include <wits/agent/detail/species_code.hpp>
#include <wits/core/detail/hash_index.hpp>

namespace wits::detail {

inline constexpr std::uint32_t page_size = 64;

/// The creatures themselves follow it in the same block.
struct alignas(64) Page {
  Slot slots[page_size];
  std::uint8_t awake_thinks[page_size] = {};  ///< Left at the base rate since it was woken.

  template <class C>
  C* creatures() {
    return reinterpret_cast<C*>(this + 1);
  }
  std::byte* bytes(std::size_t offset) { return creatures<std::byte>() + offset; }
};

struct PageEntry {
  Page* page = nullptr;  ///< May be null while no creature is in it.
  std::uint64_t used = 0;
  std::uint32_t species = 0;
  std::uint32_t nodes = none;  ///< Where its creatures' nodes are listed, if any ever had one.
};

/// A creature's number is its page's times 64, plus its place in the page. It takes the lowest that
/// its species can use, so numbers depend only on which are taken. Commits run in their order.
class Population {
 public:
  Population(Memory* memory, std::span<const SpeciesType* const> types)
      : types_(types), pages_(memory), nodes_(memory), by_id_(memory), census_(memory) {
    census_.resize(types.size());
  }
  Population(const Population& other) : Population(other.pages_.memory(), other.types_) {
    *this = other;
  }
  Population(Population&& other) noexcept : Population(other.pages_.memory(), {}) {
    types_ = other.types_;
    *this = std::move(other);
  }
  ~Population() {
    for (PageEntry& entry : pages_) release(entry);
  }

  Population& operator=(Population&& other) noexcept {
    pages_.swap(other.pages_);
    nodes_.swap(other.nodes_);
    std::swap(by_id_, other.by_id_);
    census_.swap(other.census_);
    return *this;
  }

  /// Reuses its pages, so that a snapshot of a steady system allocates nothing.
  Population& operator=(const Population& other) {
    if (this == &other) return *this;
    for (std::size_t i = other.pages_.size(); i < pages_.size(); ++i) release(pages_[i]);
    pages_.resize(other.pages_.size());
    for (std::size_t i = 0; i < pages_.size(); ++i) copy_page(pages_[i], other.pages_[i]);
    nodes_ = other.nodes_;
    by_id_ = other.by_id_;
    census_ = other.census_;
    return *this;
  }

  std::size_t size() const { return by_id_.size(); }
  std::uint32_t count(std::size_t species) const { return census_[species].count; }
  const Array<PageEntry>& pages() const { return pages_; }

  Page& page(std::uint32_t number) const { return *pages_[number / page_size].page; }
  Slot& slot(std::uint32_t number) const { return page(number).slots[number % page_size]; }
  std::uint32_t species(std::uint32_t number) const { return pages_[number / page_size].species; }
  std::span<const SpeciesType* const> types() const { return types_; }
  const SpeciesType& type(std::uint32_t number) const { return *types_[species(number)]; }
  void* address(std::uint32_t number) const {
    return page(number).bytes(number % page_size * type(number).size);
  }
  PreparedSenses senses(std::uint32_t number, const Frame& frame) const {
    PreparedSenses room;
    return type(number).senses(address(number), room, {frame, slot(number).id, number});
  }
  template <class C>
  C& creature(std::uint32_t number) const {
    return page(number).creatures<C>()[number % page_size];
  }

  /// `none` if it has no creature here.
  std::uint32_t find(EntityId id) const {
    return by_id_.find(id.value(), [&](std::uint32_t number) { return slot(number).id == id; });
  }

  /// Calls `visit(number)` for each id that has a creature here. Its cache misses overlap, where
  /// those of one `find` after another would not.
  void find_each(const EntityId* ids, std::size_t count, auto&& visit) const {
    for (std::size_t i = 0; i < count; ++i) {
      if (const std::uint32_t guess = by_id_.guess(ids[i].value()); guess != none)
        prefetch(&slot(guess));
    }
    for (std::size_t i = 0; i < count; ++i) {
      if (const std::uint32_t number = find(ids[i]); number != none) visit(number);
    }
  }

  /// The index of a creature's node, or `none`.
  std::uint32_t node(std::uint32_t number) const {
    const std::uint32_t first = pages_[number / page_size].nodes;
    return first != none ? nodes_[first + number % page_size] : none;
  }
  void set_node(std::uint32_t number, std::uint32_t index) {
    std::uint32_t& first = pages_[number / page_size].nodes;
    if (first == none) {
      first = static_cast<std::uint32_t>(nodes_.size());
      for (std::uint32_t i = 0; i < page_size; ++i) nodes_.push_back(none);
    }
    nodes_[first + number % page_size] = index;
  }

  /// Calls `visit(number)` for each creature, in order, but for any that a visit has removed.
  void for_each(auto&& visit) const {
    for (std::uint32_t i = 0; i < pages_.size(); ++i) {
      for (std::uint64_t left = pages_[i].used; i < pages_.size() && (left &= pages_[i].used) != 0;
           left &= left - 1) {
        visit(i * page_size + static_cast<std::uint32_t>(std::countr_zero(left)));
      }
    }
  }

  WITS_DETAIL_NOINLINE std::uint32_t next_number(std::uint32_t species) {
    std::uint32_t& i = census_[species].first_open;
    while (i < pages_.size() && pages_[i].used != 0 &&
           (pages_[i].species != species || ~pages_[i].used == 0))
      ++i;
    return i * page_size +
           (i < pages_.size() ? static_cast<std::uint32_t>(std::countr_one(pages_[i].used)) : 0);
  }

  /// Where to construct a creature, before `add`. The number must be free, and its page empty or of
  /// this species.
  WITS_DETAIL_NOINLINE void* room(std::uint32_t number, std::uint32_t species) {
    if (number / page_size >= pages_.size()) pages_.resize(number / page_size + 1);
    PageEntry& entry = pages_[number / page_size];
    if (entry.used == 0) provide(entry, species);
    return address(number);
  }

  /// The id must be free.
  void add(std::uint32_t number, EntityId id) {
    PageEntry& entry = pages_[number / page_size];
    entry.used |= std::uint64_t{1} << (number % page_size);
    slot(number) = {};
    slot(number).id = id;
    entry.page->awake_thinks[number % page_size] = 0;
    by_id_.insert(number, id_key());
    ++census_[entry.species].count;
  }

  /// Keeps the page's memory even if it is now empty, so that a commit can go on reading it.
  void remove(std::uint32_t number) {
    PageEntry& entry = pages_[number / page_size];
    by_id_.erase(number, id_key());
    destroy(entry, std::uint64_t{1} << (number % page_size));
    slot(number) = {};
    if (entry.nodes != none) set_node(number, none);
    --census_[entry.species].count;
    for (Census& census : census_)
      census.first_open = lesser(census.first_open, number / page_size);
  }

 private:
  struct Census {
    std::uint32_t count = 0;
    std::uint32_t first_open = 0;  // No page before it has room.
  };
  struct IdKey {
    const Population& population;
    std::uint64_t operator()(std::uint32_t number) const {
      return population.slot(number).id.value();
    }
  };
  IdKey id_key() const { return {*this}; }

  std::size_t page_bytes(std::uint32_t species) const {
    return sizeof(Page) + page_size * types_[species]->size;
  }

  void destroy(PageEntry& entry, std::uint64_t which) {
    const SpeciesType& type = *types_[entry.species];
    entry.used &= ~which;
    for (; which != 0 && type.destroy != nullptr; which &= which - 1) {
      type.destroy(
          entry.page->bytes(static_cast<std::size_t>(std::countr_zero(which)) * type.size));
    }
  }

  void release(PageEntry& entry) {
    if (entry.page == nullptr) return;
    destroy(entry, entry.used);
    pages_.memory()->deallocate(entry.page, page_bytes(entry.species), alignof(Page));
    entry.page = nullptr;
  }

  /// Leaves the entry with an empty page for the species.
  void provide(PageEntry& entry, std::uint32_t species) {
    if (entry.species != species) release(entry);
    entry.species = species;
    if (entry.page == nullptr)
      entry.page = new (pages_.memory()->allocate(page_bytes(species), alignof(Page))) Page;
    destroy(entry, entry.used);
  }

  void copy_page(PageEntry& to, const PageEntry& from) {
    to.nodes = from.nodes;
    if (from.used == 0) {
      destroy(to, to.used);
      return;
    }
    provide(to, from.species);
    to.used = from.used;
    const SpeciesType& type = *types_[from.species];
    std::memcpy(static_cast<void*>(to.page), from.page,
                type.copy == nullptr ? page_bytes(from.species) : sizeof(Page));
    for (std::uint64_t left = from.used; left != 0 && type.copy != nullptr; left &= left - 1) {
      const std::size_t offset = static_cast<std::size_t>(std::countr_zero(left)) * type.size;
      type.copy(to.page->bytes(offset), from.page->bytes(offset));
    }
  }

  std::span<const SpeciesType* const> types_;
  Array<PageEntry> pages_;
  Array<std::uint32_t> nodes_;
  HashIndex by_id_;
  Array<Census> census_;
};

}  // namespace wits::detail
