#include "sources.hpp"

#include <algorithm>
#include <charconv>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon::io {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_path = 4096;

bool is_file(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// With links followed, as far as the path exists.
fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(fs::absolute(path, ignored), ignored);
}

}  // namespace

Sources::Sources(const fs::path& model, const ModelOptions& options,
                 std::vector<detail::FileStamp>& stamps)
    : model_(fs::absolute(model)), limit_(options.limits.file_bytes), stamps_(stamps) {
  if (options.confine_to.empty()) return;
  std::error_code error;
  confine_to_ = fs::canonical(options.confine_to, error);
  if (error) {
    throw Error(fmt::format("cannot confine loading to {}: {}", options.confine_to.string(),
                            error.message()));
  }
}

bool Sources::is_permitted(const fs::path& path) const {
  return detail::lies_within(path, confine_to_);
}

LazyBytes Sources::open(const fs::path& path) {
  const fs::path key = real_path(path);
  if (const auto known = contents_.find(key); known != contents_.end()) return known->second;
  if (!is_permitted(path)) {
    throw Error(fmt::format("lies outside {}, to which loading is confined", confine_to_.string()));
  }
  stamps_.push_back(detail::FileStamp::of(path));
  std::error_code error;
  const std::uintmax_t size = fs::file_size(path, error);
  if (error) throw Error("cannot read: " + error.message());
  bytes_read_ = detail::sum_within(bytes_read_, size, limit_, "bytes", "file_bytes");
  return contents_[key] = LazyBytes::of_file(path);
}

std::optional<fs::path> Sources::find(std::string_view name) {
  std::string text(name);
  std::ranges::replace(text, '\\', '/');
  if (text.starts_with("file:")) {
    text.erase(0, text.starts_with("file://") ? 7 : 5);
  } else if (const std::size_t colon = text.find("://"); colon > 1 && colon < text.find('/')) {
    throw Error("is a URL, and none is ever fetched");
  }
  if (text.empty() || text.size() > longest_path || text.find('\0') != std::string::npos) return {};

  const fs::path folder = model_.parent_path();
  const fs::path written(std::u8string(text.begin(), text.end()));
  const bool on_network = text.starts_with("//");
  const bool permitted = !on_network && is_permitted(folder / written);
  if (permitted && is_file(folder / written)) return folder / written;

  // Ever shorter tails of the path beside the model, then the bare name where exporters put images.
  constexpr std::size_t longest_tail = 16;
  const std::vector<fs::path> steps(written.begin(), written.end());
  std::vector<fs::path> guesses;
  for (auto step = steps.rbegin(); step != steps.rend() && !step->has_root_path(); ++step) {
    guesses.insert(guesses.begin(), guesses.empty() ? *step : *step / guesses.front());
    if (guesses.size() == longest_tail) break;
  }
  for (const fs::path& place : {fs::path("textures"), model_.filename().replace_extension(".fbm"),
                                fs::path("../textures")}) {
    guesses.push_back(place / written.filename());
  }
  for (const fs::path& guess : guesses) {
    if (auto found = find_ignoring_case(folder, guess); found && is_permitted(*found)) return found;
  }

  if (!permitted && !on_network) {
    throw Error(fmt::format("lies outside {}, to which loading is confined", confine_to_.string()));
  }
  if (permitted) stamps_.push_back(detail::FileStamp::of(folder / written));
  return {};
}

LazyBytes Sources::open_named(std::string_view name, bool is_uri) {
  const std::string decoded = is_uri ? percent_decoded(name) : std::string(name);
  try {
    auto path = find(decoded);
    if (!path && decoded != name) path = find(name);  // Some exporters do not escape a '%'.
    if (!path) throw Error("was not found");
    return open(*path);
  } catch (const Error& error) {
    throw Error(fmt::format("\"{}\" {}", decoded, error.what()));
  }
}

std::optional<fs::path> Sources::find_ignoring_case(fs::path folder, const fs::path& relative) {
  std::error_code error;
  for (const fs::path& step : relative) {
    if (fs::exists(folder / step, error)) {
      folder /= step;
      continue;
    }
    if (!is_permitted(folder)) return {};
    const auto [listing, is_new] = listings_.try_emplace(folder);
    if (is_new) {
      for (fs::directory_iterator entry(folder, error), end; entry != end; entry.increment(error)) {
        fs::path& known = listing->second[lower_case(entry->path().filename().string())];
        if (known.empty() || entry->path() < known) known = entry->path();
      }
    }
    const auto match = listing->second.find(lower_case(step.string()));
    if (match == listing->second.end()) return {};
    folder = match->second;
  }
  return is_file(folder) ? std::optional(folder) : std::nullopt;
}

std::string lower_case(std::string text) {
  for (char& letter : text) {
    if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
  }
  return text;
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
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
  return io::real_path(std::filesystem::absolute(path, ignored).parent_path()) / path.filename();
}

bool detail::lies_within(const std::filesystem::path& path, const std::filesystem::path& folder) {
  if (folder.empty()) return true;
  const std::filesystem::path relative =
      io::real_path(path).lexically_relative(io::real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

}  // namespace gnomon
