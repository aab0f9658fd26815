// From a glTF or GLB file's bytes to a scene in motion.
#include "gnomon/scene/scene.hpp"

#include "fuzz.hpp"
#include "json_mutator.hpp"
#include "use_scene.hpp"

void try_input(std::string_view input) {
  using namespace gnomon;
  static const InputFolder folder;
  const ModelFile model =
      load_model(folder.write("input.gltf", input), {.levels_of_detail = input.size() % 4 == 0,
                                                     .confine_to = folder.path,
                                                     .limits = small_limits});
  try {
    Scene scene;
    model.instantiate(scene.root(), "copy");
    for (const Node node : scene.nodes_with<Skin>()) {
      for (const auto& joints : node.get<Model>().mesh->joints) {
        if (std::ranges::max(joints) >= node.get<Skin>().joints.size()) std::abort();
      }
    }
    use_scene(scene);
  } catch (const Error& error) {
    fail_after_loading(error);
  }
}
