#include <algorithm>
#include <bit>
#include <cstring>

#include <fmt/format.h>
#include <zlib.h>
#if GNOMON_HAS_ZSTD
#include <zstd.h>
#endif

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/block_image.hpp"
#include "gnomon/core/internal/left_out.hpp"

// DirectDraw Surface and KTX 2.0 files.
namespace gnomon::detail {
namespace {

/// A format, and its names in the files.
struct StoredFormat {
  BlockFormat format;
  bool is_signed;                     ///< Of BC4 and BC5.
  std::string_view four_cc;           ///< None, one or two.
  std::array<std::uint32_t, 2> dxgi;  ///< The first and the last.
  std::array<std::uint32_t, 2> vulkan;
};

constexpr std::array<StoredFormat, 11> stored_formats{{
    {BlockFormat::bc1_rgb, false, "", {1, 0}, {131, 132}},
    {BlockFormat::bc1, false, "DXT1", {70, 72}, {133, 134}},
    {BlockFormat::bc2, false, "DXT2 DXT3", {73, 75}, {135, 136}},
    {BlockFormat::bc3, false, "DXT4 DXT5", {76, 78}, {137, 138}},
    {BlockFormat::bc4, false, "ATI1 BC4U", {79, 80}, {139, 139}},
    {BlockFormat::bc4, true, "BC4S", {81, 81}, {140, 140}},
    {BlockFormat::bc5, false, "ATI2 BC5U", {82, 83}, {141, 141}},
    {BlockFormat::bc5, true, "BC5S", {84, 84}, {142, 142}},
    {BlockFormat::bc6h, false, "", {94, 95}, {143, 143}},
    {BlockFormat::bc6h_signed, false, "", {96, 96}, {144, 144}},
    {BlockFormat::bc7, false, "", {97, 99}, {145, 146}},
}};

enum Supercompression : std::uint32_t { not_packed, basis_lz, zstandard, zlib_stream };

/// What a file's header says. All of it is checked against the file's length.
class BlockFile {
 public:
  BlockFile(const LazyBytes& bytes, std::string_view name)
      : bytes_(bytes), name_(name), header_(bytes.part(0, 512).read()) {
    header_.starts_with("DDS ") ? read_dds() : read_ktx();
  }

  Size size() const { return size_; }
  BlockImage read() const;

 private:
  [[noreturn]] void refuse(std::string_view content) const {
    throw Error(fmt::format(
        "{}: {} is not supported; a DDS or KTX2 file must hold one picture in BC1 to BC7", name_,
        content));
  }
  [[noreturn]] void damaged(std::string_view cause) const {
    throw Error(fmt::format("{}: damaged image ({})", name_, cause));
  }

  template <class Number = std::uint32_t>
  Number number_at(std::size_t offset) const {
    if (offset + sizeof(Number) > header_.size()) damaged("cut short");
    Number number = 0;
    std::memcpy(&number, &header_[offset], sizeof number);
    return number;
  }

  void read_dds();
  void read_ktx();
  void check_shape(bool is_cube, bool is_volume, std::uint32_t layers) const;
  void set_format(std::array<std::uint32_t, 2> StoredFormat::*names, std::uint32_t number,
                  std::string_view kind);
  /// Returns the number of levels.
  std::size_t set_size(std::uint32_t width, std::uint32_t height, std::uint32_t levels);
  std::size_t level_bytes(std::size_t level) const;
  void add_level(std::uint64_t offset, std::uint64_t length);
  bool unpack(std::string_view packed, std::vector<std::uint8_t>& level) const;

