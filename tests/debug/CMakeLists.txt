gnomon_test(debug SOURCES panel_test.cpp panel_window_test.cpp LIBRARIES gnomon::app)
