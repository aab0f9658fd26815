if(GNOMON_BUILD_PROGRAM)
  gnomon_test(cli SOURCES no_room_test.cpp program_test.cpp viewer_test.cpp
              LIBRARIES gnomon_commands)
  target_compile_definitions(cli_tests PRIVATE GNOMON_PROGRAM="$<TARGET_FILE:gnomon_cli>")
  add_dependencies(cli_tests gnomon_cli)
endif()
