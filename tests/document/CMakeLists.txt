gnomon_test(document
  SOURCES
    assets_test.cpp
    however_saved_test.cpp
    members_test.cpp
    pictures_test.cpp
    properties_test.cpp
    scene_file_test.cpp
  LIBRARIES gnomon::gpu gnomon_glad gnomon::platform gnomon_comma_locale)
target_compile_definitions(document_tests PRIVATE GNOMON_TEST_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}")
