#pragma once

#include <filesystem>

#include "report.hpp"
#include "tree/tree.hpp"

namespace gnomon::svg {

/// What to draw of a tree, and how large it is.
struct Subject {
  NodeId node = root_node;
  Vec2 size{0};  ///< In pixels; zero if it is as large as what it draws.
};

/// Parses a file with all that it names, into an empty `tree`. `element` is as in `SvgOptions`.
Subject build_tree(std::string_view bytes, const std::filesystem::path& path,
                   const std::string& element, LoadReport& report, Tree& tree);

}  // namespace gnomon::svg
