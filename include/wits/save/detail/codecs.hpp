// The codec of each type that WITS_FIELDS can name.
#pragma once

#include <fmt/format.h>
#include <cstddef>
#include <cstdint>
#include <iterator>
#include <optional>
#include <string_view>
#include <type_traits>
#include <wits/core/id.hpp>
#include <wits/core/name.hpp>
#include <wits/core/time.hpp>
#include <wits/core/vec.hpp>
#include <wits/perception/sighting.hpp>
#include <wits/save/detail/archive.hpp>
#include <wits/save/detail/complete.hpp>
#include <wits/save/moment.hpp>

namespace wits::detail::saving {

// What the library says of its own types, in library_types.hpp.

/// Has `open`, for a type that is not walked by its WITS_FIELDS.
template <class T>
struct Custom {};
template <class T>
inline constexpr Role role_of = Role::plain;
template <class T>
inline constexpr std::string_view moment_field = std::is_base_of_v<Sighting, T> ? "time" : "";
/// A stored enumerator above this is refused.
template <class Enum>
inline constexpr std::optional<Enum> last_of{};
/// Has `check`, which is what after_load would be, for a plain struct.
template <class T>
struct Rules {};
/// Its owner's after_load rebuilds what it does not list.
template <class T>
inline constexpr bool keeps_caches = false;

template <class T>
constexpr Codec make_codec();

template <class T>
inline constexpr Codec codec_of = make_codec<T>();

template <class T>
Field field(T& member, std::string_view name = {}) {
  return {&codec_of<T>, &member, name};
}

/// Of a list's members, the position of the base that is a record of its own. Else past the end.
template <class Owner, class... Member>
constexpr std::size_t position_of_base(Listed<Owner, Member...> /*list*/) {
  using Whole =
      typename ListedBase<Listed<Owner, Member...>, typename LibraryBase<Owner>::Type>::type;
  std::size_t at = 0;
  static_cast<void>(((std::is_same_v<Member, Whole> || (++at, false)) || ...));
  return HasFields<Whole> && !requires { &Custom<Whole>::open; } ? at : sizeof...(Member);
}

template <class T>
void call_after_load(Archive& archive, T& object) {
  if (const Result<> sound = object.after_load(); !sound) archive.fail(sound.error().message);
}

template <class T, class Base = NoBase>
void open_record(Archive& archive, void* at) {
  if constexpr (!keeps_caches<T>) static_assert(check_complete<T, Base>() || sizeof(T) != 0);
  T& object = *static_cast<T*>(at);
  if constexpr (HasFields<T>) {
    using Owner = typename ListOf<T>::Owner;
    object.wits_fields(
        [&]<class... Member>(const void* /*owner*/, std::string_view names, Member&... members) {
          const Field fields[] = {{&codec_of<std::remove_const_t<Member>>,
                                   const_cast<std::remove_const_t<Member>*>(&members)}...};
          constexpr std::size_t base = position_of_base(ListOf<T>{});
          archive.record({.key = &open_record<T, Base>,
                          .fields = fields,
                          .names = names,
                          .moment = moment_field<std::conditional_t<BaseOf<Owner, T>, Owner, T>>,
                          .base = base < sizeof...(Member) ? fields + base : nullptr});
        });
    if constexpr (std::is_same_v<Owner, typename LibraryBase<T>::Type> &&
                  !std::is_same_v<Owner, typename Rebuilder<T>::Type>) {
      if (archive.changes() && archive.ok()) call_after_load<Owner>(archive, object);
    }
  } else {
    archive.record({&open_record<T, Base>});
  }
  if (!archive.changes() || !archive.ok()) return;
  if constexpr (ChecksItself<T>) call_after_load(archive, object);
  if constexpr (requires { Rules<T>::validate(object); }) {
    if (const Result<> sound = Rules<T>::validate(object); !sound)
      archive.fail(sound.error().message);
  }
}

template <class T>
concept Resizable = requires(T& list) {
  list.resize(list.size());
  &list[0];
};
template <class T>
concept FixedList =
    std::is_bounded_array_v<T> || requires(T& list) { list.fill(list[std::tuple_size<T>::value]); };
template <class T>
using ElementOf = std::remove_reference_t<decltype(std::declval<T&>()[0])>;

template <class T>
inline constexpr bool is_optional = false;
template <class T>
inline constexpr bool is_optional<std::optional<T>> = true;

template <class T>
std::size_t room_in([[maybe_unused]] const T& list) {
  if constexpr (!Resizable<T>)
    return std::size(list);
  else if constexpr (requires { list.max_size(); })
    return list.max_size();
  else
    return ~std::size_t{0};
}

template <class T>
void open_list(Archive& archive, void* at) {
  T& list = *static_cast<T*>(at);
  const std::size_t count = archive.count(std::size(list));
  if constexpr (Resizable<T>) {
    if (archive.reads()) list.resize(0);
  }
  for (std::size_t i = 0; i < count && archive.ok(); ++i) {
    if (archive.reads() && i >= room_in(list)) {
      archive.homeless(fmt::format("more than {} elements", room_in(list)));
      archive.skip();
      continue;
    }
    // One at a time, so that memory follows what the file holds and not what it claims.
    if constexpr (Resizable<T>) {
      if (archive.reads()) list.resize(i + 1);
    }
    archive.element(codec_of<ElementOf<T>>, &list[i], i);
  }
}

template <class T>
void open_optional(Archive& archive, void* at) {
  auto& held = *static_cast<std::optional<T>*>(at);
  const bool present = archive.count(held ? 1 : 0) != 0;
  if (archive.reads()) present ? static_cast<void>(held.emplace()) : held.reset();
  if (held) archive.element(codec_of<T>, &*held, 0);
}

template <class T>
void open_text(Archive& archive, void* at) {
  T& held = *static_cast<T*>(at);
  const std::string_view text = archive.text({held.size() != 0 ? &held[0] : "", held.size()});
  if (!archive.reads()) return;
  if (text.size() > room_in(held)) return archive.fail("the text is too long");
  held.resize(text.size());
  if (!text.empty()) text.copy(&held[0], text.size());
}

inline void open_name(Archive& archive, void* at) {
  Name& held = *static_cast<Name*>(at);
  const std::string_view text = archive.text(held.view());
  if (text.size() > Name::capacity) return archive.fail("a name holds at most 31 bytes");
  if (archive.reads()) held = text;
}

template <class Whole>
constexpr Codec whole_codec(Role role = Role::plain) {
  static_assert(sizeof(Whole) <= 8, "wits: a saved number has at most 64 bits");
  // Whether `char` has a sign depends on the processor.
  constexpr bool sign = std::is_signed_v<Whole> && !std::is_same_v<Whole, char>;
  return {.wire = sign ? Wire::integer : Wire::natural,
          .size = sizeof(Whole),
          .most = ~std::uint64_t{0} >> (64 - 8 * sizeof(Whole) + (sign ? 1 : 0)),
          .role = role};
}

template <class T>
constexpr Codec make_codec() {
  if constexpr (requires { &Custom<T>::open; }) {
    return {Wire::record, &Custom<T>::open};
  } else if constexpr (std::is_same_v<T, bool>) {
    return {.wire = Wire::boolean, .size = 1, .most = 1};
  } else if constexpr (std::is_integral_v<T>) {
    return whole_codec<T>();
  } else if constexpr (std::is_enum_v<T>) {
    Codec codec = whole_codec<std::underlying_type_t<T>>(role_of<T>);
    if (last_of<T>) codec.most = static_cast<std::uint64_t>(*last_of<T>);
    return codec;
  } else if constexpr (std::is_same_v<T, Moment>) {
    return whole_codec<Tick>(Role::moment);
  } else if constexpr (std::is_same_v<T, float> || std::is_same_v<T, double>) {
    return {std::is_same_v<T, float> ? Wire::float32 : Wire::float64};
  } else if constexpr (std::is_same_v<T, EntityId>) {
    return {Wire::entity};
  } else if constexpr (std::is_same_v<T, Point>) {
    return {.wire = Wire::vec3, .role = Role::place};
  } else if constexpr (std::is_same_v<T, Vec2> || std::is_same_v<T, Vec3>) {
    return {std::is_same_v<T, Vec2> ? Wire::vec2 : Wire::vec3};
  } else if constexpr (std::is_same_v<T, Name>) {
    return {Wire::text, &open_name};
  } else if constexpr (is_optional<T>) {
    return {Wire::optional, &open_optional<typename T::value_type>,
            &codec_of<typename T::value_type>};
  } else if constexpr (!HasFields<T> && (Resizable<T> || FixedList<T>)) {
    if constexpr (Resizable<T> && std::is_same_v<ElementOf<T>, char> &&
                  requires(T& text) { text.data(); })
      return {Wire::text, &open_text<T>};
    else
      return {Wire::list, &open_list<T>, &codec_of<ElementOf<T>>};
  } else {
    return {.wire = Wire::record, .open = &open_record<T>, .role = role_of<T>};
  }
}

}  // namespace wits::detail::saving