  const LazyBytes& bytes_;
  std::string_view name_;
  std::string_view header_;
  StoredFormat stored_{};
  Size size_;
  std::uint32_t packing_ = not_packed;
  std::vector<LazyBytes> levels_;
};

void BlockFile::read_dds() {
  constexpr std::uint32_t has_four_cc = 4;
  constexpr std::uint32_t normal_map = 0x80000000;  // As NVIDIA's tools mark DXT5nm.
  constexpr std::uint32_t cube_map = 0x200;
  constexpr std::uint32_t volume = 0x200000;
  if (number_at(4) != 124) damaged("the DDS header has a wrong length");
  check_shape((number_at(112) & cube_map) != 0, (number_at(112) & volume) != 0, 1);
  const std::string_view four_cc = header_.substr(84, 4);
  // Formats of floats have small numbers in place of letters.
  if ((number_at(80) & has_four_cc) == 0 || number_at(84) < 256) refuse("uncompressed DDS");
  if (four_cc == "RXGB" || (four_cc == "DXT5" && (number_at(80) & normal_map) != 0)) {
    refuse("a normal map with X in alpha (DXT5nm)");
  }
  std::size_t offset = 128;
  if (four_cc == "DX10") {
    check_shape((number_at(136) & 4U) != 0, number_at(132) == 4, number_at(140));
    set_format(&StoredFormat::dxgi, number_at(128), "DXGI");
    offset += 20;
  } else {
    const auto is_named = [&](const StoredFormat& known) {
      return known.four_cc.starts_with(four_cc) || known.four_cc.ends_with(four_cc);
    };
    if (std::ranges::none_of(stored_formats, is_named))
      refuse(fmt::format("the FourCC 0x{:08X}", number_at(84)));
    stored_ = *std::ranges::find_if(stored_formats, is_named);
  }
  const std::size_t count = set_size(number_at(16), number_at(12), number_at(28));
  for (std::size_t i = 0; i < count; offset += level_bytes(i++)) add_level(offset, level_bytes(i));
}

void BlockFile::read_ktx() {
  if (!header_.starts_with("\xABKTX 20")) refuse("KTX 1");
  packing_ = number_at(44);
  const std::uint32_t format = number_at(12);
  if (format == 0 || packing_ == basis_lz) refuse("Basis Universal (ETC1S or UASTC)");
  if (format >= 147 && format <= 184) refuse(format < 157 ? "ETC2" : "ASTC");
  if (format < 131) refuse("uncompressed KTX2");
  if (packing_ > zlib_stream) refuse(fmt::format("supercompression scheme {}", packing_));
  if (packing_ == zstandard && !GNOMON_HAS_ZSTD) {
    throw_left_out("Zstandard's compression", "GNOMON_WITH_ZSTD", fmt::format("{}: ", name_));
  }
  check_shape(number_at(36) > 1, number_at(28) > 1, number_at(32));
  set_format(&StoredFormat::vulkan, format, "Vulkan");
  const std::size_t count = set_size(number_at(20), number_at(24), number_at(40));
  // What each packing can do at best.
  const std::uint64_t ratio = packing_ == zstandard ? 32768 : packing_ == zlib_stream ? 1032 : 1;
  for (std::size_t i = 0; i < count; ++i) {
    const auto length = number_at<std::uint64_t>(88 + 24 * i);
    add_level(number_at<std::uint64_t>(80 + 24 * i), length);
    const std::uint64_t unpacked =
        packing_ == not_packed ? length : number_at<std::uint64_t>(96 + 24 * i);
    if (unpacked != level_bytes(i) || unpacked > length * ratio) {
      damaged(fmt::format("level {} does not have the {} bytes that its size needs", i,
                          level_bytes(i)));
    }
  }
}

void BlockFile::check_shape(bool is_cube, bool is_volume, std::uint32_t layers) const {
  if (is_cube) refuse("a cube map");
  if (is_volume) refuse("a volume texture");
  if (layers > 1) refuse("a texture array");
}

void BlockFile::set_format(std::array<std::uint32_t, 2> StoredFormat::*names, std::uint32_t number,
                           std::string_view kind) {
  for (const StoredFormat& known : stored_formats) {
    stored_ = known;
    if (number >= (known.*names)[0] && number <= (known.*names)[1]) return;
  }
  refuse(fmt::format("{} format {}", kind, number));
}

std::size_t BlockFile::set_size(std::uint32_t width, std::uint32_t height, std::uint32_t levels) {
  const std::uint32_t longest = std::max(width, height);
  if (width == 0 || height == 0 || longest > max_image_side) {
    throw Error(fmt::format("{}: the image is {}x{}, but each side must be 1 to {} pixels", name_,
                            width, height, max_image_side));
  }
  if (levels > static_cast<std::uint32_t>(std::bit_width(longest))) {
    damaged(fmt::format("{}x{} pixels cannot have {} levels", width, height, levels));
  }
  size_ = {static_cast<int>(width), static_cast<int>(height)};
  return std::max(levels, 1U);
}

std::size_t BlockFile::level_bytes(std::size_t level) const {
  const Size size{std::max(size_.width >> level, 1), std::max(size_.height >> level, 1)};
  return size_in_blocks(size).area() * block_bytes(stored_.format);
}

void BlockFile::add_level(std::uint64_t offset, std::uint64_t length) {
  if (offset > bytes_.size() || length > bytes_.size() - offset) {
    damaged(fmt::format("cut short in level {} of {}x{} pixels", levels_.size(), size_.width,
                        size_.height));
  }
  levels_.push_back(bytes_.part(offset, length));
}

bool BlockFile::unpack(std::string_view packed, std::vector<std::uint8_t>& level) const {
#if GNOMON_HAS_ZSTD
  if (packing_ == zstandard) {
    return ZSTD_decompress(level.data(), level.size(), packed.data(), packed.size()) ==
           level.size();
  }
#endif
  if (packing_ == not_packed)
    return packed.copy(reinterpret_cast<char*>(level.data()), level.size()) == level.size();
  uLongf length = level.size();
  return uncompress(level.data(), &length, reinterpret_cast<const Bytef*>(packed.data()),
                    packed.size()) == Z_OK &&
         length == level.size();
}

BlockImage BlockFile::read() const {
  BlockImage image{stored_.format, size_};
  std::string buffer;
  for (std::size_t i = 0; i < levels_.size(); ++i) {
    std::vector<std::uint8_t>& level = image.levels.emplace_back(level_bytes(i));
    if (!unpack(levels_[i].read_once(buffer), level))
      damaged(fmt::format("level {} cannot be unpacked", i));
    // Adding 128 to signed endpoints keeps their order, and so what the indices mean.
    for (std::size_t block = 0; stored_.is_signed && block < level.size(); block += 8) {
      level[block] ^= 0x80U;
      level[block + 1] ^= 0x80U;
    }
  }
  return image;
}

}  // namespace

bool is_block_file(const LazyBytes& bytes) {
  return bytes.starts_with("DDS ") || bytes.starts_with("\xABKTX ");
}

Size block_file_size(const LazyBytes& bytes, std::string_view name) {
  return BlockFile(bytes, name).size();
}

BlockImage parse_block_file(const LazyBytes& bytes, std::string_view name) {
  return BlockFile(bytes, name).read();
}

}  // namespace gnomon::detail
