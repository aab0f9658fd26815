#include "gnomon/core/error.hpp"

#include "commands.hpp"

namespace gnomon::cli {

void render(const RenderOptions& /*options*/) { throw Error("this command is not built yet"); }
void bench_scene(const BenchOptions& /*options*/) { throw Error("this command is not built yet"); }

}  // namespace gnomon::cli
