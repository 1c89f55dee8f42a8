wits_needs(entt)
wits_case(beats_a_charge --red charge --watch --json MATCH "winner.:.blue.*Attack.*findings.:0")
wits_case(bad_flag --red dance EXIT 2 MATCH "--red")
wits_case(bad_save --load ${CMAKE_CURRENT_LIST_FILE} EXIT 2 MATCH "not a wits save")
wits_case(wrong_brain --brain ${CMAKE_CURRENT_LIST_DIR}/../pack/evolved.brain EXIT 2
  MATCH "the network's topics")
wits_command(a_fight bash ${CMAKE_CURRENT_LIST_DIR}/check $<TARGET_FILE:${program}>)
wits_case(evolved --brain ${CMAKE_CURRENT_LIST_DIR}/evolved.brain --ticks 150 --json
  MATCH "hits.:[1-9].*Flank")
