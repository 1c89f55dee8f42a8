// How the library reaches the internal class that stands behind a public one.
#pragma once

#include <type_traits>
#include <wits/core/detail/compiler.hpp>

namespace wits::detail {

/// A public class makes this its friend, and has a member `core_` or a private base `Core`.
struct Facade {
  template <class T>
  WITS_DETAIL_TRIVIAL static auto& core(T& facade) {
    if constexpr (requires { facade.core_; }) {
      return facade.core_;
    } else {
      using Core = typename T::Core;
      return static_cast<std::conditional_t<std::is_const_v<T>, const Core, Core>&>(facade);
    }
  }
};

template <class T>
WITS_DETAIL_TRIVIAL inline auto& core_of(T& facade) {
  return Facade::core(facade);
}

}  // namespace wits::detail

/// In place of WITS_FIELDS, in a class whose data is all in `core_`.
#define WITS_DETAIL_FIELDS_OF_CORE                     \
  template <class WitsVisit>                           \
  constexpr auto wits_fields(WitsVisit&& wits_visit) { \
    return core_.wits_fields(wits_visit);              \
  }
