find_package(X11 REQUIRED)
gnomon_test(platform
  SOURCES headless_context_test.cpp input_test.cpp window_test.cpp
  LIBRARIES gnomon::gpu gnomon_glad X11::X11 X11::Xfixes)
