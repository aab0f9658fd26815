#pragma once

#include "model/model.hpp"

namespace gnomon::lottie {

/// Throws if one frame could exceed the limits on nesting, elements or vertices once precomps,
/// mattes, repeaters and modifiers are expanded. So a small file cannot ask for endless work. It
/// lowers `PropertyTree::most_items` as far as that needs.
void check_expansion(Composition& composition);

}  // namespace gnomon::lottie
