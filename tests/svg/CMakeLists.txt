gnomon_test(svg
  SOURCES
    animation_test.cpp css_test.cpp filter_test.cpp image_test.cpp paint_test.cpp svg_test.cpp
    text_test.cpp
  LIBRARIES ZLIB::ZLIB hwy::hwy)
