find_package(PkgConfig REQUIRED)
pkg_check_modules(cairo REQUIRED IMPORTED_TARGET cairo)
gnomon_test(vector
  SOURCES cairo_test.cpp canvas_test.cpp font_test.cpp geometry_test.cpp
  LIBRARIES hwy::hwy PkgConfig::cairo)
