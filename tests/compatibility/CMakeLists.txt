# One folder for each release, which never changes afterwards: see docs/api.md.
if(GNOMON_BUILD_PROGRAM)
  file(GLOB sources CONFIGURE_DEPENDS */*.cpp)
  gnomon_test(compatibility SOURCES ${sources} LIBRARIES gnomon::gnomon gnomon::debug)
  target_compile_definitions(compatibility_tests PRIVATE
    GNOMON_PROGRAM="$<TARGET_FILE:gnomon_cli>" GNOMON_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
  add_dependencies(compatibility_tests gnomon_cli)
endif()
