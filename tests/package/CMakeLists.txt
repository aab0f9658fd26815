add_test(NAME package.AddSubdirectory COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/use_source.sh)

# Other kinds of build name their sources for the debugger, or need a sanitizer's run-time library.
if(GNOMON_INSTALL AND GNOMON_BUILD_PROGRAM AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME package.InstalledAndMoved
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/install_and_move.sh ${PROJECT_BINARY_DIR})
endif()

if(TARGET hello AND CMAKE_BUILD_TYPE STREQUAL "Release")
  add_test(NAME package.BundleOfHello
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_bundle.sh ${CMAKE_BINARY_DIR} hello 25 15)
  add_test(NAME package.BundleOfGame
           COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/check_bundle.sh ${CMAKE_BINARY_DIR} game)
endif()
