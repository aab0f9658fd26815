#pragma once

#include "gnomon/vector/internal/canvas.hpp"

// What a frame is drawn with.
namespace gnomon::lottie {

using detail::Bitmap;
using detail::Canvas;
using detail::GradientStop;
using detail::LayerStyle;
using detail::LinearGradient;
using detail::MaskMode;
using detail::Paint;
using detail::RadialGradient;
using detail::Recolor;

}  // namespace gnomon::lottie
