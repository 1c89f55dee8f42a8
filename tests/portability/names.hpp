// Types that compilers spell differently, and the one name that each must get.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>
#include <wits/core/name.hpp>

namespace names {
namespace {

using wits::name_of;

template <class...>
struct Of {};
template <auto...>
struct Is {};
template <class, std::size_t>
struct Several {};
template <std::uint8_t>
struct Byte {};
template <class = int, class = float>
struct Defaults {};
template <class T>
struct Outer {
  struct Inner {};
  template <class>
  struct Nested {};
};
template <std::size_t Size>
struct Text {
  char letters[Size] = {};
  constexpr Text(const char (&text)[Size]) {
    for (std::size_t i = 0; i < Size; ++i) letters[i] = text[i];
  }
};
template <Text>
struct Called {};
struct Sheep {};
enum class Mood : std::uint8_t { cross };
template <Mood>
struct Feeling {};

static_assert(name_of<Sheep> == "Sheep");
static_assert(name_of<Mood> == "Mood");
static_assert(name_of<Of<std::int64_t, std::uint64_t, long, long long>> ==
              "Of<long,long,long,long>");
static_assert(name_of<Of<std::int32_t, std::uint32_t, std::int16_t, std::uint16_t>> ==
              "Of<int,int,short,short>");
static_assert(name_of<Of<std::int8_t, std::uint8_t, bool, long double>> ==
              "Of<char,char,bool,double>");
static_assert(name_of<Of<const char*, Sheep* const, int&, const Sheep, int[3]>> ==
              "Of<char*,Sheep*,int&,Sheep,int[3]>");
static_assert(name_of<Of<void(int, Sheep), int (*)(Sheep)>> == "Of<void(int,Sheep),int(*)(Sheep)>");
static_assert(name_of<Several<std::uint64_t, 3>> == "Several<long,3>");
static_assert(name_of<Is<5U, std::int64_t{-5}, std::int16_t{3}, true>> == "Is<5,-5,3,true>");
static_assert(name_of<Is<'a', ' ', '\n', '\'', '>', '\0'>> == "Is<97,32,10,39,62,0>");
static_assert(name_of<Of<Byte<7>, Byte<65>, Byte<255>>> == "Of<Byte<7>,Byte<65>,Byte<255>>");
static_assert(name_of<Of<Feeling<Mood::cross>, Feeling<Mood{5}>>> ==
              "Of<Feeling<cross>,Feeling<5>>");
static_assert(name_of<Of<Defaults<>, Defaults<bool, float>, Defaults<int, int>>> ==
              "Of<Defaults<>,Defaults<bool>,Defaults<int,int>>");
static_assert(name_of<Of<std::string, std::vector<Sheep>>> ==
              "Of<basic_string<char>,vector<Sheep>>");
static_assert(name_of<Of<std::array<float, 3>, std::optional<std::int64_t>>> ==
              "Of<array<float,3>,optional<long>>");
static_assert(name_of<Outer<std::int64_t>::Inner> == "Outer<long>Inner");
static_assert(name_of<Outer<Sheep>::Nested<int>> == "Outer<Sheep>Nested<int>");
static_assert(name_of<Called<"a b, c">> == "Called<Text<7>{\"a b, c\"}>");

[[maybe_unused]] inline void with_local_types(int /*first*/, Of<int> /*second*/) {
  struct Local {};
  static_assert(name_of<Local> == "Local");
  static_assert(name_of<Of<Local>> == "Of<Local>");
}

}  // namespace
}  // namespace names
