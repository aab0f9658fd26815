gnomon_test(lottie
  SOURCES exporter_test.cpp expression_test.cpp feature_test.cpp loading_test.cpp overrides_test.cpp
    playback_test.cpp theme_test.cpp ../support/allocations.cpp
  LIBRARIES gnomon_system::lcms gnomon_system::zip ZLIB::ZLIB)
target_compile_definitions(lottie_tests PRIVATE LOTTIE_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")
