wits_needs(support_jobs)
wits_case(battle --units 80 --ticks 400 --json
          MATCH "depth.:4,.*fallen.:[1-9].*retreats.:[1-9].*reports_escalated.:[1-9]")
wits_case(smallest --units 4 --ticks 10 --json MATCH "depth.:4,")
wits_case(bad_units --units 3 EXIT 2 MATCH "--units")
wits_case(not_a_save --load ${CMAKE_CURRENT_LIST_DIR}/replay EXIT 2 MATCH "replay")
wits_command(replay bash ${CMAKE_CURRENT_LIST_DIR}/replay $<TARGET_FILE:${program}>)
