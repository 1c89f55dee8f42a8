# What find_package(wits) reads. The components are the opt-in targets.
include("${CMAKE_CURRENT_LIST_DIR}/wits-targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/wits-opt-in.cmake")

foreach(wits_component IN LISTS wits_FIND_COMPONENTS)
  if(wits_FIND_REQUIRED_${wits_component} AND NOT wits_${wits_component}_FOUND)
    set(wits_FOUND FALSE)
    set(wits_NOT_FOUND_MESSAGE "wits::${wits_component} is not available. The components are \
deterministic, fmt (needs fmt 9 or later), toml (needs fmt and toml++), detour (needs Detour) and \
imgui (needs fmt and Dear ImGui).")
  endif()
endforeach()
