wits_command(new_process sh -c
  "\"$0\" --no-skip '-tc=one process saves*' && \"$0\" --no-skip '-tc=a new process loads*'"
  $<TARGET_FILE:${program}>)
if(NOT MSVC)
  # Under the sanitizers, optimising these tests takes many times longer than running them.
  target_compile_options(${program} PRIVATE -O0)
endif()
