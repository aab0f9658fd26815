#pragma once

#include "gnomon/svg/svg.hpp"

#include "draw/geometry.hpp"

namespace gnomon::svg {

/// What an `Svg` shares.
struct Document {
  std::string name;
  std::filesystem::path file;
  std::string source;
  SvgOptions options;

  Tree tree;
  NodeId subject = root_node;
  Layout::Geometries geometries;  ///< As they are at the start.
  Affine user_from_root;          ///< Undoes the root's viewBox.
  Rect view_box;
  Vec2 size{0};
  Cycle cycle;
  std::vector<std::string> unsupported;

  static Svg load(std::string_view bytes, std::string name, std::filesystem::path file,
                  const SvgOptions& options);
  static const Document& of(const Svg& svg) { return *svg.document_; }
};

}  // namespace gnomon::svg
