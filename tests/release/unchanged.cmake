# Fails if a file that `checksums` lists has changed. The list is in the format of sha256sum.
file(STRINGS "${CMAKE_CURRENT_LIST_DIR}/checksums" lines)
if(NOT lines)
  message(FATAL_ERROR "The list of checksums is empty.")
endif()
foreach(line IN LISTS lines)
  string(REGEX MATCH "^([0-9a-f]+)  (.+)$" line "${line}")
  file(SHA256 "${CMAKE_CURRENT_LIST_DIR}/${CMAKE_MATCH_2}" found)
  if(NOT found STREQUAL CMAKE_MATCH_1)
    message(SEND_ERROR "${CMAKE_MATCH_2} stands for what players and games already have. "
      "Restore it, and change the library to suit it.")
  endif()
endforeach()
