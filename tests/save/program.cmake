wits_command(new_process sh -c
  "\"$0\" --no-skip '-tc=one process saves*' && \"$0\" --no-skip '-tc=a new process loads*'"
  $<TARGET_FILE:${program}>)
