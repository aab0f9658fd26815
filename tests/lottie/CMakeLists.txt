gnomon_test(lottie
  SOURCES feature_test.cpp loading_test.cpp overrides_test.cpp playback_test.cpp
  LIBRARIES PkgConfig::lcms PkgConfig::zip ZLIB::ZLIB)
target_compile_definitions(lottie_tests PRIVATE LOTTIE_FILES="${CMAKE_CURRENT_SOURCE_DIR}/files")
