gnomon_test(threads SOURCES threads_test.cpp LIBRARIES gnomon::gnomon gnomon_glad)
