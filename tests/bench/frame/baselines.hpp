// A game's frame written by hand, on a k-d tree or on a grid for each kind.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>
#include "bench/frame/scene.hpp"
#include "bench/hand_written.hpp"

namespace bench {

/// The bodies of one kind that are heard or in the cone.
struct Candidates {
  struct One {
    float squared;
    std::uint32_t body;
  };
  std::vector<One> items;
  std::size_t size = 0;

  explicit Candidates(const Field& field) : items(field.all.size() + 1) {}

  void add(float squared, std::uint32_t body, bool wanted) {
    items[size] = {squared, body};
    size += static_cast<std::size_t>(wanted);
  }

  /// Casts rays nearest first.
  const Body* nearest(const WalledField& field, Vec2 eye) {
    while (size != 0) {
      One& best = *std::ranges::min_element(std::span(items.data(), size), {}, &One::squared);
      const Body& body = field.all[best.body];
      if (best.squared <= 9 || field.line_clear(eye, body.position)) return &body;
      best = items[--size];
    }
    return nullptr;
  }
};

class TreeIndex {
 public:
  explicit TreeIndex(const Field& field) : field_(field), tree_(field) {}

  void build() { tree_.build(); }

  void for_each_animal(auto&& visit) const {
    for (const std::uint32_t body : tree_.by_place()) {
      if (body < field_.animals()) visit(body);
    }
  }
  void for_each_hearer(Vec2 noise, auto&& visit) {
    for (const auto& [body, squared] : tree_.within(noise, 3)) {
      if (body < field_.animals()) visit(body);
    }
  }
  void look(std::uint32_t self, int kinds, std::span<Candidates> found) {
    const Body& body = field_.all[self];
    for (const auto& [other, squared] : tree_.within(body.position, 10)) {
      const Body& seen = field_.all[other];
      const int kind = std::countr_zero(seen.kinds.bits);
      if (kind < kinds && other != self) {
        found[static_cast<std::size_t>(kind)].add(
            squared, other, is_noticed(seen.position - body.position, squared, body.facing));
      }
    }
  }

 private:
  const Field& field_;
  KdTree tree_;
};

/// A counting sort of each kind into cells as wide as sight reaches.
class GridIndex {
 public:
  explicit GridIndex(const Field& field)
      : field_(field), side_(static_cast<int>(field.side / 10) + 3), cells_(field.all.size()) {
    for (Grid& grid : grids_)
      grid.starts.resize(static_cast<std::size_t>(side_) * static_cast<std::size_t>(side_) + 2);
  }

  void build() {
    for (Grid& grid : grids_) std::ranges::fill(grid.starts, 0);
    for (std::size_t i = 0; i < cells_.size(); ++i) {
      cells_[i] = cell_of(field_.all[i].position);
      ++grid_of(field_.all[i]).starts[cells_[i] + 2];
    }
    for (Grid& grid : grids_) {
      std::uint32_t total = 0;
      for (std::uint32_t& start : grid.starts) start = total += start;
      grid.items.resize(total);
    }
    for (std::uint32_t i = 0; i < cells_.size(); ++i) {
      Grid& grid = grid_of(field_.all[i]);
      grid.items[grid.starts[cells_[i] + 1]++] = {field_.all[i].position, i};
    }
  }

  void for_each_animal(auto&& visit) const {
    for (const Grid& grid : std::span(grids_).first(2)) {
      for (const Item& item : grid.items) visit(item.body);
    }
  }
  void for_each_hearer(Vec2 noise, auto&& visit) const {
    for (const Grid& grid : std::span(grids_).first(2)) {
      for_each_near(grid, cell_of(noise), [&](const Item& item) {
        if (length_squared(item.position - noise) <= 9) visit(item.body);
      });
    }
  }
  void look(std::uint32_t self, int kinds, std::span<Candidates> found) const {
    const Body body = field_.all[self];
    for (std::size_t kind = 0; kind < static_cast<std::size_t>(kinds); ++kind) {
      for_each_near(grids_[kind], cells_[self], [&](const Item& item) {
        const Vec2 offset = item.position - body.position;
        const float squared = length_squared(offset);
        const bool noticed = is_noticed(offset, squared, body.facing);
        found[kind].add(squared, item.body, (squared <= 100) & noticed & (item.body != self));
      });
    }
  }

