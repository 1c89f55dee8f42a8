# The packages that tests, examples and benchmarks may ask for, and how each is got: an installed
# copy, else the system's package manager, else conda-forge, else a pinned download.
include(FetchContent)

option(WITS_GET_PACKAGES "Install or download the packages that are missing" OFF)

# FIND: find_package's arguments. TARGETS: what a program links. SYSTEM: the names for apt, dnf,
# pacman and brew. CONDA: a header-only package on conda-forge, for a machine with micromamba.
# FETCH and SHA256: a source archive and its hash. OFF: options to turn off in a download.
function(wits_package name)
  set_property(GLOBAL PROPERTY wits_package_${name} "${ARGN}")
endfunction()

wits_package(benchmark FIND benchmark TARGETS benchmark::benchmark
  SYSTEM libbenchmark-dev google-benchmark-devel benchmark google-benchmark
  FETCH https://github.com/google/benchmark/archive/refs/tags/v1.8.3.tar.gz
  SHA256 6bc180a57d23d4d9515519f92b0c83d61b05b5bab188961f36ac7b06b0d9e9ce
  OFF BENCHMARK_ENABLE_TESTING BENCHMARK_ENABLE_WERROR)
wits_package(boost_graph FIND boost_graph TARGETS Boost::graph
  SYSTEM libboost-graph-dev boost-devel boost boost
  FETCH https://github.com/boostorg/boost/releases/download/boost-1.84.0/boost-1.84.0.tar.xz
  SHA256 2e64e5d79a738d0fa6fb546c6e5c2bd28f88d268a2a080546f74e5ff98f29d0e)
wits_package(box2d FIND box2d 2.4 TARGETS box2d::box2d
  SYSTEM libbox2d-dev Box2D-devel - -
  FETCH https://github.com/erincatto/box2d/archive/refs/tags/v2.4.1.tar.gz
  SHA256 d6b4650ff897ee1ead27cf77a5933ea197cbeef6705638dd181adc2e816b23c2
  OFF BOX2D_BUILD_TESTBED BOX2D_BUILD_UNIT_TESTS)
wits_package(cli11 FIND CLI11 TARGETS CLI11::CLI11
  SYSTEM libcli11-dev cli11-devel cli11 cli11
  FETCH https://github.com/CLIUtils/CLI11/archive/refs/tags/v2.4.2.tar.gz
  SHA256 f2d893a65c3b1324c50d4e682c0cdc021dd0477ae2c048544f39eed6654b699a)
wits_package(doctest FIND doctest TARGETS doctest::doctest
  SYSTEM doctest-dev doctest-devel doctest doctest
  FETCH https://github.com/doctest/doctest/archive/refs/tags/v2.4.12.tar.gz
  SHA256 73381c7aa4dee704bd935609668cf41880ea7f19fa0504a200e13b74999c2d70)
wits_package(entt FIND EnTT TARGETS EnTT::EnTT
  CONDA entt=3.16.0
  FETCH https://github.com/skypjack/entt/archive/refs/tags/v3.16.0.tar.gz
  SHA256 7d7b4037b737992342049ffab14f22fa10243e01664f8c3a0657aa247ac52f71)
wits_package(fmt FIND fmt 9 TARGETS fmt::fmt
  SYSTEM libfmt-dev fmt-devel fmt fmt
  FETCH https://github.com/fmtlib/fmt/archive/refs/tags/11.2.0.tar.gz
  SHA256 bc23066d87ab3168f27cef3e97d545fa63314f5c79df5ea444d41d56f962c6af)
wits_package(glm FIND glm TARGETS glm::glm
  SYSTEM libglm-dev glm-devel glm glm
  FETCH https://github.com/g-truc/glm/archive/refs/tags/1.0.1.tar.gz
  SHA256 9f3174561fd26904b23f0db5e560971cbf9b3cbda0b280f04d5c379d03bf234c
  OFF GLM_BUILD_LIBRARY)
wits_package(imgui TARGETS imgui::imgui
  SYSTEM libimgui-dev - - -)
wits_package(json FIND nlohmann_json TARGETS nlohmann_json::nlohmann_json
  SYSTEM nlohmann-json3-dev json-devel nlohmann-json nlohmann-json
  FETCH https://github.com/nlohmann/json/archive/refs/tags/v3.11.3.tar.gz
  SHA256 0d8ef5af7f9794e3263480193c491549b2ba6cc74bb018906202ada498a79406)
