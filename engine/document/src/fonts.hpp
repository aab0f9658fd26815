#pragma once

#include "load_context.hpp"
#include "save_context.hpp"

namespace gnomon::document {

/// The fonts from `load_font` that the overlay names. Null if there are none.
JsonValue save_fonts(const Overlay& overlay, const SaveContext& context);
void load_fonts(Json list, LoadContext& context);

}  // namespace gnomon::document
