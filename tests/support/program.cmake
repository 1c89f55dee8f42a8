wits_needs(doctest fmt)
target_include_directories(${program} PUBLIC "${PROJECT_SOURCE_DIR}/tests")
# The second makes each CHECK one call rather than a try block, which compiles much faster.
target_compile_definitions(${program} PUBLIC WITS_CUSTOM_ASSERT DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang" AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 22)
  target_compile_options(${program} PUBLIC -Wno-c2y-extensions) # doctest uses __COUNTER__.
endif()
if(NOT MSVC)
  target_compile_options(${program} PRIVATE -O0)
endif()
