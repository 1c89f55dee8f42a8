// Lets each species be compiled in a file of its own.
#pragma once

#include <wits/agent/detail/species_code.hpp>

/// Put this after a species in its header, outside any namespace. Files that run the species then
/// leave its think, and its actions' hooks, to the one that has WITS_DEFINE_SPECIES.
#define WITS_DECLARE_SPECIES(...) extern template struct wits::detail::SpeciesCode<__VA_ARGS__>

/// Put this in one source file, outside any namespace.
#define WITS_DEFINE_SPECIES(...) template struct wits::detail::SpeciesCode<__VA_ARGS__>
