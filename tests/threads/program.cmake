wits_needs(threads tbb)
# An installed oneTBB hides its locks from ThreadSanitizer, which would then fault its templates.
# Unless they are inlined, its uses of std::atomic link to the sanitized copies of other files.
if(NOT MSVC)
  set_source_files_properties("${CMAKE_CURRENT_LIST_DIR}/tbb_ranges.cpp" PROPERTIES
    COMPILE_OPTIONS "-fno-sanitize=thread;-O1" SKIP_PRECOMPILE_HEADERS ON)
endif()
