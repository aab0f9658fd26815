#pragma once

#include <filesystem>

namespace gnomon {

/// The path of a file in the folder `assets` beside the running program, whatever the working
/// directory is. In a build folder it leads to the `ASSETS` that `gnomon_bundle` was given.
std::filesystem::path asset_path(const std::filesystem::path& name = {});

}  // namespace gnomon
