set(sources canvas_test.cpp font_test.cpp geometry_test.cpp)
if(NOT WIN32)  # The Windows build has no Cairo.
  find_package(PkgConfig REQUIRED)
  pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
  list(APPEND sources cairo_test.cpp)
endif()
gnomon_test(vector SOURCES ${sources} LIBRARIES hwy::hwy $<TARGET_NAME_IF_EXISTS:PkgConfig::cairo>)
