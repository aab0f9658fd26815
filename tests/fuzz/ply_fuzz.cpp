// From a PLY file's bytes to a scene.
#include "model_fuzz.hpp"

void try_input(std::string_view input) { try_model(input, "input.ply"); }
