gnomon_module(motion
  SOURCES
    animated.cpp
    animated_array.cpp
    array_flight.cpp
    easing.cpp
    item_table.cpp
    morph.cpp
    transition.cpp
  PUBLIC gnomon::core)
