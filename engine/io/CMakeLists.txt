gnomon_module(io
  SOURCES
    assimp/animations.cpp
    assimp/materials.cpp
    assimp/meshes.cpp
    assimp/reader.cpp
    assimp/scene.cpp
    assimp/screen_collada.cpp
    assimp/screen_ply.cpp
    gltf/accessor.cpp
    gltf/animations.cpp
    gltf/buffers.cpp
    gltf/draco.cpp
    gltf/gltf.cpp
    gltf/materials.cpp
    gltf/meshes.cpp
    gltf/nodes.cpp
    image_files.cpp
    import.cpp
    instance.cpp
    json.cpp
    json_text.cpp
    mesh_repair.cpp
    model_file.cpp
    reload.cpp
    sources.cpp
  PUBLIC gnomon::scene
  PRIVATE assimp::assimp draco::draco meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json)
