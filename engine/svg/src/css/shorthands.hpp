#pragma once

#include "css/style_sheet.hpp"

namespace gnomon::svg {

/// The longhands that a shorthand sets, or none if it is invalid. Nothing if `name` is no
/// shorthand.
std::optional<Declarations> expand_shorthand(std::string_view name, std::string_view value);

/// Whether this declaration, of a property that is not drawn, would change a browser's picture.
bool would_show(std::string_view name, std::string_view value);

}  // namespace gnomon::svg
