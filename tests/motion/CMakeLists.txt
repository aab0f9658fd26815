gnomon_test(motion SOURCES array_test.cpp properties_test.cpp transition_test.cpp)
