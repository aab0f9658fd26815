#pragma once

#include <filesystem>
#include <string>
#include <string_view>

// How a scene file names its assets.
namespace gnomon::document {

/// Where the file itself lies, also if `scene_file` is a link to it.
std::filesystem::path folder_of(const std::filesystem::path& scene_file);

/// From `folder`, with slashes. Links stay in it unless following them keeps it nearer to the
/// folder, so a project with a linked folder of assets can be copied.
std::string relative_path(const std::filesystem::path& asset, const std::filesystem::path& folder);

/// The absolute path that `written` means in a scene file. Throws if it is on a network.
std::filesystem::path resolve_path(std::string_view written,
                                   const std::filesystem::path& scene_file);

/// Neither the file is there, nor an archive that may hold it.
bool is_missing(const std::filesystem::path& asset);

}  // namespace gnomon::document
