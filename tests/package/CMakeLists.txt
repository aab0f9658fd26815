add_test(NAME package.AddSubdirectory COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_source.sh)

# Other kinds of build name their sources for the debugger, or need a sanitizer's run-time library.
if(GNOMON_INSTALL AND GNOMON_BUILD_PROGRAM AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME package.InstalledAndMoved
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_and_move.sh ${PROJECT_BINARY_DIR})
endif()
