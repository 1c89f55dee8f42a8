# Checks of the project as a whole. Those that only compile fail the build rather than a case.
wits_needs(fmt toml imgui recast tbb glm box2d)
get_property(missing TARGET ${program} PROPERTY wits_missing)
set(generated "${PROJECT_BINARY_DIR}/project")

wits_command(layering bash "${path}/layering" "${PROJECT_SOURCE_DIR}/include/wits")
wits_command(engine_macros bash "${path}/engine-macros" "${CMAKE_CXX_COMPILER}")
if(CMAKE_HOST_SYSTEM_NAME STREQUAL "Linux")  # It needs util-linux for a terminal.
  wits_command(missing_packages bash "${path}/missing-packages")
endif()
foreach(way subdirectory copy install archive fetch)
  wits_command(${way} bash "${path}/package" ${way} "${CMAKE_CXX_COMPILER}")
endforeach()
if(missing)
  return()
endif()

function(add_part name)
  target_link_libraries(${name} PRIVATE wits_settings wits::toml wits::detour wits::imgui)
  target_compile_options(${name} PRIVATE -O0)
  add_dependencies(${program} ${name})
endfunction()

# Each header alone, without exceptions or RTTI. The outside headers that nearly all of a group reach
# are precompiled, which halves the time; a missing include of one of ours still shows.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/include"
  "${PROJECT_SOURCE_DIR}/include/*.hpp")
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT "${generated}/alone/${header}.cpp" CONTENT "#include <${header}>\n")
  if(header MATCHES "^wits/(save|debug|data|learn)/")
    list(APPEND opt_in "${generated}/alone/${header}.cpp")
  else()
    list(APPEND core "${generated}/alone/${header}.cpp")
  endif()
  string(APPEND every_header "#include <${header}>\n")
endforeach()
foreach(group core opt_in)
  add_library(${group}_alone OBJECT ${${group}})
  add_part(${group}_alone)
  target_compile_options(${group}_alone PRIVATE -fno-exceptions -fno-rtti)
  target_precompile_headers(${group}_alone PRIVATE <memory_resource> <optional> <span> <string>)
endforeach()
target_precompile_headers(opt_in_alone PRIVATE <algorithm> <fmt/format.h> <vector>)

# All of them in two files of one program, which a definition that is not inline fails to link.
# The first has Xlib's macro, and uses both meanings of the word.
file(CONFIGURE OUTPUT "${generated}/every_header.cpp" CONTENT "#define Status int\n${every_header}
static_assert(std::is_same_v<Status, int> && std::is_enum_v<wits::Status>);\n")
file(CONFIGURE OUTPUT "${generated}/every_header_twice.cpp"
  CONTENT "${every_header}${every_header}int main() {}\n")
add_executable(headers_together "${generated}/every_header.cpp" "${generated}/every_header_twice.cpp")
add_part(headers_together)

# The names that have been added since 1.0 stay out of its headers.
add_library(own_names OBJECT "${path}/own_names/game.cpp")
target_include_directories(own_names PRIVATE "${PROJECT_SOURCE_DIR}/tests")
add_part(own_names)

# A species and a world that are each compiled in a file of their own.
add_executable(species_apart "${path}/apart/game.cpp" "${path}/apart/rabbit.cpp"
  "${path}/apart/field.cpp")
target_include_directories(species_apart PRIVATE "${PROJECT_SOURCE_DIR}/tests")
add_part(species_apart)
wits_command(species_apart species_apart)

# A game that has toml++ with exceptions, beside ours without. The linker keeps the first of two
# inline functions with one name, so both orders are tried.
foreach(part game creatures)
  add_library(own_toml_${part} OBJECT "${path}/own_toml/${part}.cpp")
  add_part(own_toml_${part})
endforeach()
foreach(order "game;creatures" "creatures;game")
  list(GET order 0 first)
  list(TRANSFORM order REPLACE ".+" "$<TARGET_OBJECTS:own_toml_\\0>")
  add_executable(own_toml_${first}_first ${order})
  add_part(own_toml_${first}_first)
  wits_command(own_toml_${first}_first own_toml_${first}_first)
endforeach()

# The C++ blocks of each page, as one file a page.
file(GLOB pages CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/README.md" "${PROJECT_SOURCE_DIR}/docs/*.md")
foreach(page IN LISTS pages)
  get_filename_component(name "${page}" NAME)
  add_custom_command(OUTPUT "${generated}/${name}.cpp" DEPENDS "${page}" "${path}/snippets"
    COMMAND bash "${path}/snippets" "${page}" "${generated}/${name}.cpp" VERBATIM)
  list(APPEND snippets "${generated}/${name}.cpp")
endforeach()
add_library(docs_snippets OBJECT ${snippets})
add_part(docs_snippets)
target_link_libraries(docs_snippets PRIVATE box2d::box2d glm::glm TBB::tbb)
target_compile_options(docs_snippets PRIVATE -Wno-unused -Wno-unused-parameter)
wits_command(quoted_files bash "${path}/quoted-files" "${PROJECT_SOURCE_DIR}" ${pages})
