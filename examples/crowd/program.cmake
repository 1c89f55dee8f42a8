wits_case(circle --scene circle --walkers 24 --json MATCH "circle_arrived.:24,")
wits_case(door --scene door --walkers 24 --json MATCH "door_arrived.:24,")
wits_case(bad_scene --scene maze EXIT 2 MATCH "--scene")
