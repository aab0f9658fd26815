gnomon_module(document
  SOURCES
    artwork.cpp
    component_types.cpp
    descriptions.cpp
    field_reader.cpp
    field_writer.cpp
    items.cpp
    load_context.cpp
    load_nodes.cpp
    model_parts.cpp
    resources.cpp
    save_context.cpp
    save_nodes.cpp
    saved_item.cpp
    scene_file.cpp
  PUBLIC gnomon::io gnomon::overlay gnomon::render)
