#include "parse/package.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "model/quote.hpp"

namespace gnomon::lottie {

namespace fs = std::filesystem;

template <class Action>
auto Package::naming(const std::string& prefix, const Action& action) const {
  try {
    return action();
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with(name_ + ": ")) throw;
    throw Error(prefix + error.what());
  }
}

Package::Package(const detail::LazyBytes& file, std::string name, std::optional<fs::path> folder,
                 const LottieOptions& options)
    : name_(std::move(name)), folder_(std::move(folder)), limits_(options.limits) {
  if (folder_) files_ = detail::ByteSource::of_folder(*folder_ / ".");
  count_stored(file.size());
  const std::string_view bytes = json_ = file.read();
  if (bytes.starts_with("PK")) {
    open_archive(file, options);
  } else if (!options.animation.empty()) {
    throw Error(fmt::format("{}: no animation {}, since it is not a dotLottie file", name_,
                            in_quotes(options.animation)));
  } else if (detail::is_gzip(file)) {
    json_ = unpacked_ = naming(name_ + ": ", [&] {
      return detail::gunzip(bytes, [&](std::uint64_t size) { count_unpacked(size); });
    });
  }
}

void Package::count_stored(std::uint64_t bytes) {
  stored_bytes_ =
      detail::sum_within(stored_bytes_, bytes, limits_.file_bytes, "bytes", "file_bytes", name_);
}

void Package::count_unpacked(std::uint64_t bytes) {
  unpacked_bytes_ = detail::sum_within(unpacked_bytes_, bytes, limits_.unpacked_bytes,
                                       "unpacked bytes", "unpacked_bytes", name_);
}

void Package::open_archive(const detail::LazyBytes& file, const LottieOptions& options) {
  files_ = naming(name_ + ": ", [&] { return detail::ByteSource::of_zip(file); });
  is_archive_ = true;
  const std::optional<std::string> text = read_entry("manifest.json");
  if (!text) throw Error(name_ + ": not a dotLottie file: the archive has no manifest.json");
  const JsonDocument manifest(*text, name_ + ": manifest.json", limits_);
  for (const Json entry : manifest.root()["animations"]) animations_.push_back(entry["id"].id());
  if (animations_.empty()) manifest.root().fail("it lists no animation");

  const auto listed = [&](const std::string& id) {
    return std::ranges::count(animations_, id) > 0;
  };
  std::string id = options.animation;
  if (id.empty()) {
    id = manifest.root()["initial"]["animation"].id();                // Version 2.
    if (!listed(id)) id = manifest.root()["activeAnimationId"].id();  // Version 1.
    if (!listed(id)) id = animations_.front();
  } else if (!listed(id)) {
    throw Error(fmt::format("{}: no animation {}; it has {}", name_, in_quotes(id),
                            in_quotes(fmt::to_string(fmt::join(animations_, "\", \"")))));
  }
  std::optional<std::string> animation = read_entry("a/" + id + ".json");
  if (!animation) animation = read_entry("animations/" + id + ".json");
  if (!animation) throw Error(name_ + ": the archive lacks the animation " + in_quotes(id));
  animation_ = id;
  unpacked_ = std::move(*animation);
  json_ = unpacked_;
  list_themes(manifest.root());
}

void Package::list_themes(Json manifest) {
  has_state_machines_ = manifest["stateMachines"].size() + manifest["states"].size() > 0;
  Json listed = manifest["themes"];
  for (const Json entry : manifest["animations"]) {
    if (entry["id"].id() != animation_) continue;
    initial_theme_ = entry[entry["initialTheme"] ? "initialTheme" : "defaultTheme"].id();
    if (entry["themes"].size() > 0) listed = entry["themes"];
  }
  std::set<std::string> seen{""};
  const auto add = [&](const std::string& id) {
    if (seen.insert(id).second) themes_.push_back(id);
  };
  for (const Json theme : listed) add(theme.is_object() ? theme["id"].id() : theme.id());
  add(initial_theme_);
}

std::optional<std::string> Package::read_theme(const std::string& id) {
  std::optional<std::string> text = read_entry("t/" + id + ".json");
  return text ? text : read_entry("themes/" + id + ".json");
}

std::optional<std::string> Package::read_entry(const std::string& entry) {
  const fs::path path = detail::path_from_utf8(entry).relative_path();
  const auto count = [&](std::uint64_t size) {
    is_archive_ ? count_unpacked(size) : count_stored(size);
  };
  const auto bytes = naming(fmt::format("{}: {} ", name_, in_quotes(entry)), [&] {
    return files_.open(is_archive_ ? path : folder_.value_or("") / path, count);
  });
  return bytes ? std::optional(std::string(bytes->read())) : std::nullopt;
}

std::optional<std::string> Package::read_asset(std::string_view folder, std::string_view file) {
  if (detail::is_data_uri(file)) {
    count_unpacked(file.size() / 4 * 3);  // Through a slot, many assets may show the same image.
    try {
      return detail::decode_data_uri(file);
    } catch (const Error&) {
      return "";  // Which is reported as an image that cannot be read.
    }
  }
  std::string path = fmt::format("{}{}{}", folder, folder.empty() ? "" : "/", file);
  std::ranges::replace(path, '\\', '/');
  // To a browser the name is a URL, so an exporter may have written a space as %20.
  for (const std::string& name : {path, detail::percent_decoded(path)}) {
    if (name.find('\0') != std::string::npos) continue;
    if (!is_archive_) {
      if (std::optional<std::string> bytes = read_entry(name)) return bytes;
      continue;
    }
    for (const char* place : {"i/", "images/", "f/"}) {
      if (auto bytes = read_entry(place + name.substr(name.rfind('/') + 1))) return bytes;
    }
  }
  return std::nullopt;
}

}  // namespace gnomon::lottie
