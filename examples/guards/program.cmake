wits_case(night --json
          MATCH "noises.:1,.alarms.:[1-9],.knocked_out.:1,.leader.:.Ada.,.mode.:.patrol.*SearchLastSeen")
wits_case(bad_ticks --ticks soon EXIT 2 MATCH "--ticks")
