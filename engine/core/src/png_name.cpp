#include "gnomon/core/internal/png_name.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"

namespace gnomon::detail {

void check_png_name(std::string_view name) {
  constexpr std::array others{".bin", ".bmp",  ".csv",  ".dae",  ".dds",    ".exr", ".fbx",
                              ".gif", ".glb",  ".glsl", ".gltf", ".gnomon", ".hdr", ".jpeg",
                              ".jpg", ".json", ".ktx2", ".lot",  ".lottie", ".mp4", ".mtl",
                              ".obj", ".ply",  ".stl",  ".svg",  ".svgz",   ".tga", ".tgs",
                              ".tif", ".tiff", ".vrm",  ".webp"};
  if (name.empty()) throw Error("the name of a PNG file is needed");
  if (std::ranges::count(others, lower_case_extension(name)) > 0) {
    throw Error(fmt::format("'{}' would hold a PNG; end its name with .png", name));
  }
}

}  // namespace gnomon::detail
