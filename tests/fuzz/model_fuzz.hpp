#pragma once

#include "gnomon/scene/scene.hpp"

#include "fuzz.hpp"
#include "use_scene.hpp"

/// From a model to a scene in motion.
inline void use_model(const gnomon::ModelFile& model) {
  using namespace gnomon;
  try {
    Scene scene;
    model.instantiate(scene.root(), "copy");
    for (const Node node : scene.nodes_with<Skin>()) {
      const MeshData& mesh = *node.get<Model>().mesh;
      for (const auto* set : {&mesh.joints, &mesh.more_joints}) {
        for (const auto& joints : *set) {
          if (std::ranges::max(joints) >= node.get<Skin>().joints.size()) std::abort();
        }
      }
    }
    use_scene(scene);
  } catch (const Error& error) {
    fail_after_loading(error);
  }
}

/// The files that the input names are those of tests/fuzz/beside.
inline void try_model(std::string_view input, std::string_view name) {
  use_model(gnomon::parse_model(input, name,
                                {.confine_to = TESTS "/fuzz/beside", .limits = small_limits}));
}
