// The way from a save's root to one value, for messages.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace wits::detail::saving {

class Trail {
 public:
  void enter(std::string_view field) { steps_.push_back({field}); }
  void enter(std::size_t index) { steps_.push_back({{}, index}); }
  void leave() { steps_.pop_back(); }
  unsigned depth() const { return static_cast<unsigned>(steps_.size()); }

  bool at_creatures() const { return steps_.size() == 2 && in_creatures(); }
  bool at_creature() const { return steps_.size() == 3 && in_creatures(); }

  /// Such as "system.nodes[3].name".
  std::string text() const {
    std::string joined;
    for (const Step& step : steps_) {
      if (step.index != no_index)
        joined += fmt::format("[{}]", step.index);
      else if (!step.field.empty())
        joined.append(joined.empty() ? "" : ".").append(step.field);
    }
    return joined;
  }

  /// The same without the indexes.
  std::string route() const {
    std::string joined;
    for (const Step& step : steps_) joined.append(step.field).append(".");
    return joined;
  }

 private:
  static constexpr std::size_t no_index = ~std::size_t{0};
  struct Step {
    std::string_view field;
    std::size_t index = no_index;
  };

  bool in_creatures() const { return steps_[0].field != "game" && steps_[1].field == "creatures"; }

  std::vector<Step> steps_;
};

}  // namespace wits::detail::saving
