gnomon_test(svg SOURCES svg_test.cpp LIBRARIES ZLIB::ZLIB)
