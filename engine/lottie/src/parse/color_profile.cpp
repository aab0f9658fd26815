#include "parse/color_profile.hpp"

#include <algorithm>
#include <memory>
#include <string>

#include <lcms2.h>
#include <zlib.h>

#include "gnomon/core/internal/numbers.hpp"

namespace gnomon::lottie {
namespace {

using namespace std::string_view_literals;

constexpr std::size_t max_profile_bytes = 1U << 20U;

/// What is left from `offset` on, which may be past the end.
std::string_view bytes_from(std::string_view bytes, std::size_t offset) {
  return bytes.substr(std::min(offset, bytes.size()));
}

/// A chunk is its length, its name, its data and a checksum. iCCP holds a title, a zero, a method
/// byte and the deflated profile.
std::string png_profile(std::string_view file) {
  for (std::string_view chunk = bytes_from(file, 8); chunk.size() > 12;) {
    const std::string_view data = chunk.substr(8, detail::unsigned_at(chunk, 0, 4));
    if (chunk.substr(4, 4) == "iCCP") {
      const std::string_view packed = bytes_from(data, data.find('\0') + 2);
      std::string profile(max_profile_bytes, '\0');
      uLongf size = profile.size();
      const int status = uncompress(reinterpret_cast<Bytef*>(profile.data()), &size,
                                    reinterpret_cast<const Bytef*>(packed.data()), packed.size());
      return profile.substr(0, status == Z_OK ? size : 0);
    }
    chunk = bytes_from(chunk, 12 + data.size());
  }
  return {};
}

/// A segment is its marker, its length and its data. The profile is spread over APP2 segments,
/// each with a title and two counting bytes.
std::string jpeg_profile(std::string_view file) {
  constexpr std::string_view title = "ICC_PROFILE\0"sv;
  std::string profile;
  std::string_view segment = bytes_from(file, 2);
  while (segment.size() > 4 && segment[0] == '\xFF' && segment[1] != '\xDA') {
    const std::size_t length = detail::unsigned_at(segment, 2, 2);
    const std::string_view data = bytes_from(segment.substr(2, length), 2);
    if (segment[1] == '\xE2' && data.starts_with(title)) {
      profile += bytes_from(data, title.size() + 2);
    }
    segment = bytes_from(segment, 2 + length);
  }
  return profile;
}

/// Only the chunk right after the extended header may be a profile, and a profile states its size.
std::string webp_profile(std::string_view file) {
  if (!bytes_from(file, 30).starts_with("ICCP")) return {};
  const std::string_view profile = bytes_from(file, 38);
  return std::string(profile.substr(0, detail::unsigned_at(profile, 0, 4)));
}

std::string profile_of(std::string_view file) {
  if (file.starts_with("\x89PNG")) return png_profile(file);
  if (file.starts_with("\xFF\xD8")) return jpeg_profile(file);
  return file.starts_with("RIFF") ? webp_profile(file) : "";
}

}  // namespace

void convert_to_srgb(Image& image, std::string_view file) {
  const std::string bytes = profile_of(file);
  if (bytes.empty() || bytes.size() > max_profile_bytes) return;
  using Profile = std::unique_ptr<void, decltype(&cmsCloseProfile)>;
  const Profile own(cmsOpenProfileFromMem(bytes.data(), bytes.size()), cmsCloseProfile);
  const Profile srgb(cmsCreate_sRGBProfile(), cmsCloseProfile);
  if (!own) return;
  const std::unique_ptr<void, decltype(&cmsDeleteTransform)> transform(
      cmsCreateTransform(own.get(), TYPE_RGBA_8, srgb.get(), TYPE_RGBA_8, INTENT_PERCEPTUAL, 0),
      cmsDeleteTransform);
  if (!transform) return;
  cmsDoTransform(transform.get(), image.pixels.data(), image.pixels.data(), image.pixels.size());
}

}  // namespace gnomon::lottie
