gnomon_module(app
  SOURCES
    app.cpp
    axes.cpp
    file_watch.cpp
    fixed_step.cpp
    fly_camera.cpp
    fly_to.cpp
    follow_camera.cpp
    follow_node.cpp
    hot_reload.cpp
    launch.cpp
    model_load.cpp
    orbit_camera.cpp
    overlay_pointer.cpp
    pose.cpp
  PUBLIC gnomon::document gnomon::platform)
