wits_needs(cli11 fmt json)
target_include_directories(${program} PUBLIC "${PROJECT_SOURCE_DIR}/examples")
if(NOT MSVC)
  # These two run once, and optimising them would be most of an example's first build.
  set_source_files_properties("${path}/flags.cpp" "${path}/summary.cpp" PROPERTIES COMPILE_OPTIONS -O0)
endif()