 private:
  struct Item {
    Vec2 position;
    std::uint32_t body;
  };
  struct Grid {
    std::vector<std::uint32_t> starts;
    std::vector<Item> items;
  };

  Grid& grid_of(const Body& body) {
    return grids_[static_cast<std::size_t>(std::countr_zero(body.kinds.bits))];
  }
  std::uint32_t cell_of(Vec2 at) const {
    const auto along = [&](float metres) {
      return std::clamp(static_cast<int>(metres * 0.1F) + 1, 1, side_ - 2);
    };
    return static_cast<std::uint32_t>(along(at.y) * side_ + along(at.x));
  }
  void for_each_near(const Grid& grid, std::uint32_t cell, auto&& visit) const {
    const auto stride = static_cast<std::uint32_t>(side_);
    for (std::uint32_t middle = cell - stride; middle <= cell + stride; middle += stride) {
      const std::uint32_t last = grid.starts[middle + 2];
      for (std::uint32_t i = grid.starts[middle - 1]; i < last; ++i) visit(grid.items[i]);
    }
  }

  const Field& field_;
  int side_;
  std::vector<std::uint32_t> cells_;
  std::array<Grid, 3> grids_;
};

/// It staggers thinks as wits does, wakes those who hear a noise, and thinks in order of place.
template <class Index>
class HandWrittenFrame {
 public:
  explicit HandWrittenFrame(std::uint32_t flock)
      : field_(frame_field(flock)),
        minds_(field_),
        index_(field_),
        due_(field_.animals()),
        last_noise_(field_.animals()),
        found_(3, Candidates(field_)) {}

  std::uint64_t thinks = 0;
  const Minds& minds() const { return minds_; }

  void tick() {
    index_.build();
    noises_.make(field_, [&](Vec2 at) {
      index_.for_each_hearer(at, [&](std::uint32_t hearer) {
        last_noise_[hearer] = at;
        due_[hearer] = now_;
      });
    });
    index_.for_each_animal([&](std::uint32_t self) {
      if (due_[self] <= now_) think(self);
    });
    ++now_;
  }

  void move() {
    for (std::uint32_t i = 0; i < field_.animals(); ++i) field_.move(i);
  }

 private:
  void think(std::uint32_t self) {
    ++thinks;
    const Vec2 here = field_.position(self);
    float closest = 1e30F;
    for (std::uint32_t player = 0; player < frame_players; ++player)
      closest = std::min(closest, length_squared(field_.position(player) - here));
    due_[self] = wits::detail::ThinkRates::next(now_, rates_.interval(std::sqrt(closest)),
                                                wits::EntityId(self));
    const int kinds = self < field_.sheep_count ? 3 : 1;
    for (Candidates& some : found_) some.size = 0;
    index_.look(self, kinds, found_);
    const int now = static_cast<int>(now_) + 1;
    for (int kind = 0; kind < kinds; ++kind) {
      if (const Body* const seen = found_[static_cast<std::size_t>(kind)].nearest(field_, here))
        minds_.notice(self, kind, *seen, now);
    }
    minds_.decide(self, now);
  }

  WalledField field_;
  Minds minds_;
  Index index_;
  Noises noises_;
  wits::detail::ThinkRates rates_{frame_config};
  std::vector<wits::Tick> due_;
  std::vector<Vec2> last_noise_;
  std::vector<Candidates> found_;
  wits::Tick now_ = 0;
};

}  // namespace bench
