gnomon_test(core SOURCES color_test.cpp file_test.cpp image_test.cpp log_test.cpp math_test.cpp)
