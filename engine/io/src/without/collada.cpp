#include "gnomon/core/internal/left_out.hpp"

#include "formats/formats.hpp"

namespace gnomon::io {

void plan_collada(const LazyBytes& /*file*/, Import& /*import*/) {
  detail::throw_left_out("Collada", "GNOMON_WITH_COLLADA");
}

}  // namespace gnomon::io
