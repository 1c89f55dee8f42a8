// How a record's name is matched to a species, action, event or commander.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <wits/core/detail/saved_name.hpp>
#include <wits/core/detail/type_list.hpp>
#include <wits/save/detail/archive.hpp>

namespace wits::detail::saving {

/// Version 1.0 wrote each part of a composite as it was then spelt, stable name or not.
template <class T>
bool was_called(std::string_view stored) {
  std::string respelling;
  with_stable_parts<T>(stored, [&](std::string_view piece) { respelling += piece; });
  return stored == former_name<T> || respelling == saved_name<T>;
}

/// Zero for any action but a Sequence, which may have been given a name that does not show them.
template <class A>
constexpr std::uint32_t steps_of() {
  if constexpr (requires {
                  A::wits_steps;
                  typename Tag<decltype(A::first)>;
                  typename Tag<decltype(A::then)>;
                }) {
    const auto step = []<class Step>(Tag<Step>) -> std::uint64_t {
      return steps_of<Step>() != 0 ? steps_of<Step>() : hash_text(saved_name<Step>);
    };
    const std::uint64_t first = step(Tag<decltype(A::first)>{});
    return static_cast<std::uint32_t>(mix(mix(first) + step(Tag<decltype(A::then)>{}))) | 1U;
  } else {
    return 0;
  }
}

template <class T>
constexpr Alternative alternative(Open open) {
  if constexpr (saved_name<T> != former_name<T>)
    return {saved_name<T>, open, type_id<T>, &was_called<T>, steps_of<T>()};
  else
    return {saved_name<T>, open, type_id<T>, nullptr, steps_of<T>()};
}

}  // namespace wits::detail::saving
