get_property(examples GLOBAL PROPERTY GNOMON_EXAMPLES)
if(examples)
  gnomon_test(examples SOURCES examples_test.cpp)
  add_dependencies(examples_tests ${examples})
  list(REMOVE_ITEM examples embedding)  # It has no App, and a test of its own.
  list(JOIN examples "\", \"" names)
  target_compile_definitions(examples_tests PRIVATE
    GNOMON_EXAMPLES="${names}" GNOMON_PROGRAMS="$<TARGET_FILE_DIR:hello>"
    GNOMON_GOLDENS="${PROJECT_SOURCE_DIR}/tests/goldens")

  if(CMAKE_CXX_FLAGS MATCHES "-fsanitize=address")
    target_sources(embedding PRIVATE ../support/keep_libraries.cpp)
  endif()

  # With the game's own objects, but for its main.
  gnomon_test(game SOURCES game_test.cpp "$<FILTER:$<TARGET_OBJECTS:game>,EXCLUDE,/main[.]cpp|[.]rc[.]>"
              LIBRARIES gnomon::gnomon)
  target_include_directories(game_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/game)
  gnomon_point_to_assets(game_tests ${PROJECT_SOURCE_DIR}/assets)
endif()

if(TARGET dungeon)
  gnomon_test(dungeon SOURCES dungeon_test.cpp "$<FILTER:$<TARGET_OBJECTS:dungeon>,EXCLUDE,/main[.]cpp|[.]rc[.]>"
              LIBRARIES gnomon::gnomon dungeon_libraries masonry)
  target_include_directories(dungeon_tests PRIVATE ${PROJECT_SOURCE_DIR}/examples/dungeon)
  gnomon_point_to_assets(dungeon_tests ${PROJECT_BINARY_DIR}/examples/dungeon-assets)
endif()
