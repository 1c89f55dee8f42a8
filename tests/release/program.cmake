wits_needs(toml recast)
wits_command(unchanged "${CMAKE_COMMAND}" -P "${path}/unchanged.cmake")
