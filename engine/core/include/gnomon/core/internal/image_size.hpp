#pragma once

#include "gnomon/core/internal/lazy_bytes.hpp"
#include "gnomon/core/size.hpp"

namespace gnomon::detail {

/// The size that decoding would give the image, mostly from its header alone. Throws as decoding
/// does, with errors that start with `name`.
Size image_size(const LazyBytes& bytes, std::string_view name);

}  // namespace gnomon::detail
