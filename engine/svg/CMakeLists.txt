gnomon_module(svg
  SOURCES css.cpp document.cpp handle.cpp limits.cpp rasterizer.cpp rewrite.cpp xml.cpp
  PUBLIC gnomon::core
  PRIVATE PkgConfig::rsvg LibXml2::LibXml2 ZLIB::ZLIB)
