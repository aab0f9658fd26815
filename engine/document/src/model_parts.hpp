#pragma once

#include <map>

#include "gnomon/io/internal/loading.hpp"
#include "gnomon/scene/scene.hpp"

#include "save_context.hpp"

namespace gnomon::document {

/// Which nodes of a scene came from a model, and what they were like then.
class ModelParts {
 public:
  struct Origin {
    Node top;                               ///< Of its copy. False if it is no model's.
    std::uint32_t part = detail::no_index;  ///< no_index for the top itself.
    Node untouched;                         ///< The same node in a copy that nothing has changed.
  };

  /// Copies of a model that the file cannot refer to count as plain nodes.
  ModelParts(const Scene& scene, SaveContext& context);

  /// Also for the nodes of untouched copies.
  Origin origin_of(Node node) const;
  const std::vector<Node>& tops() const { return tops_; }

  /// The node that the model has above a part, which may be gone.
  static Node parent_in_model(Node top, std::uint32_t part);
  static std::string path_in_model(Node top, std::uint32_t part);

 private:
  void note_copy(Node top, Node untouched_top, std::vector<Origin>& origins);

  Scene untouched_;
  std::vector<Node> tops_;
  std::vector<Origin> origins_;  // By node index, as is the next.
  std::vector<Origin> untouched_origins_;
};

}  // namespace gnomon::document
