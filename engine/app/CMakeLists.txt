gnomon_module(app
  SOURCES
    app.cpp
    fixed_step.cpp
    fly_camera.cpp
    follow_camera.cpp
    launch.cpp
    orbit_camera.cpp
    overlay_pointer.cpp
    pose.cpp
  PUBLIC gnomon::io gnomon::overlay gnomon::platform gnomon::render)
