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

/// Throws unless it is empty or a folder.
void require_asset_root(const std::filesystem::path& asset_root);

/// "assets://" and the way from `asset_root`, if there is one and the asset lies in it. Otherwise
/// the way from `folder`.
std::string written_path(const std::filesystem::path& asset, const std::filesystem::path& folder,
                         const std::filesystem::path& asset_root);

/// The absolute path that `written` means in a scene file. Throws if it is on a network, or needs
/// an asset root and there is none.
std::filesystem::path resolve_path(std::string_view written,
                                   const std::filesystem::path& scene_file,
                                   const std::filesystem::path& asset_root);

/// Neither the file is there, nor an archive that may hold it.
bool is_missing(const std::filesystem::path& asset);

}  // namespace gnomon::document
