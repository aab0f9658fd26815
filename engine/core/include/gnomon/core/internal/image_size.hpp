#pragma once

#include "gnomon/core/image.hpp"
#include "gnomon/core/internal/lazy_bytes.hpp"

namespace gnomon::detail {

/// The size that parse_image would give the image, mostly from its header alone. Throws as decoding
/// does, with errors that start with `name`.
Size image_size(const LazyBytes& bytes, std::string_view name);

/// These two ignore EXIF orientation, since a model's UVs refer to the pixels as they are stored.
Size stored_image_size(const LazyBytes& bytes, std::string_view name);
Image parse_stored_image(const LazyBytes& bytes, std::string_view name);
/// The stored size. Throws for an image past the limits.
Size size_within(const LazyBytes& bytes, std::string_view name, const ImageLimits& limits);

}  // namespace gnomon::detail
