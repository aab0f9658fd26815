gnomon_module(svg
  SOURCES
    attributes.cpp css.cpp document.cpp handle.cpp limits.cpp rasterizer.cpp references.cpp
    rewrite.cpp variables.cpp viewport.cpp xml.cpp
  PUBLIC gnomon::core
  PRIVATE PkgConfig::rsvg LibXml2::LibXml2 ZLIB::ZLIB)
