#pragma once

#include "xml.hpp"

namespace gnomon::svg {

/// Roughly what a shape draws by itself.
struct Outline {
  double vertices = 0;
  double length = 0;  ///< In its user space.
};

/// `whole` is the length that 100% stands for.
Outline outline_of(Element element, float whole);

}  // namespace gnomon::svg
