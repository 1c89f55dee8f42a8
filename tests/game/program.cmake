wits_command(warnings bash "${path}/warnings" $<TARGET_FILE:${program}>)
