wits_needs(support_jobs)
wits_case(all_actions --ticks 300 --json
  MATCH "FleePredator.*FlockWithFriends.*GotoFood.*WanderSimple")
wits_case(bad_flag --sheep -1 EXIT 2 MATCH "--sheep")
wits_case(missing_map --map nowhere.map EXIT 2 MATCH "nowhere.map")
wits_command(files bash ${CMAKE_CURRENT_LIST_DIR}/check $<TARGET_FILE:${program}>)
