#include "images.hpp"

#include <algorithm>
#include <memory>

#include <fmt/core.h>
#include <glib.h>
#include <zlib.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/image.hpp"

#include "css.hpp"

namespace gnomon::svg {
namespace {

std::uint32_t big_endian_at(std::string_view bytes, std::size_t offset) {
  std::uint32_t number = 0;
  for (const char byte : bytes.substr(offset, 4)) {
    number = number << 8U | static_cast<unsigned char>(byte);
  }
  return number;
}

/// The checksums show damage without decoding. See the PNG specification, "Chunk layout".
void require_intact_png(std::string_view bytes, std::string_view name) {
  constexpr std::size_t signature = 8;
  constexpr std::size_t framing = 12;
  bytes.remove_prefix(std::min(signature, bytes.size()));
  while (bytes.size() >= framing && big_endian_at(bytes, 0) <= bytes.size() - framing) {
    const std::string_view chunk = bytes.substr(4, 4 + big_endian_at(bytes, 0));
    if (chunk.starts_with("IEND")) return;
    const bool is_critical = g_ascii_isupper(chunk[0]);
    if (is_critical && crc32_z(0, reinterpret_cast<const Bytef*>(chunk.data()), chunk.size()) !=
                           big_endian_at(bytes, 4 + chunk.size())) {
      throw Error(fmt::format("{}: damaged image (wrong checksum)", name));
    }
    bytes.remove_prefix(chunk.size() + 8);
  }
  throw Error(fmt::format("{}: damaged image (cut short)", name));
}

}  // namespace

std::string unescape_uri(const std::string& text) {
  const std::unique_ptr<char, void (*)(void*)> plain(g_uri_unescape_string(text.c_str(), nullptr),
                                                     g_free);
  return plain ? plain.get() : text;
}

std::string decode_data_uri(const std::string& uri) {
  const std::size_t comma = std::min(uri.find(','), uri.size() - 1);
  std::string data = unescape_uri(uri.substr(comma + 1));
  if (!std::string_view(uri).substr(0, comma).ends_with("base64") || data.size() < 2) return data;
  gsize size = 0;
  g_base64_decode_inplace(data.data(), &size);
  data.resize(size);
  return data;
}

std::string data_uri(std::string_view image_type, std::string_view bytes) {
  const std::unique_ptr<char, void (*)(void*)> text(
      g_base64_encode(reinterpret_cast<const guchar*>(bytes.data()), bytes.size()), g_free);
  return fmt::format("data:image/{};base64,{}", image_type, text.get());
}

std::string_view native_image_type(std::string_view bytes) {
  if (bytes.starts_with("\x89PNG")) return "png";
  if (bytes.starts_with("\xFF\xD8")) return "jpeg";
  if (bytes.starts_with("GIF")) return "gif";
  return bytes.starts_with("BM") ? "bmp" : "";
}

bool is_named_as(const std::filesystem::path& file, std::string_view image_type) {
  const std::string extension = in_lower_case(file.extension().string());
  return (extension == ".jpg" ? ".jpeg" : extension) == fmt::format(".{}", image_type);
}

void require_intact(std::string_view bytes, std::string_view name) {
  if (native_image_type(bytes) == "png") return require_intact_png(bytes, name);
  parse_image(bytes, name);
}

std::string address_of(const std::filesystem::path& file, const std::string& href) {
  const std::size_t fragment = std::min(href.find('#'), href.size());
  const std::string name = href.substr(0, fragment);
  const bool has_stray_percent = name.find('%') != std::string::npos && unescape_uri(name) == name;
  const std::size_t start = name.starts_with("file://") ? 7 : 0;
  if (!has_stray_percent && name.find_first_of("?:\\", start) == std::string::npos) return href;
  const std::unique_ptr<char, void (*)(void*)> uri(
      g_filename_to_uri(file.string().c_str(), nullptr, nullptr), g_free);
  return uri ? uri.get() + href.substr(fragment) : href;
}

}  // namespace gnomon::svg
