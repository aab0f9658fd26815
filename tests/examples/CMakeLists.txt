get_property(examples GLOBAL PROPERTY GNOMON_EXAMPLES)
if(examples)
  gnomon_test(examples SOURCES examples_test.cpp)
  add_dependencies(examples_tests ${examples})
  list(REMOVE_ITEM examples embedding)  # It has no App, and a test of its own.
  list(JOIN examples "\", \"" names)
  target_compile_definitions(examples_tests PRIVATE
    GNOMON_EXAMPLES="${names}" GNOMON_PROGRAMS="$<TARGET_FILE_DIR:hello>")
endif()
