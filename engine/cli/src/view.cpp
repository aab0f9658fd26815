#include "commands.hpp"
#include "viewer.hpp"

namespace gnomon::cli {

void view(const ViewOptions& options) {
  Viewer viewer(options);
  while (const auto frame = viewer.app().next_frame()) viewer.run_frame(*frame);
}

}  // namespace gnomon::cli
