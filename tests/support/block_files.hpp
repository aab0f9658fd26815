#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/size.hpp"

// DDS and KTX2 files, with only those fields set that Gnomon reads.
namespace gnomon::test {

/// Overwrites four bytes with a little-endian number.
inline std::string with_number(std::string file, std::size_t offset, std::size_t number) {
  for (std::size_t i = 0; i < 4; ++i) file.at(offset + i) = static_cast<char>(number >> 8 * i);
  return file;
}

/// `blocks` has all levels. With the FourCC "DX10", `dxgi` is the format.
inline std::string dds_file(std::string_view four_cc, Size size, std::string_view blocks,
                            int levels = 1, int dxgi = 0) {
  std::string file(four_cc == "DX10" ? 148 : 128, '\0');
  file.replace(0, 4, "DDS ").replace(84, 4, four_cc);
  for (const auto& [offset, number] :
       {std::pair{4, 124}, {12, size.height}, {16, size.width}, {28, levels}, {76, 32}, {80, 4}}) {
    file = with_number(file, offset, number);
  }
  if (four_cc == "DX10") file = with_number(with_number(file, 128, dxgi), 132, 3);
  return file.append(blocks);
}

/// The smallest level is stored first, as tools do it.
inline std::string ktx2_file(int vulkan_format, Size size, const std::vector<std::string>& levels) {
  std::string file(80 + 24 * levels.size(), '\0');
  file.replace(0, 12, "\xABKTX 20\xBB\r\n\x1A\n");
  for (const auto& [offset, number] :
       {std::pair{12, vulkan_format}, {20, size.width}, {24, size.height}, {36, 1}}) {
    file = with_number(file, offset, number);
  }
  file = with_number(file, 40, levels.size());
  for (std::size_t i = levels.size(); i-- > 0;) {
    file = with_number(file, 80 + 24 * i, file.size());
    file = with_number(with_number(file, 88 + 24 * i, levels[i].size()), 96 + 24 * i,
                       levels[i].size());
    file += levels[i];
  }
  return file;
}

/// So many BC1 blocks of one colour, which is in five, six and five bits.
inline std::string plain_bc1(std::uint16_t color, int count = 1) {
  std::string blocks;
  for (int i = 0; i < count; ++i) blocks += with_number(std::string(8, '\0'), 0, color);
  return blocks;
}

}  // namespace gnomon::test
