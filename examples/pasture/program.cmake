wits_needs(support_jobs)
wits_case(all_actions --ticks 300 --json
  MATCH "FleePredator.*FlockWithFriends.*GotoFood.*WanderSimple")
wits_case(all_awake --sheep 2000 --wolves 0 --ticks 5 --all-awake --json MATCH "thinks.:10000,")
wits_case(frames --fps 144 --ticks 50 MATCH "It took 720 frames")
wits_case(bad_flag --sheep -1 EXIT 2 MATCH "--sheep")
wits_case(missing_map --map nowhere.map EXIT 2 MATCH "nowhere.map")
wits_command(files bash ${CMAKE_CURRENT_LIST_DIR}/check $<TARGET_FILE:${program}>)

# The TOML parser is slow to optimise and runs only at a load, so it is compiled apart, and plainly.
wits_needs(toml)
set_property(SOURCE "${path}/from_file.cpp" PROPERTY COMPILE_OPTIONS $<IF:$<BOOL:${MSVC}>,/Od,-O0>)
wits_command(creatures bash ${PROJECT_SOURCE_DIR}/examples/creatures/check $<TARGET_FILE:${program}>)
