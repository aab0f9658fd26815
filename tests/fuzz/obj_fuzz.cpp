// From an OBJ file and, after a form feed, its material library to a scene.
#include "model_fuzz.hpp"

void try_input(std::string_view input) {
  static const InputFolder folder;
  const std::string_view obj = take_part(input);
  if (!input.empty()) folder.write("input.mtl", input);
  const std::filesystem::path beside = input.empty() ? TESTS "/fuzz/beside" : folder.path;
  use_model(gnomon::parse_model(obj, "input.obj", {.confine_to = beside, .limits = small_limits}));
}
