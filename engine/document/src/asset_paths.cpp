#include "asset_paths.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon::document {
namespace {

namespace fs = std::filesystem;

/// No relative path starts so, because "://" has always been refused in one.
constexpr std::string_view root_prefix = "assets://";

bool steps_out(const fs::path& way) {
  return way.has_root_path() || std::find(way.begin(), way.end(), "..") != way.end();
}

/// Without "." and "..". Links are followed only where ".." comes after them.
fs::path without_dots(const fs::path& path) {
  fs::path result;
  for (const fs::path& step : path) {
    if (step == "..") {
      result = detail::real_path(result).parent_path();
    } else if (step != ".") {
      result /= step;
    }
  }
  return result;
}

}  // namespace

fs::path folder_of(const fs::path& scene_file) {
  return detail::real_path(scene_file).parent_path();
}

std::string relative_path(const fs::path& asset, const fs::path& folder) {
  const fs::path path = without_dots(asset);
  const auto steps_up = [](const fs::path& way) {
    return std::count(way.begin(), way.end(), "..");
  };
  fs::path best;
  for (fs::path head = path; head.has_relative_path();) {
    head = head.parent_path();
    const fs::path way =
        (detail::real_path(head) / path.lexically_relative(head)).lexically_proximate(folder);
    if (best.empty() || steps_up(way) <= steps_up(best)) best = way;
  }
  const std::u8string text = best.generic_u8string();
  return {text.begin(), text.end()};
}

void require_asset_root(const fs::path& asset_root) {
  std::error_code ignored;
  if (asset_root.empty() || fs::is_directory(asset_root, ignored)) return;
  throw Error(fmt::format("the asset_root {} is not a folder", asset_root.string()));
}

std::string written_path(const fs::path& asset, const fs::path& folder,
                         const fs::path& asset_root) {
  if (!asset_root.empty()) {
    const std::string way = relative_path(asset, detail::real_path(asset_root));
    if (!steps_out(way)) return std::string(root_prefix) + way;
  }
  return relative_path(asset, folder);
}

fs::path resolve_path(std::string_view written, const fs::path& scene_file,
                      const fs::path& asset_root) {
  constexpr std::size_t longest = 4096;
  const bool rooted = written.starts_with(root_prefix);
  const std::string_view way = written.substr(rooted ? root_prefix.size() : 0);
  const std::u8string as_written(way.begin(), way.end());
  std::u8string slashed = as_written;
  std::ranges::replace(slashed, u8'\\', u8'/');
  if (slashed.starts_with(u8"//") || slashed.find(u8"://") != std::u8string::npos) {
    throw Error(fmt::format("\"{}\" is on a network, and nothing is ever fetched", written));
  }
  if (written.size() > longest) throw Error(fmt::format("a path is over {} bytes long", longest));
  if (rooted && asset_root.empty()) {
    throw Error(
        fmt::format("\"{}\" counts from an asset root: give that folder as "
                    "SceneFileOptions::asset_root, or with --asset-root",
                    written));
  }
  if (rooted && steps_out(slashed))
    throw Error(fmt::format("\"{}\" leads out of the asset root", written));
  const fs::path base = rooted ? detail::absolute_path(asset_root) : folder_of(scene_file);
  // Release 0.1 counted from the folder of a link through which it saved.
  for (const fs::path& folder :
       {base, rooted ? base : detail::absolute_path(scene_file).parent_path()}) {
    for (const std::u8string& text : {slashed, as_written}) {
      if (fs::path path = without_dots(folder / text); !is_missing(path)) return path;
    }
  }
  return without_dots(base / slashed);
}

bool is_missing(const fs::path& asset) {
  std::error_code ignored;
  fs::path nearest = asset;
  while (nearest.has_relative_path() && !fs::exists(nearest, ignored))
    nearest = nearest.parent_path();
  return asset.empty() || (nearest != asset && !fs::is_regular_file(nearest, ignored));
}

}  // namespace gnomon::document
