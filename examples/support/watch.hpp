// Counts what creatures do: how often each action was entered, and who is running what now.
#pragma once

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>
#include <wits/action/observer.hpp>
#include "support/refuse.hpp"
#include "support/summary.hpp"
#include "support/view.hpp"

namespace example {

/// An observer for any number of threads. An action's name must outlive it, as `name_of` does.
/// `Watch<Trace>` also does all that a Trace does.
template <class Base = wits::Observer>
class Watch : public Base {
 public:
  using Base::Base;

  /// Finds the name's row by its address, with no lock and no look at its letters.
  void entered(const wits::Context& self, std::string_view action) {
    Base::entered(self, action);
    const std::size_t start = wits::detail::mix(reinterpret_cast<std::uintptr_t>(action.data()));
    for (std::size_t probe = 0; probe < rows_.size(); ++probe) {
      Row& row = rows_[(start + probe) % rows_.size()];
      const char* owner = row.name.load(std::memory_order_relaxed);
      if (owner == nullptr && row.name.compare_exchange_strong(owner, action.data())) {
        row.name_size = action.size();
      } else if (owner != action.data()) {
        continue;
      }
      row.count.fetch_add(1, std::memory_order_relaxed);
      return;
    }
    refuse("there are too many kinds of action to count");
  }

  /// Times entered, by name. Call it between ticks.
  Counts actions() const {
    Counts counts;
    for (const Row& row : rows_) {
      if (row.name != nullptr) counts[std::string(row.name, row.name_size)] += row.count;
    }
    return counts;
  }

 private:
  struct alignas(64) Row {
    std::atomic<const char*> name = nullptr;
    std::size_t name_size = 0;
    std::atomic<std::uint64_t> count = 0;
  };
  std::array<Row, 256> rows_;
};

/// Adds a row to the side panel for each action that is running.
void count_running(View& view, const auto& system) {
  system.for_each_creature([&](auto body, const auto& creature) {
    const std::string_view action = creature.running_name();
    view.count(!action.empty() ? action : system.dormant(body) ? "(dormant)" : "(no action)");
  });
}

}  // namespace example
