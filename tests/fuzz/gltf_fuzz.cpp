// From a glTF or GLB file's bytes to a scene in motion.
#include "json_mutator.hpp"
#include "model_fuzz.hpp"

void try_input(std::string_view input) {
  use_model(gnomon::parse_model(input, "input.gltf",
                                {.levels_of_detail = input.size() % 4 == 0,
                                 .confine_to = TESTS "/fuzz/beside",
                                 .limits = small_limits}));
}
