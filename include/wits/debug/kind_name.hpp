// KindName: a game's word for a kind of body, for the debugging tools to show.
#pragma once

#include <string_view>
#include <wits/core/fields.hpp>
#include <wits/world/kinds.hpp>

namespace wits {

/// What a trace or a live inspector calls a kind.
struct KindName {
  Kinds kinds{};            ///< Each of these gets the name.
  std::string_view name{};  ///< Such as "wolf".

  WITS_FIELDS(kinds, name)
};

}  // namespace wits
