wits_case(answers "${path}/yard.map" "${path}/yard.scen"
  MATCH "^3\\.000000.12\\.414214.unreachable.0\\.000000.$")
wits_case(swapped_files "${path}/yard.scen" "${path}/yard.map" EXIT 2 MATCH "yard.scen: line 1")
wits_case(no_queries "${path}/yard.map" EXIT 2 MATCH "SCEN")
