#include "gnomon/core/internal/left_out.hpp"

#include "formats/formats.hpp"

namespace gnomon::io {

void plan_fbx(const LazyBytes& /*file*/, Import& /*import*/) {
  detail::throw_left_out("FBX", "GNOMON_WITH_ASSIMP");
}

}  // namespace gnomon::io
