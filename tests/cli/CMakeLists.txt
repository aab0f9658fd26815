if(GNOMON_BUILD_PROGRAM)
  gnomon_test(cli SOURCES model_pictures_test.cpp no_room_test.cpp program_test.cpp viewer_test.cpp
              LIBRARIES gnomon_commands)
  target_compile_definitions(cli_tests PRIVATE GNOMON_PROGRAM="$<TARGET_FILE:gnomon_cli>"
                             GNOMON_IO_FILES="${PROJECT_SOURCE_DIR}/tests/io/files")
  add_dependencies(cli_tests gnomon_cli)
endif()
