gnomon_test(svg SOURCES filter_test.cpp image_test.cpp svg_test.cpp text_test.cpp
  LIBRARIES ZLIB::ZLIB)
