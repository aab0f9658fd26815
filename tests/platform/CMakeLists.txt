gnomon_test(platform
  SOURCES headless_context_test.cpp input_test.cpp window_test.cpp
  LIBRARIES gnomon::gpu gnomon_glad)
if(NOT WIN32)
  find_package(X11 REQUIRED)
  target_link_libraries(platform_tests PRIVATE X11::X11 X11::Xfixes)
endif()
