wits_needs(box2d)
wits_case(all_actions --ticks 900 --wolves 5 --json
  MATCH "caught.:[1-9].*Chase.*FleePredator.*FlockWithFriends.*Forage.*GotoFood.*WanderSimple")
wits_case(bad_flag --wolves many EXIT 2 MATCH "--wolves")