wits_package(nanoflann FIND nanoflann TARGETS nanoflann::nanoflann
  SYSTEM libnanoflann-dev - - -
  FETCH https://github.com/jlblancoc/nanoflann/archive/refs/tags/v1.4.3.tar.gz
  SHA256 cbcecf22bec528a8673a113ee9b0e134f91f1f96be57e913fa1f74e98e4449fa
  OFF NANOFLANN_BUILD_EXAMPLES NANOFLANN_BUILD_TESTS)
wits_package(opengl TARGETS OpenGL::GL
  SYSTEM libgl-dev mesa-libGL-devel libglvnd -)
wits_package(recast
  TARGETS RecastNavigation::Recast RecastNavigation::DetourCrowd RecastNavigation::Detour
  SYSTEM librecast-dev recastnavigation-devel - -
  FETCH https://github.com/recastnavigation/recastnavigation/archive/refs/tags/v1.6.0.tar.gz
  SHA256 d48ca0121962fa0639502c0f56c4e3ae72f98e55d88727225444f500775c0074
  OFF RECASTNAVIGATION_DEMO RECASTNAVIGATION_EXAMPLES RECASTNAVIGATION_TESTS)
wits_package(sdl2 FIND SDL2 TARGETS SDL2::SDL2
  SYSTEM libsdl2-dev SDL2-devel sdl2-compat sdl2)
wits_package(tbb FIND TBB 2021 TARGETS TBB::tbb
  SYSTEM libtbb-dev tbb-devel onetbb tbb
  FETCH https://github.com/oneapi-src/oneTBB/archive/refs/tags/v2022.1.0.tar.gz
  SHA256 ed067603ece0dc832d2881ba5c516625ac2522c665d95f767ef6304e34f961b5
  OFF TBB_TEST TBB_STRICT)
wits_package(toml FIND tomlplusplus TARGETS tomlplusplus::tomlplusplus
  SYSTEM libtomlplusplus-dev tomlplusplus-devel tomlplusplus tomlplusplus
  FETCH https://github.com/marzer/tomlplusplus/archive/refs/tags/v3.4.0.tar.gz
  SHA256 8517f65938a4faae9ccf8ebb36631a38c1cadfb5efa85d9a72e15b9e97d25155)

macro(wits_find_package)
  if(name STREQUAL "recast")
    wits_find_recast()
  elseif(name STREQUAL "imgui")
    wits_find_imgui()
  elseif(name STREQUAL "opengl")
    find_package(OpenGL QUIET)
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
  if(NOT WITS_FETCHED_${name})
    message(NOTICE "wits: ${name} is not installed; downloading ${package_FETCH}")
  endif()
  foreach(option IN LISTS package_OFF)
    set(${option} OFF CACHE BOOL "")
  endforeach()
  set(BOOST_INCLUDE_LIBRARIES graph)
  set(CMAKE_POLICY_VERSION_MINIMUM 3.5)
  # SOURCE_SUBDIR stops FetchContent from adding the package, whose install rules would join ours.
  FetchContent_Declare(${name} URL ${package_FETCH} URL_HASH SHA256=${package_SHA256}
    SOURCE_SUBDIR none)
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
  cmake_parse_arguments(package "" "" "FIND;TARGETS;SYSTEM;CONDA;FETCH;SHA256;OFF" ${recipe})
  list(GET package_TARGETS 0 target)

  if(NOT TARGET ${target})
    wits_find_package()
  endif()
  if(NOT TARGET ${target} AND WITS_GET_PACKAGES AND UNIX AND package_SYSTEM AND NOT WITS_FETCHED_${name})
    execute_process(COMMAND bash "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/install-package"
      ${package_SYSTEM} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE)
    set(ENV{WITS_SUDO} "${answer}")
    wits_find_package()
  endif()
  if(NOT TARGET ${target} AND WITS_GET_PACKAGES AND package_CONDA AND NOT WITS_FETCHED_${name})
    wits_conda_package()
  endif()
  if(NOT TARGET ${target} AND WITS_GET_PACKAGES AND package_FETCH)
    wits_fetch_package()
  endif()

  if(TARGET ${target})
    set(${targets} ${package_TARGETS} PARENT_SCOPE)
  else()
    set(${targets} "" PARENT_SCOPE)
  endif()
endfunction()
