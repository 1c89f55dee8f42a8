wits_needs(entt support_jobs)
wits_case(no_file EXIT 2 MATCH "--out FILE")
wits_command(resume bash ${CMAKE_CURRENT_LIST_DIR}/check $<TARGET_FILE:${program}>)
