#pragma once

#include "collada/document.hpp"

namespace gnomon::io::collada {

/// A `<node>`'s transform elements, in the order in which they multiply.
struct TransformStack {
  struct Step {
    std::string_view tag;
    std::string_view sid;
    std::size_t first = 0;  ///< Among the numbers.
    std::size_t size = 0;
  };

  TransformStack(Xml node, const Document& document);

  /// With these numbers in place of its own.
  glm::dmat4 matrix(std::span<const double> values) const;

  std::vector<Step> steps;
  std::vector<double> numbers;
};

/// The parts that animations can change.
struct AnimationTargets {
  std::map<Xml, std::vector<std::uint32_t>> nodes;
  std::map<std::string_view, std::vector<std::uint32_t>> morphs;  ///< By the id of their weights.
};

void import_clips(const AnimationTargets& targets, Document& document);

}  // namespace gnomon::io::collada
