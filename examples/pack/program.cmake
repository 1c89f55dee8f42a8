wits_case(hunts --ticks 400 --json MATCH "catches.:[1-9].*encircle.*search.*strike")
wits_case(bad_flag --ticks soon EXIT 2 MATCH "--ticks")
wits_case(bad_brain --brain ${CMAKE_CURRENT_LIST_FILE} EXIT 2 MATCH "not a wits save")
wits_case(evolved --brain ${CMAKE_CURRENT_LIST_DIR}/evolved.brain --ticks 400 --json
  MATCH "catches.:[1-9]")
