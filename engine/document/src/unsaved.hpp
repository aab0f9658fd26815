#pragma once

#include "save_context.hpp"

namespace gnomon::document {

/// One warning for each type of component in the scene that the file will lack.
void warn_of_unsaved_components(const Scene& scene, const SaveContext& context);

}  // namespace gnomon::document
