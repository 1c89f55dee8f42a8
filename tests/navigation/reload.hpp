// What a save and a load do to an object, without a file: only listed fields get across.
#pragma once

#include <cstddef>
#include <string_view>
#include <type_traits>
#include <vector>
#include <wits/core/fields.hpp>

namespace test {

/// Returns whether every `after_load` accepted its fields.
template <class T>
bool reload(const T& from, T& into) {
  bool accepted = true;
  if constexpr (wits::detail::HasFields<T>) {
    std::vector<const void*> fields;
    wits::detail::for_each_field(from, [&](auto, const auto& field) { fields.push_back(&field); });
    std::size_t i = 0;
    wits::detail::for_each_field(into, [&]<class Field>(auto, Field& field) {
      accepted = reload(*static_cast<const Field*>(fields[i++]), field) && accepted;
    });
    if constexpr (requires { into.after_load(); }) accepted = accepted && into.after_load();
  } else if constexpr (requires { into.resize(0); }) {
    into.resize(from.size());
    for (std::size_t i = 0; i < from.size(); ++i) accepted = reload(from[i], into[i]) && accepted;
  } else {
    into = from;
  }
  return accepted;
}

/// The listed field of this name and type, for a test to damage.
template <class Field>
Field& field_of(auto& object, std::string_view name) {
  Field* found = nullptr;
  wits::detail::for_each_field(object, [&]<class T>(std::string_view listed, T& field) {
    if constexpr (std::is_same_v<T, Field>) found = listed == name ? &field : found;
  });
  return *found;
}

}  // namespace test
