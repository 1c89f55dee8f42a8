# The soak has a main of its own, where other test folders have doctest's.
set(program soak)
add_executable(soak "${path}/main.cpp")
target_include_directories(soak PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(soak PRIVATE wits_settings)
wits_needs(fmt)

wits_case(short --no-maps --seed 14 --scenes 18 MATCH "^0 findings in 0 of 18 scenes")
wits_case(planted --no-maps --action GoTo --scenes 1 --glue EXIT 1
          MATCH "seed 7, tick [0-9]+, (standstill|failure_loop|dropped_order)")
wits_case(bad_flag --scenes many EXIT 2 MATCH "--scenes")
