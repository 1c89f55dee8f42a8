// Short lists for the few creatures that have any, so that the rest pay nothing.
#pragma once

#include <cstddef>
#include <cstdint>
#include <wits/core/detail/hash_index.hpp>

namespace wits::detail {

/// No creature's list may be longer, since they are walked.
inline constexpr std::size_t max_ledger_list = 256;

/// A list of `T` for each creature number, in the order added. All share one pool, so memory
/// follows the most items ever held at once. Thinks read it, and only the serial phases change it.
template <class T>
class ListsByCreature {
  struct Entry {
    T item;
    std::uint32_t next;
  };

 public:
  /// A place in one list, which is false at its end. It lasts until the next `add`.
  struct Cursor {
    const Entry* pool;
    std::uint32_t at;

    explicit operator bool() const { return at != none; }
    const T& operator*() const { return pool[at].item; }
    void advance() { at = pool[at].next; }
  };

  explicit ListsByCreature(Memory* memory) : heads_(memory), pool_(memory) {}

  WITS_DETAIL_INLINE bool has_any(std::uint32_t creature) const { return head(creature) != none; }

  WITS_DETAIL_INLINE void prefetch_head(std::uint32_t creature) const {
    prefetch(heads_.data() + lesser<std::size_t>(creature, heads_.size()));
  }

  WITS_DETAIL_INLINE Cursor first(std::uint32_t creature) const {
    return {pool_.data(), head(creature)};
  }
  /// No creature from this number on has any.
  std::size_t covered() const { return heads_.size(); }

  /// The first item that `matches`, or null. It lasts until the next `add`.
  const T* find(std::uint32_t creature, auto&& matches) const {
    for (std::uint32_t at = head(creature); at != none; at = pool_[at].next) {
      if (matches(pool_[at].item)) return &pool_[at].item;
    }
    return nullptr;
  }
  T* find(std::uint32_t creature, auto&& matches) {
    return const_cast<T*>(static_cast<const ListsByCreature&>(*this).find(creature, matches));
  }

  void for_each(std::uint32_t creature, auto&& visit) const {
    for (std::uint32_t at = head(creature); at != none; at = pool_[at].next) visit(pool_[at].item);
  }
  void for_each(std::uint32_t creature, auto&& visit) {
    for (std::uint32_t at = head(creature); at != none; at = pool_[at].next) visit(pool_[at].item);
  }

  std::size_t count(std::uint32_t creature) const {
    std::size_t total = 0;
    for (std::uint32_t at = head(creature); at != none; at = pool_[at].next) ++total;
    return total;
  }

  /// Takes room for an item each, so that those who come to need one later allocate nothing.
  void reserve(std::size_t creatures) { reserve(creatures, creatures); }
  void reserve(std::size_t creatures, std::size_t items) {
    heads_.reserve(creatures);
    pool_.reserve(items);
  }

  T& add(std::uint32_t creature, T item) {
    make_room(creature);
    std::uint32_t* link = &heads_[creature];
    while (*link != none) link = &pool_[*link].next;
    return insert(*link, item);
  }
  /// It walks no list, so a list that grows this way may be of any length.
  T& add_first(std::uint32_t creature, const T& item) {
    make_room(creature);
    return insert(heads_[creature], item);
  }

  void remove_if(std::uint32_t creature, auto&& matches) {
    if (!has_any(creature)) return;
    for (std::uint32_t* link = &heads_[creature]; *link != none;) {
      if (matches(pool_[*link].item))
        release(*link);
      else
        link = &pool_[*link].next;
    }
  }

  void clear(std::uint32_t creature) {
    while (has_any(creature)) release(heads_[creature]);
  }

 private:
  WITS_DETAIL_INLINE std::uint32_t head(std::uint32_t creature) const {
    return creature < heads_.size() ? heads_[creature] : none;
  }

  void make_room(std::uint32_t creature) {
    while (heads_.size() <= creature) heads_.push_back(none);
    if (free_ != none) return;
    free_ = static_cast<std::uint32_t>(pool_.size());
    pool_.push_back({T{}, none});
  }
  T& insert(std::uint32_t& link, const T& item) {
    const std::uint32_t at = free_;
    free_ = pool_[at].next;
    pool_[at] = {item, link};
    link = at;
    return pool_[at].item;
  }

  void release(std::uint32_t& link) {
    const std::uint32_t at = link;
    link = pool_[at].next;
    pool_[at].next = free_;
    free_ = at;
  }

  Array<std::uint32_t> heads_;
  Array<Entry> pool_;
  std::uint32_t free_ = none;
};

}  // namespace wits::detail
