// From a scene file's bytes to a scene in motion with its overlay, and back to a file.
#include "gnomon/document/scene_file.hpp"

#include "fuzz.hpp"
#include "json_mutator.hpp"
#include "use_scene.hpp"

void try_input(std::string_view input) {
  using namespace gnomon;
  static const InputFolder folder;
  const SceneFileOptions options{.confine_to = folder.path, .model_limits = small_limits};
  Document level = load_scene(folder.write("input.gnomon", input), options);
  try {
    const std::filesystem::path saved = folder.path / "saved.gnomon";
    std::filesystem::remove(saved);
    save_scene(level.scene, saved, {level.camera, &level.overlay, level.settings});
    load_scene(saved);
    use_scene(level.scene);
    level.overlay.update(0.3s);
  } catch (const Error& error) {
    fail_after_loading(error);
  }
  level.overlay.set_view({{64, 48}});
  level.overlay.draw_list();  // Which may refuse what is too much work.
}
