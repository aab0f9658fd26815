gnomon_test(scene SOURCES fields_test.cpp graph_test.cpp properties_test.cpp queries_test.cpp)
