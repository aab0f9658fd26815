gnomon_test(scene SOURCES graph_test.cpp)
