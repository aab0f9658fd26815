#include "gnomon/core/internal/left_out.hpp"

#include "archive.hpp"

namespace gnomon::detail {

ByteSource ByteSource::of_zip(const LazyBytes& /*archive*/) {
  throw_left_out("zip archives", "GNOMON_WITH_ZIP");
}

}  // namespace gnomon::detail
