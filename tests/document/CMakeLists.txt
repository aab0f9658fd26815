gnomon_test(document
  SOURCES
    pictures_test.cpp
    scene_file_test.cpp
  LIBRARIES gnomon::gpu gnomon::platform)
target_compile_definitions(document_tests PRIVATE GNOMON_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
