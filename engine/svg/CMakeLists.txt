gnomon_module(svg
  SOURCES
    attributes.cpp css.cpp document.cpp expansion.cpp filter_guards.cpp filter_images.cpp
    handle.cpp images.cpp lettering.cpp limits.cpp outline.cpp outside_references.cpp
    rasterizer.cpp references.cpp rewrite.cpp style_rules.cpp variables.cpp viewport.cpp xml.cpp
    xml_parser.cpp
  PUBLIC gnomon::core
  PRIVATE PkgConfig::rsvg LibXml2::LibXml2 ZLIB::ZLIB)
