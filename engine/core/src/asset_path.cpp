#include "gnomon/core/asset_path.hpp"

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/system.hpp"

namespace gnomon {
namespace {

std::filesystem::path find_asset_folder() {
  const std::filesystem::path program = detail::program_file();
  if (program.empty()) throw Error("asset_path: the system does not tell where the program is");
  // gnomon_bundle writes this file into the build folder, and leaves it out of the bundle.
  const std::filesystem::path pointer = std::filesystem::path(program) += ".assets";
  std::error_code ignored;
  if (!std::filesystem::is_regular_file(pointer, ignored)) return program.parent_path() / "assets";
  const std::string folder = detail::read_file(pointer);
  return std::u8string(folder.begin(), folder.end());
}

}  // namespace

std::filesystem::path asset_path(const std::filesystem::path& name) {
  static const std::filesystem::path folder = find_asset_folder();
  return name.empty() ? folder : folder / name;
}

}  // namespace gnomon
