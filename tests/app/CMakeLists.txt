gnomon_test(app
  SOURCES
    app_test.cpp
    camera_test.cpp
    fixed_step_test.cpp
    loading_test.cpp
    menu_test.cpp)
