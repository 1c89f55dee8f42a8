// What a save calls a type. A composite's name holds its steps', and those may have been renamed.
#pragma once

#include <cstddef>
#include <string_view>
#include <wits/core/name.hpp>

namespace wits::detail {

template <class T>
concept HasStableName = requires { std::string_view(T::stable_name); };

/// Calls `visit(spelling, stable_name)` for each type that has one, among a template's arguments
/// and theirs.
template <class T>
struct RenamedParts {
  static constexpr void for_each(auto& /*visit*/) {}
};
template <class... Argument>
struct RenamedAmong {
  static constexpr void for_each([[maybe_unused]] auto& visit) { (one<Argument>(visit), ...); }

  template <class T>
  static constexpr void one(auto& visit) {
    if constexpr (HasStableName<T>)
      visit(std::string_view(common_name_of<T>.text, common_name_of<T>.size), name_of<T>);
    else
      RenamedParts<T>::for_each(visit);
  }
};
template <template <class...> class Template, class... Argument>
struct RenamedParts<Template<Argument...>> : RenamedAmong<Argument...> {};
template <template <class, auto, auto...> class Template, class T, auto Value, auto... More>
struct RenamedParts<Template<T, Value, More...>> : RenamedAmong<T> {};
template <template <auto, class, class...> class Template, auto Value, class T, class... More>
struct RenamedParts<Template<Value, T, More...>> : RenamedAmong<T, More...> {};

template <class T>
constexpr bool has_renamed_parts() {
  bool any = false;
  auto note = [&](std::string_view /*spelling*/, std::string_view /*stable*/) { any = true; };
  if constexpr (!HasStableName<T>) RenamedParts<T>::for_each(note);
  return any;
}

/// Gives `put` a name piece by piece, with each of T's renamed parts under its stable name.
template <class T>
constexpr void with_stable_parts(std::string_view name, auto&& put) {
  for (char last = ' '; !name.empty();) {
    std::string_view piece = name.substr(0, 1);
    std::size_t size = 1;
    auto replace = [&](std::string_view spelling, std::string_view stable) {
      if ((last != '<' && last != ',') || !name.starts_with(spelling)) return;
      if (name.find_first_of(",>", spelling.size()) != spelling.size()) return;
      piece = stable;
      size = spelling.size();
    };
    RenamedParts<T>::for_each(replace);
    put(piece);
    last = name[size - 1];
    name.remove_prefix(size);
  }
}

template <class T>
constexpr std::size_t respelt_size() {
  std::size_t size = 0;
  with_stable_parts<T>(name_of<T>, [&](std::string_view piece) { size += piece.size(); });
  return size;
}

template <class T>
struct Respelt {
  char text[respelt_size<T>()] = {};

  constexpr Respelt() {
    char* next = text;
    with_stable_parts<T>(name_of<T>, [&](std::string_view piece) {
      for (const char letter : piece) *next++ = letter;
    });
  }
};
template <class T>
inline constexpr Respelt<T> respelt{};

template <class T>
constexpr std::string_view find_saved_name() {
  if constexpr (has_renamed_parts<T>())
    return {respelt<T>.text, sizeof respelt<T>.text};
  else
    return name_of<T>;
}
template <class T>
inline constexpr std::string_view saved_name = find_saved_name<T>();

}  // namespace wits::detail
