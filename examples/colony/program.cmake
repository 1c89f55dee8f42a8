wits_case(bad_flag --villagers 0 EXIT 2 MATCH "--villagers")
wits_case(bad_file --creatures ${CMAKE_CURRENT_LIST_FILE} EXIT 2 MATCH "program.cmake:1")
wits_case(crowded --villagers 200 --ticks 50 --watch --json
  MATCH "villagers.:200,.*double_booked.:0,.*take an axe.:[1-9].*findings.:0")
wits_command(a_day bash ${CMAKE_CURRENT_LIST_DIR}/check $<TARGET_FILE:${program}>)

# The TOML parser is slow to optimise and runs only once, so it is compiled apart, and plainly.
wits_needs(toml)
set_property(SOURCE "${path}/creatures.cpp" PROPERTY COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
