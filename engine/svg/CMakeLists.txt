gnomon_module(svg
  SOURCES
    animation/interpolation.cpp animation/keyframes.cpp animation/smil.cpp animation/timeline.cpp
    animation/timing.cpp
    css/colors.cpp css/scanner.cpp css/selector.cpp css/shorthands.cpp css/style_sheet.cpp
    draw/filter_graph.cpp draw/filters.cpp draw/frame.cpp draw/layout.cpp draw/marks.cpp
    draw/offscreen.cpp draw/paint_servers.cpp draw/painter.cpp draw/primitives.cpp draw/shapes.cpp
    draw/text_layout.cpp draw/text_style.cpp
    tree/builder.cpp tree/cascade.cpp tree/files.cpp tree/path_data.cpp tree/transforms.cpp
    tree/value.cpp
    document.cpp rasterizer.cpp
  PUBLIC gnomon::vector
  PRIVATE gnomon::motion gnomon_system::glib)

gnomon_part(svg svg OPTIONAL SOURCES xml/parser.cpp PRIVATE LibXml2::LibXml2)
