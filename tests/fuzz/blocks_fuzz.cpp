// From a DDS or KTX2 file's bytes to its pixels and its mipmaps.
#include "gnomon/core/internal/block_image.hpp"

#include "fuzz.hpp"

void try_input(std::string_view input) {
  namespace detail = gnomon::detail;
  const detail::LazyBytes bytes(input);
  if (!detail::is_block_file(bytes) || detail::block_file_size(bytes, "input").area() > 1U << 16U)
    return;
  detail::BlockImage image = detail::parse_block_file(bytes, "input");
  try {
    if (image.levels.size() == 1) add_mipmaps(image, static_cast<detail::Texels>(input.back() & 3));
    decode_blocks(image);
  } catch (const gnomon::Error& error) {
    fail_after_loading(error);
  }
}
