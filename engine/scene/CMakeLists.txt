gnomon_module(scene
  SOURCES
    animator.cpp
    bounds.cpp
    clip.cpp
    component_pool.cpp
    graph.cpp
    item_sets.cpp
    node.cpp
    primitives.cpp
    projection.cpp
    resource.cpp
    rig.cpp
    scene.cpp
    transform.cpp
    transitions.cpp
    validation.cpp
  PUBLIC gnomon::motion)
