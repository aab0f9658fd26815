#pragma once

#include "model/text_model.hpp"

namespace gnomon::lottie {

/// What becomes of characters for which the file has no glyph.
enum class MissingGlyphs : std::uint8_t { leave_out, from_system };

/// Breaks UTF-8 text into lines and places its letters, by the rules of lottie-web.
LaidOutText lay_out_text(std::string_view text, const TextDocument& document, TextUnit grouping,
                         MissingGlyphs missing);

}  // namespace gnomon::lottie
