#pragma once

#include "model/model.hpp"

namespace gnomon::lottie {

/// Throws if one frame could exceed the limits on nesting, elements or vertices once precomps,
/// mattes, repeaters and modifiers are expanded. So a small file cannot ask for endless work.
void check_expansion(const Composition& composition);

}  // namespace gnomon::lottie
