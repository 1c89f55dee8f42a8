wits_case(swapped_roles --ticks 300 --json MATCH
  "HuntingSheep_ticks[^}]*Attack.*PlayfulWolf_ticks[^}]*Play.*Villager_ticks[^}]*Attack[^}]*Play")
wits_case(bad_flag --ticks many EXIT 2 MATCH "--ticks")
