#pragma once

#include <array>
#include <vector>

#include "inspector.hpp"

namespace gnomon::debug {

/// The tree of nodes, above the inspector.
class SceneTab {
 public:
  void show(Editor& editor, const Scene& scene);

 private:
  struct Row {
    Node node;
    int depth = 0;
  };

  bool is_open(Node node) const;
  void open_way_to(Node node);
  std::vector<Row> tree_rows(const Scene& scene) const;
  std::vector<Row> matching_rows(const Scene& scene) const;
  void show_row(Editor& editor, const Row& row);

  std::vector<Node> open_;
  std::array<char, 128> filter_{};
  Node revealed_;
};

}  // namespace gnomon::debug
