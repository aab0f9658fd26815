#include "gnomon/core/error.hpp"

#include "commands.hpp"

namespace gnomon::cli {

void bench_artwork(const BenchOptions& /*options*/) { throw Error("this command is not built yet"); }

}  // namespace gnomon::cli
