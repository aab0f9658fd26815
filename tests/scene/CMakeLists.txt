gnomon_test(scene SOURCES graph_test.cpp properties_test.cpp queries_test.cpp)
