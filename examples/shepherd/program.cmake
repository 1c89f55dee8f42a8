wits_case(pens_the_flock --sheep 12 --json
          MATCH "penned.:1[12],.orders_resumed.:[1-9].*mode.:.heel")
wits_case(bad_sheep --sheep 0 EXIT 2 MATCH "--sheep")
