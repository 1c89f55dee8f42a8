wits_optimise() # Only an optimised build chooses its scan at run time.
if(NOT MSVC AND CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|AMD64")
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/avx2_scan.cpp" PROPERTIES
    COMPILE_OPTIONS -mavx2 SKIP_PRECOMPILE_HEADERS ON)
  target_compile_definitions(${program} PRIVATE WITS_TEST_AVX2)
endif()
