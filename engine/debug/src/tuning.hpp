#pragma once

#include <string>
#include <utility>
#include <vector>

#include "gnomon/render/settings.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"
#include "gnomon/scene/node.hpp"

namespace gnomon::debug {

/// Fields and the C++ for their values.
using Assignments = std::vector<std::pair<std::string, std::string>>;

/// Remembers the fields that the user changed, and writes them as C++. Whatever the program itself
/// animates stays out of it.
class Tuning {
 public:
  void note(const RenderSettings& before, const RenderSettings& after);
  void note(Node node, const Transform& before, const Transform& after);
  void note(Node node, const Light& before, const Light& after);
  void note(Node node, const Camera& before, const Camera& after);
  void note(Node node, const Model& before, const Model& after);
  void note(Node node, const MaterialData& before, const MaterialData& after);

  /// Also has those of `settings` that are not the defaults.
  std::string as_cpp(const RenderSettings& settings) const;

 private:
  struct Entry {
    Node node;
    std::string_view type;
    Assignments fields;
  };

  Assignments& fields_of(Node node, std::string_view type);

  Assignments settings_;
  std::vector<Entry> entries_;
};

}  // namespace gnomon::debug
