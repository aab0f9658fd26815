#pragma once

#include "load_context.hpp"
#include "save_context.hpp"

namespace gnomon::document {

/// The overlay's root item, with all below it.
JsonValue save_items(const Overlay& overlay, SaveContext& context);
void load_items(Json root, Overlay& overlay, LoadContext& context);

}  // namespace gnomon::document
