#pragma once

#include "load_context.hpp"

namespace gnomon::document {

/// Counts a scene file's items, images and models against the limits, before any is decoded.
void survey(Json file, LoadContext& context);

}  // namespace gnomon::document
