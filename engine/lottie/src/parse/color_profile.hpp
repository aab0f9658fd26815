#pragma once

#include <string_view>

#include "gnomon/core/image.hpp"

namespace gnomon::lottie {

/// Converts `image`, which was decoded from the PNG, JPEG or WebP `file`, from the file's ICC
/// profile to sRGB, as a browser does. Without a usable profile it stays as it is.
void convert_to_srgb(Image& image, std::string_view file);

}  // namespace gnomon::lottie
