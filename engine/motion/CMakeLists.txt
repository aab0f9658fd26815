gnomon_module(motion
  SOURCES animated.cpp easing.cpp transition.cpp
  PUBLIC gnomon::core)
