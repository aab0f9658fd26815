gnomon_test(scene SOURCES ../support/allocations.cpp fields_test.cpp graph_test.cpp posing_test.cpp properties_test.cpp queries_test.cpp
            shape_casts_test.cpp)
