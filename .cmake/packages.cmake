# The packages that tests, examples and benchmarks may ask for, and how each is got: an installed
# copy, else the system's package manager, else conda-forge, else a pinned download.
include(FetchContent)

option(WITS_GET_PACKAGES "Install or download the packages that are missing" OFF)

# FIND: find_package's arguments. TARGETS: what a program links. SYSTEM: the names for apt, dnf,
# pacman and brew. CONDA: a header-only package on conda-forge, for a machine with micromamba.
# FETCH: a GitHub repository and tag. OFF: options to turn off in a download.
function(wits_package name)
  set_property(GLOBAL PROPERTY wits_package_${name} "${ARGN}")
endfunction()

wits_package(benchmark FIND benchmark TARGETS benchmark::benchmark
  SYSTEM libbenchmark-dev google-benchmark-devel benchmark google-benchmark
  FETCH google/benchmark v1.8.3 OFF BENCHMARK_ENABLE_TESTING BENCHMARK_ENABLE_WERROR)
wits_package(boost_graph FIND boost_graph TARGETS Boost::graph
  SYSTEM libboost-graph-dev boost-devel boost boost
  FETCH boostorg/boost boost-1.84.0)
wits_package(box2d FIND box2d 2.4 TARGETS box2d::box2d
  SYSTEM libbox2d-dev Box2D-devel - -
  FETCH erincatto/box2d v2.4.1 OFF BOX2D_BUILD_TESTBED BOX2D_BUILD_UNIT_TESTS)
wits_package(cli11 FIND CLI11 TARGETS CLI11::CLI11
  SYSTEM libcli11-dev cli11-devel cli11 cli11
  FETCH CLIUtils/CLI11 v2.4.2)
wits_package(doctest FIND doctest TARGETS doctest::doctest
  SYSTEM doctest-dev doctest-devel doctest doctest
  FETCH doctest/doctest v2.4.12)
wits_package(entt FIND EnTT TARGETS EnTT::EnTT
  CONDA entt=3.16.0
  FETCH skypjack/entt v3.16.0)
wits_package(fmt FIND fmt 9 TARGETS fmt::fmt
  SYSTEM libfmt-dev fmt-devel fmt fmt
  FETCH fmtlib/fmt 11.2.0)
wits_package(glm FIND glm TARGETS glm::glm
  SYSTEM libglm-dev glm-devel glm glm
  FETCH g-truc/glm 1.0.1 OFF GLM_BUILD_LIBRARY)
wits_package(json FIND nlohmann_json TARGETS nlohmann_json::nlohmann_json
  SYSTEM nlohmann-json3-dev json-devel nlohmann-json nlohmann-json
  FETCH nlohmann/json v3.11.3)
wits_package(nanoflann FIND nanoflann TARGETS nanoflann::nanoflann
  SYSTEM libnanoflann-dev - - -
  FETCH jlblancoc/nanoflann v1.4.3 OFF NANOFLANN_BUILD_EXAMPLES NANOFLANN_BUILD_TESTS)
wits_package(recast
  TARGETS RecastNavigation::Recast RecastNavigation::DetourCrowd RecastNavigation::Detour
  SYSTEM librecast-dev recastnavigation-devel - -
  FETCH recastnavigation/recastnavigation v1.6.0
  OFF RECASTNAVIGATION_DEMO RECASTNAVIGATION_EXAMPLES RECASTNAVIGATION_TESTS)
wits_package(tbb FIND TBB 2021 TARGETS TBB::tbb
  SYSTEM libtbb-dev tbb-devel onetbb tbb
  FETCH uxlfoundation/oneTBB v2022.1.0 OFF TBB_TEST TBB_STRICT)
wits_package(toml FIND tomlplusplus TARGETS tomlplusplus::tomlplusplus
  SYSTEM libtomlplusplus-dev tomlplusplus-devel tomlplusplus tomlplusplus
  FETCH marzer/tomlplusplus v3.4.0)

macro(wits_find_package)
  if(name STREQUAL "recast")
    wits_find_recast()
  else()
    find_package(${package_FIND} CONFIG QUIET)
  endif()
endmacro()

macro(wits_conda_package)
  find_program(WITS_MICROMAMBA micromamba)
  set(prefix "${PROJECT_BINARY_DIR}/conda/${name}")
  if(WITS_MICROMAMBA)
    message(NOTICE "wits: ${name} is missing; getting ${package_CONDA} from conda-forge")
    file(REMOVE_RECURSE "${prefix}")
    execute_process(COMMAND "${WITS_MICROMAMBA}" create -q -y -p "${prefix}" --no-deps
      --override-channels -c conda-forge ${package_CONDA} OUTPUT_QUIET)
    find_package(${package_FIND} CONFIG QUIET PATHS "${prefix}")
  endif()
endmacro()

macro(wits_fetch_package)
  list(GET package_FETCH 0 repository)
  list(GET package_FETCH 1 tag)
  if(NOT WITS_FETCHED_${name})
    message(NOTICE "wits: ${name} is not installed; downloading ${repository} ${tag}")
  endif()
  foreach(option IN LISTS package_OFF)
    set(${option} OFF CACHE BOOL "")
  endforeach()
  set(BOOST_INCLUDE_LIBRARIES graph)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  # SOURCE_SUBDIR stops FetchContent from adding the package, whose install rules would join ours.
  FetchContent_Declare(${name} GIT_REPOSITORY https://github.com/${repository}.git
    GIT_TAG ${tag} GIT_SHALLOW ON UPDATE_DISCONNECTED ON SOURCE_SUBDIR none)
  FetchContent_MakeAvailable(${name})
  set(WITS_FETCHED_${name} ON CACHE INTERNAL "")
  if(CMAKE_VERSION VERSION_GREATER_EQUAL 3.25)
    set(system SYSTEM)
  endif()
  add_subdirectory("${${name}_SOURCE_DIR}" "${${name}_BINARY_DIR}" EXCLUDE_FROM_ALL ${system})
  if(TARGET box2d AND NOT TARGET box2d::box2d)
    add_library(box2d::box2d ALIAS box2d)
  endif()
endmacro()

# Sets `targets` to what a user of the package links, or to nothing if it is missing.
function(wits_get_package name targets)
  get_property(recipe GLOBAL PROPERTY wits_package_${name})
  if(NOT recipe)
    message(FATAL_ERROR "No package is called '${name}': see ${CMAKE_CURRENT_FUNCTION_LIST_FILE}")
  endif()
  cmake_parse_arguments(package "" "" "FIND;TARGETS;SYSTEM;CONDA;FETCH;OFF" ${recipe})
  list(GET package_TARGETS 0 target)

  if(NOT TARGET ${target})
    wits_find_package()
  endif()
  if(NOT TARGET ${target} AND WITS_GET_PACKAGES AND UNIX AND package_SYSTEM AND NOT WITS_FETCHED_${name})
    execute_process(COMMAND bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install-package"
      ${package_SYSTEM})
    wits_find_package()
  endif()
  if(NOT TARGET ${target} AND WITS_GET_PACKAGES AND package_CONDA AND NOT WITS_FETCHED_${name})
    wits_conda_package()
  endif()
  if(NOT TARGET ${target} AND WITS_GET_PACKAGES)
    wits_fetch_package()
  endif()

  if(TARGET ${target})
    set(${targets} ${package_TARGETS} PARENT_SCOPE)
  else()
    set(${targets} "" PARENT_SCOPE)
  endif()
endfunction()
