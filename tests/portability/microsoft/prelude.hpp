// Read before each file of the Microsoft target. MinGW's headers need __GNUC__ and clang-cl has
// none, so they are all read before it goes.
#pragma once
#pragma clang system_header

#ifdef _WIN32
#include <_mingw.h>
#undef __MINGW_IMPORT
#define __MINGW_IMPORT extern  // NOLINT(bugprone-reserved-identifier)
// Locales and exceptions are in the compiled part of the standard library.
#define FMT_THROW(error) std::abort()
#define FMT_STATIC_THOUSANDS_SEPARATOR ','

#include <bits/stdc++.h>
#include <fmt/format.h>
#undef __GNUC__
#endif
