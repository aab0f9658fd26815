gnomon_module(scene
  SOURCES
    bounds.cpp
    component_pool.cpp
    graph.cpp
    node.cpp
    primitives.cpp
    resource.cpp
    scene.cpp
    transform.cpp
    validation.cpp
  PUBLIC gnomon::core)
