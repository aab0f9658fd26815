gnomon_module(app
  SOURCES
    app.cpp
    fixed_step.cpp
    fly_camera.cpp
    fly_to.cpp
    follow_camera.cpp
    launch.cpp
    orbit_camera.cpp
    pose.cpp
  PUBLIC gnomon::document gnomon::platform)

gnomon_part(app overlays
  SOURCES app_overlays.cpp axes.cpp follow_node.cpp menu_keys.cpp menu_pad.cpp overlay_input.cpp)
gnomon_part(app models SOURCES model_load.cpp)
gnomon_part(app reloading SOURCES file_watch.cpp hot_reload.cpp)
