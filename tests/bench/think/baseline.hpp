// Everyone thinks on every tick, with a nanoflann k-d tree and a hand-written switch.
#pragma once

#include <bit>
#include <cstdint>
#include <utility>
#include "bench/hand_written.hpp"

namespace bench {

class Baseline {
 public:
  explicit Baseline(Field start) : field_(std::move(start)), minds_(field_), tree_(field_) {}

  void tick(int times = 1) {
    for (int t = 0; t < times; ++t) {
      ++now_;
      tree_.build();
      for (std::uint32_t i = 0; i < field_.animals(); ++i) {
        look(i);
        minds_.decide(i, now_);
      }
      for (std::uint32_t i = 0; i < field_.animals(); ++i) field_.move(i);
    }
  }

  const Minds& minds() const { return minds_; }

 private:
  void look(std::uint32_t self) {
    const Body& body = field_.all[self];
    float best[3] = {1e9F, 1e9F, 1e9F};
    const Body* nearest[3] = {};
    for (const auto& [other, squared] : tree_.within(body.position, 10)) {
      const Body& seen = field_.all[other];
      const int kind = std::countr_zero(seen.kinds.bits);
      if (other == self || squared >= best[kind] ||
          !is_noticed(seen.position - body.position, squared, body.facing))
        continue;
      best[kind] = squared;
      nearest[kind] = &seen;
    }
    for (int kind = 0; kind < 3; ++kind) {
      if (nearest[kind] != nullptr) minds_.notice(self, kind, *nearest[kind], now_);
    }
  }

  Field field_;
  Minds minds_;
  KdTree tree_;
  int now_ = 0;
};

}  // namespace bench
