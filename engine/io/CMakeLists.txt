gnomon_module(io
  SOURCES
    enclosures.cpp
    formats/attachments.cpp
    formats/classic_materials.cpp
    formats/curves.cpp
    formats/las.cpp
    formats/mtl.cpp
    formats/obj.cpp
    formats/ply.cpp
    formats/ply_body.cpp
    formats/stl.cpp
    formats/text.cpp
    geometry/mesh_repair.cpp
    geometry/polygons.cpp
    gltf/accessor.cpp
    gltf/animations.cpp
    gltf/buffers.cpp
    gltf/gltf.cpp
    gltf/materials.cpp
    gltf/meshes.cpp
    gltf/nodes.cpp
    image_files.cpp
    import.cpp
    instance.cpp
    json.cpp
    json_text.cpp
    levels_of_detail.cpp
    model_file.cpp
    reload.cpp
    sources.cpp
    textures.cpp
    variants.cpp
    visibility.cpp
  PUBLIC gnomon::scene
  PRIVATE meshoptimizer::meshoptimizer nlohmann_json::nlohmann_json ZLIB::ZLIB)

gnomon_part(io assimp OPTIONAL
  SOURCES
    fbx/assimp_input.cpp
    fbx/geometry.cpp
    fbx/materials.cpp
    fbx/nodes.cpp
    fbx/objects.cpp
    fbx/records.cpp
    fbx/scene.cpp
    fbx/transforms.cpp
  PRIVATE assimp::assimp)

gnomon_part(io collada OPTIONAL
  SOURCES
    collada/document.cpp
    collada/effects.cpp
    collada/geometry.cpp
    collada/motion.cpp
    collada/scene.cpp
  PRIVATE pugixml::pugixml)

gnomon_part(io draco OPTIONAL SOURCES gltf/draco.cpp PRIVATE draco::draco)
