#include "asset_paths.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon::document {
namespace {

namespace fs = std::filesystem;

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

fs::path resolve_path(std::string_view written, const fs::path& scene_file) {
  constexpr std::size_t longest = 4096;
  const std::u8string as_written(written.begin(), written.end());
  std::u8string slashed = as_written;
  std::ranges::replace(slashed, u8'\\', u8'/');
  if (slashed.starts_with(u8"//") || slashed.find(u8"://") != std::u8string::npos) {
    throw Error(fmt::format("\"{}\" is on a network, and nothing is ever fetched", written));
  }
  if (written.size() > longest) throw Error(fmt::format("a path is over {} bytes long", longest));
  // Release 0.1 counted from the folder of a link through which it saved.
  for (const fs::path& folder :
       {folder_of(scene_file), detail::absolute_path(scene_file).parent_path()}) {
    for (const std::u8string& text : {slashed, as_written}) {
      if (fs::path path = without_dots(folder / text); !is_missing(path)) return path;
    }
  }
  return without_dots(folder_of(scene_file) / slashed);
}

bool is_missing(const fs::path& asset) {
  std::error_code ignored;
  fs::path nearest = asset;
  while (nearest.has_relative_path() && !fs::exists(nearest, ignored))
    nearest = nearest.parent_path();
  return asset.empty() || (nearest != asset && !fs::is_regular_file(nearest, ignored));
}

}  // namespace gnomon::document
