gnomon_test(platform SOURCES headless_context_test.cpp LIBRARIES gnomon_glad)
