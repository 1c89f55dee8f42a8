// An intent or a message on its way from a think to the commit.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <string_view>
#include <wits/core/name.hpp>

namespace wits::detail {

/// The bytes of its contents follow it.
struct Letter {
  static constexpr std::size_t max_size = 128;

  TypeId type;
  const std::string_view* name;
  std::uint32_t sender;
  std::uint32_t size;

  template <class T>
  bool is() const {
    return type == type_id<T>;
  }

  template <class T>
  T read() const {
    T contents;
    std::memcpy(static_cast<void*>(&contents), this + 1, sizeof(T));
    return contents;
  }
};

}  // namespace wits::detail
