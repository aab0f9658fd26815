#include "files.hpp"

#include <optional>
#include <string>

#include <fmt/format.h>

#include "gnomon/core/internal/file.hpp"

namespace gnomon::cli {
namespace {

struct NumberPlace {
  std::size_t begin;
  std::size_t end;
  int width;
};

std::optional<NumberPlace> find_number_place(std::string_view pattern) {
  std::optional<NumberPlace> last;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    const std::string_view rest = pattern.substr(at);
    if (rest.starts_with("%d")) last = {at, at + 2, 1};
    if (rest.size() >= 4 && rest.starts_with("%0") && rest[2] >= '1' && rest[2] <= '9' &&
        rest[3] == 'd') {
      last = {at, at + 4, rest[2] - '0'};
    }
  }
  return last;
}

}  // namespace

FileKind kind_of(const std::filesystem::path& file) {
  const std::string extension = detail::lower_case_extension(file);
  if (extension == ".json" || extension == ".lottie" || extension == ".lot" ||
      extension == ".tgs") {
    return FileKind::lottie;
  }
  if (extension == ".svg" || extension == ".svgz") return FileKind::svg;
  if (extension == ".gnomon") return FileKind::scene;
  if (extension == ".hdr") return FileKind::panorama;
  return FileKind::model;
}

bool is_artwork(const std::filesystem::path& file) {
  const FileKind kind = kind_of(file);
  return kind == FileKind::lottie || kind == FileKind::svg;
}

bool is_frame_pattern(std::string_view pattern) { return find_number_place(pattern).has_value(); }

std::filesystem::path frame_path(std::string_view pattern, int frame) {
  const std::optional<NumberPlace> place = find_number_place(pattern);
  if (!place) return pattern;
  return fmt::format("{}{:0{}}{}", pattern.substr(0, place->begin), frame, place->width,
                     pattern.substr(place->end));
}

}  // namespace gnomon::cli
