#include "gnomon/core/error.hpp"

#include "commands.hpp"

namespace gnomon::cli {

void raster(const RasterOptions& /*options*/) { throw Error("this command is not built yet"); }

}  // namespace gnomon::cli
