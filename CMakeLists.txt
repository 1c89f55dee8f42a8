cmake_minimum_required(VERSION 3.21...3.31)
project(wits VERSION 1.1.0 DESCRIPTION "Minds for game creatures and squads" LANGUAGES CXX)

option(WITS_INSTALL "Add the rules that install wits" ${PROJECT_IS_TOP_LEVEL})
option(WITS_DEVELOP "Add the tests, examples and benchmarks" ${PROJECT_IS_TOP_LEVEL})

add_library(wits INTERFACE)
add_library(wits::wits ALIAS wits)
target_compile_features(wits INTERFACE cxx_std_20)
target_include_directories(wits INTERFACE "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>")

include(.cmake/wits-opt-in.cmake)

if(WITS_INSTALL)
  include(.cmake/install.cmake)
endif()
if(WITS_DEVELOP)
  include(.cmake/programs.cmake)
endif()
