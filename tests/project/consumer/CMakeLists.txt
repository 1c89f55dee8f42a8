# A user's project, for the packaging tests.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

if(WITS_FOLDER)
  add_subdirectory("${WITS_FOLDER}" wits)
elseif(WITS_URL)
  include(FetchContent)
  FetchContent_Declare(wits GIT_REPOSITORY "${WITS_URL}" GIT_TAG main)
  FetchContent_MakeAvailable(wits)
elseif(WITH_OPT_IN)
  find_package(wits 1.1 REQUIRED COMPONENTS deterministic detour fmt imgui toml)
else()
  find_package(wits 1.0 REQUIRED)  # As a project written for 1.0 asks.
endif()

if(wits_SOURCE_DIR)
  get_property(targets DIRECTORY "${wits_SOURCE_DIR}" PROPERTY BUILDSYSTEM_TARGETS)
  if(NOT targets STREQUAL "wits")
    message(FATAL_ERROR "wits brought other targets with it: ${targets}")
  endif()
endif()

add_executable(minimal minimal.cpp)
target_link_libraries(minimal PRIVATE wits::wits)

if(WITH_OPT_IN)
  add_executable(opt_in opt_in.cpp)
  target_link_libraries(opt_in PRIVATE wits::deterministic wits::detour wits::fmt wits::imgui
    wits::toml)
  set(CMAKE_CXX_FLAGS -ffast-math)
endif()
