gnomon_module(scene
  SOURCES
    animator.cpp
    bounds.cpp
    clip.cpp
    component_pool.cpp
    graph.cpp
    node.cpp
    primitives.cpp
    resource.cpp
    rig.cpp
    scene.cpp
    transform.cpp
    validation.cpp
  PUBLIC gnomon::motion)
