#include "commands.hpp"
#include "viewer.hpp"

namespace gnomon::cli {

void view(const ViewOptions& options) {
  Viewer viewer(options);
  while (viewer.step()) {
  }
}

}  // namespace gnomon::cli
