#include "sources.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gnomon/core/error.hpp"

namespace gnomon::io {
namespace {

namespace fs = std::filesystem;

/// The path itself, or the file on the way to it: "game.zip" for "game.zip/ships/a.glb".
fs::path outermost_file(const fs::path& path) {
  std::error_code ignored;
  fs::path file = path;
  while (!fs::exists(file, ignored) && file.has_relative_path()) file = file.parent_path();
  return fs::is_regular_file(file, ignored) ? file : path;
}

/// Ever shorter tails of a path, then its bare name where exporters put images.
std::vector<fs::path> guesses_for(const fs::path& written, const fs::path& model) {
  constexpr std::size_t longest_tail = 16;
  const std::vector<fs::path> steps(written.begin(), written.end());
  std::vector<fs::path> guesses;
  for (auto step = steps.rbegin(); step != steps.rend() && !step->has_root_path(); ++step) {
    guesses.insert(guesses.begin(), guesses.empty() ? *step : *step / guesses.front());
    if (guesses.size() == longest_tail) break;
  }
  for (const fs::path& place : {fs::path("textures"), model.filename().replace_extension(".fbm"),
                                fs::path("../textures")}) {
    guesses.push_back(place / written.filename());
  }
  return guesses;
}

}  // namespace

Sources::Sources(const fs::path& model, std::optional<std::string_view> memory,
                 const ModelOptions& options, std::vector<detail::FileStamp>& stamps)
    : options_(options), stamps_(stamps), on_disk_(!memory || !options.confine_to.empty()) {
  const fs::path& confine_to = options.confine_to;
  std::error_code error;
  if (!confine_to.empty() && fs::canonical(confine_to, error).empty()) {
    throw Error(
        fmt::format("cannot confine loading to {}: {}", confine_to.string(), error.message()));
  }
  if (on_disk_) files_ = detail::ByteSource::of_folder(confine_to);
  fs::path entry;
  if (memory) {
    model_ = confine_to / model.relative_path();
    entry = model;
    count(memory->size());
    bytes_ = LazyBytes(*memory);
  } else {
    model_ = fs::absolute(model);
    const fs::path file = outermost_file(model_);
    if (!files_.permits(file)) throw Error(detail::outside_of(confine_to));
    stamps_.push_back(detail::FileStamp::of(file));
    if (fs::file_size(file, error) == UINTMAX_MAX) throw Error("cannot read: " + error.message());
    bytes_ = LazyBytes::of_file(file);
    if (file != model_) entry = model_.lexically_relative(file);
    if (!detail::is_zip(bytes_)) {
      if (!entry.empty()) throw Error(fmt::format("{} is not a zip archive", file.string()));
      count(bytes_.size());
    }
  }
  if (detail::is_zip(bytes_)) open_archive(is_model_file(entry) ? entry : fs::path());
  if (detail::is_gzip(bytes_)) {
    bytes_ = LazyBytes::owning(detail::gunzip(bytes_.read(), [&](auto size) { count(size); }));
    if (detail::lower_case_extension(model_) == ".gz") model_.replace_extension();
  }
}

void Sources::open_archive(const fs::path& entry) {
  files_ = detail::ByteSource::of_zip(bytes_);
  on_disk_ = false;
  model_ = entry;
  if (entry.empty()) {
    std::vector<std::string> models = files_.entries();
    std::erase_if(models, [](const std::string& name) {
      return !is_model_file(name) || name.starts_with("__MACOSX/");
    });
    if (models.empty()) throw Error("the archive holds no model");
    if (models.size() > 1) {
      throw Error(fmt::format("add one of the archive's {} models to the path: {}", models.size(),
                              fmt::join(models, ", ")));
    }
    model_ = std::u8string(models[0].begin(), models[0].end());
  }
  const auto bytes = files_.open(model_, [&](auto size) { count(size); });
  if (!bytes) throw Error("the archive has no such file");
  bytes_ = *bytes;
}

void Sources::count(std::uint64_t bytes) {
  bytes_read_ =
      detail::sum_within(bytes_read_, bytes, options_.limits.file_bytes, "bytes", "file_bytes");
}

bool Sources::permits(const fs::path& path, Use use) {
  if (!on_disk_) return true;
  if (!options_.confine_to.empty()) return files_.permits(path);
  const fs::path folder = model_.parent_path();
  if (detail::lies_within(path, folder)) return true;
  // A link named "textures" is not followed: a download could bring one that leads anywhere.
  const fs::path beside =
      detail::real_path(path).lexically_relative(detail::real_path(folder).parent_path());
  if (use == Use::image && !beside.empty() && lower_case(beside.begin()->string()) == "textures") {
    return true;
  }
  if (std::error_code ignored; use != Use::buffer && fs::exists(path, ignored)) {
    names_far_files_ = true;
  }
  return use != Use::buffer && options_.named_by_scene_file;
}

std::optional<fs::path> Sources::find(std::string_view name, Use use) {
  const fs::path written = detail::path_from_text(name);
  if (written.empty()) return {};
  const fs::path folder = model_.parent_path();
  const auto usable = [&](const fs::path& relative) {
    std::optional<fs::path> found = files_.find(folder / relative);
    return found && permits(*found, use) ? found : std::nullopt;
  };
  const std::string text = written.generic_string();
  const bool on_network = text.starts_with("//");
  if (auto found = on_network ? std::nullopt : usable(written)) return found;

  const bool refused = !on_network && !permits(folder / written, use);
  const fs::path& confinement = options_.confine_to.empty() ? folder : options_.confine_to;
  for (const fs::path& guess : guesses_for(written, model_)) {
    auto found = usable(guess);
    if (!found) continue;
    // A path on the author's machine is expected to be wrong, and one within the model's is not.
    const bool was_meant = refused ? files_.find(folder / written).has_value()
                                   : written.has_parent_path() && written.is_relative() &&
                                         !text.starts_with('.') && text.find(':') > text.size();
    if (was_meant) {
      stand_ins_.insert(fmt::format("\"{}\" stands in for \"{}\", which {}", guess.string(), name,
                                    refused ? detail::outside_of(confinement) : "was not found"));
    }
    return found;
  }
  if (refused) throw Error(detail::outside_of(confinement));
  if (on_disk_ && !on_network) stamps_.push_back(detail::FileStamp::of(folder / written));
  return {};
}

LazyBytes Sources::open(std::string_view name, Use use, bool is_uri) {
  const std::string decoded = is_uri ? percent_decoded(name) : std::string(name);
  try {
    auto path = find(decoded, use);
    if (!path && decoded != name) path = find(name, use);  // Some exporters do not escape a '%'.
    if (!path && use == Use::buffer) {
      missing_buffer_ = model_.parent_path() / detail::path_from_text(decoded);
    }
    if (!path) throw Error("was not found");
    const fs::path key = on_disk_ ? detail::real_path(*path) : *path;
    if (const auto known = contents_.find(key); known != contents_.end()) return known->second;
    if (on_disk_) {
      stamps_.push_back(detail::FileStamp::of(*path));
      has_far_buffers_ |= use == Use::buffer && !detail::lies_within(key, model_.parent_path());
    }
    const auto bytes = files_.open(*path, [&](auto size) { count(size); });
    if (!bytes) throw Error("was not found");
    return contents_[key] = *bytes;
  } catch (const Error& error) {
    throw Error(fmt::format("\"{}\" {}", decoded, error.what()));
  }
}

void Sources::report_to(detail::Blueprint& blueprint) const {
  constexpr std::size_t most_warnings = 200;
  for (const std::string& message : stand_ins_) {
    if (blueprint.warnings.size() >= most_warnings) break;
    blueprint.warnings.push_back(detail::printable(message));
  }
  blueprint.names_far_files = names_far_files_;
  blueprint.has_far_buffers = has_far_buffers_;
}

}  // namespace gnomon::io

namespace gnomon {

std::string detail::printable(std::string_view text) {
  constexpr std::size_t longest = 600;
  std::string line(text.substr(0, longest));
  std::ranges::replace_if(
      line, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; }, ' ');
  return text.size() > longest ? line + "..." : line;
}

std::filesystem::path detail::absolute_path(const std::filesystem::path& path) {
  std::error_code ignored;
  return real_path(std::filesystem::absolute(path, ignored).parent_path()) / path.filename();
}

bool detail::opens_by_path(const ModelFile& file) {
  std::error_code ignored;
  return std::filesystem::is_regular_file(io::outermost_file(file.path()), ignored) &&
         !ModelFileAccess::snapshot(file)->has_far_buffers;
}

}  // namespace gnomon
