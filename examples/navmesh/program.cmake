wits_needs(glm recast support_jobs)
wits_case(floor_hides --ticks 100 --sheep 15 --json
  MATCH "hidden_by_floor.:[1-9][0-9]*,.seen_through_floor.:0,")
wits_case(ways_up_and_down_are_used --ticks 1000 --wolves 8 --sheep 70 --json
  MATCH "climbs.:[1-9].*descents.:[1-9].*ladder_trips.:[1-9].*jumps.:[1-9].*Chase.*FleePredator.*FlockWithFriends.*GotoFood")
wits_case(bad_flag --threads 0 EXIT 2 MATCH "--threads")
