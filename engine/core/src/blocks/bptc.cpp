#include "bptc.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <string_view>

#include <glm/glm.hpp>
#include <glm/gtc/packing.hpp>

// The tables are those of the Khronos Data Format Specification, "BPTC Compressed Texture Image
// Formats".
namespace gnomon::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

/// Takes a block's bits, from the lowest.
class BlockBits {
 public:
  explicit BlockBits(const std::uint8_t* block) { std::memcpy(words_.data(), block, 16); }

  int take(int count) {
    if (count == 0) return 0;
    const auto value = static_cast<int>(words_[0] & ((1U << count) - 1));
    words_ = {words_[0] >> count | words_[1] << (64 - count), words_[1] >> count};
    return value;
  }

 private:
  std::array<std::uint64_t, 2> words_{};
};

/// For each partition, the subset of each texel, in one bit and in two.
constexpr std::array<std::uint16_t, 64> two_subsets{
    0xCCCC, 0x8888, 0xEEEE, 0xECC8, 0xC880, 0xFEEC, 0xFEC8, 0xEC80, 0xC800, 0xFFEC, 0xFE80,
    0xE800, 0xFFE8, 0xFF00, 0xFFF0, 0xF000, 0xF710, 0x008E, 0x7100, 0x08CE, 0x008C, 0x7310,
    0x3100, 0x8CCE, 0x088C, 0x3110, 0x6666, 0x366C, 0x17E8, 0x0FF0, 0x718E, 0x399C, 0xAAAA,
    0xF0F0, 0x5A5A, 0x33CC, 0x3C3C, 0x55AA, 0x9696, 0xA55A, 0x73CE, 0x13C8, 0x324C, 0x3BDC,
    0x6996, 0xC33C, 0x9966, 0x0660, 0x0272, 0x04E4, 0x4E40, 0x2720, 0xC936, 0x936C, 0x39C6,
    0x639C, 0x9336, 0x9CC6, 0x817E, 0xE718, 0xCCF0, 0x0FCC, 0x7744, 0xEE22};
constexpr std::array<std::uint32_t, 64> three_subsets{
    0xAA685050, 0x6A5A5040, 0x5A5A4200, 0x5450A0A8, 0xA5A50000, 0xA0A05050, 0x5555A0A0, 0x5A5A5050,
    0xAA550000, 0xAA555500, 0xAAAA5500, 0x90909090, 0x94949494, 0xA4A4A4A4, 0xA9A59450, 0x2A0A4250,
    0xA5945040, 0x0A425054, 0xA5A5A500, 0x55A0A0A0, 0xA8A85454, 0x6A6A4040, 0xA4A45000, 0x1A1A0500,
    0x0050A4A4, 0xAAA59090, 0x14696914, 0x69691400, 0xA08585A0, 0xAA821414, 0x50A4A450, 0x6A5A0200,
    0xA9A58000, 0x5090A0A8, 0xA8A09050, 0x24242424, 0x00AA5500, 0x24924924, 0x24499224, 0x50A50A50,
    0x500AA550, 0xAAAA4444, 0x66660000, 0xA5A0A5A0, 0x50A050A0, 0x69286928, 0x44AAAA44, 0x66666600,
    0xAA444444, 0x54A854A8, 0x95809580, 0x96969600, 0xA85454A8, 0x80959580, 0xAA141414, 0x96960000,
    0xAAAA1414, 0xA05050A0, 0xA0A5A5A0, 0x96000000, 0x40804080, 0xA9A8A9A8, 0xAAAAAA44, 0x2A4A5254};

/// For each partition a hexadecimal digit: the anchor of the second subset of two, and of the
/// second and third of three.
constexpr std::array<std::string_view, 3> anchors{
    "FFFFFFFFFFFFFFFFF282288F28228822FF6828FF28222FF66268FF22FFFFF22F",
    "33FF83FF88666533338F336A588685FF8F356A8FF3F5FFFF3F55585A5A8DFC33",
    "F883FF38FFFFFFF8F8F3F8F83F6AFFA8F3FAA89A6F8F3668F3FFFFFFFFFF3FF8"};

int digit_value(char digit) { return digit <= '9' ? digit - '0' : digit - 'A' + 10; }

/// How a block's texels are shared out among its pairs of endpoints.
struct Partition {
  int subsets = 1;
  int number = 0;

  std::size_t subset_of(int texel) const {
    if (subsets == 1) return 0;
    return subsets == 2 ? two_subsets[number] >> texel & 1U
                        : three_subsets[number] >> 2 * texel & 3U;
  }

  /// An anchor's index is stored without its highest bit.
  bool is_anchor(int texel) const {
    const auto is_in = [&](int table) { return digit_value(anchors[table][number]) == texel; };
    return texel == 0 || (subsets == 2 && is_in(0)) || (subsets == 3 && (is_in(1) || is_in(2)));
  }
};

/// From 0 to 64.
int weight_of_index(int index, int bits) {
  const int last = (1 << bits) - 1;
  return (64 * index + last / 2) / last;
}

std::array<int, 16> take_weights(BlockBits& bits, int index_bits, Partition partition) {
  std::array<int, 16> weights{};
  for (int i = 0; i < 16; ++i) {
    weights[i] =
        weight_of_index(bits.take(index_bits - (partition.is_anchor(i) ? 1 : 0)), index_bits);
  }
  return weights;
}

int between_endpoints(int from, int to, int weight) {
  return (from * (64 - weight) + to * weight + 32) >> 6;
}

/// Counts of subsets, and of bits.
struct Bc7Mode {
  int subsets, partition, rotation, selector, color, alpha, own_p, shared_p, index, second_index;
};

constexpr std::array<Bc7Mode, 8> bc7_modes{{{3, 4, 0, 0, 4, 0, 1, 0, 3, 0},
                                            {2, 6, 0, 0, 6, 0, 0, 1, 3, 0},
                                            {3, 6, 0, 0, 5, 0, 0, 0, 2, 0},
                                            {2, 6, 0, 0, 7, 0, 1, 0, 2, 0},
                                            {1, 0, 2, 1, 5, 6, 0, 0, 2, 3},
                                            {1, 0, 2, 0, 7, 8, 0, 0, 2, 2},
                                            {1, 0, 0, 0, 7, 7, 1, 0, 4, 0},
                                            {2, 6, 0, 0, 5, 5, 1, 0, 2, 0}}};

/// In eight bits.
std::array<glm::ivec4, 6> take_bc7_endpoints(BlockBits& bits, const Bc7Mode& mode) {
  const glm::ivec4 stored(mode.color, mode.color, mode.color, mode.alpha);
  std::array<glm::ivec4, 6> ends{};
  for (int c = 0; c < 4; ++c) {
    for (int e = 0; e < 2 * mode.subsets; ++e) ends[e][c] = bits.take(stored[c]);
  }
  const int p_bits = mode.own_p + mode.shared_p;
  for (int e = 0, p = 0; e < 2 * mode.subsets; ++e) {
    if (mode.shared_p == 0 || e % 2 == 0) p = bits.take(p_bits);
    ends[e] = (ends[e] << p_bits | p) << (8 - p_bits - stored);
    ends[e] = ends[e] | ends[e] >> (stored + p_bits);
    if (mode.alpha == 0) ends[e].a = 255;
  }
  return ends;
}

/// The runs of bits that follow a mode's number: the channel, the endpoint from w to z, and the
/// first and last bit.
std::string_view bc6h_layout(int mode) {
  // clang-format off
  switch (mode) {
    case 0: return "gy44 by44 bz44 rw09 gw09 bw09 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 "
                   "ry04 bz22 rz04 bz33";
    case 1: return "gy55 gz45 rw06 bz01 by44 gw06 by55 bz22 gy44 bw06 bz33 bz54 rx05 gy03 gx05 "
                   "gz03 bx05 by03 ry05 rz05";
    case 2: return "rw09 gw09 bw09 rx04 rwAA gy03 gx03 gwAA bz00 gz03 bx03 bwAA bz11 by03 ry04 "
                   "bz22 rz04 bz33";
    case 6: return "rw09 gw09 bw09 rx03 rwAA gz44 gy03 gx04 gwAA gz03 bx03 bwAA bz11 by03 ry03 "
                   "bz00 bz22 rz03 gy44 bz33";
    case 10: return "rw09 gw09 bw09 rx03 rwAA by44 gy03 gx03 gwAA bz00 gz03 bx04 bwAA by03 ry03 "
                    "bz12 rz03 bz43";
    case 14: return "rw08 by44 gw08 gy44 bw08 bz44 rx04 gz44 gy03 gx04 bz00 gz03 bx04 bz11 by03 "
                    "ry04 bz22 rz04 bz33";
    case 18: return "rw07 gz44 by44 gw07 bz22 gy44 bw07 bz34 rx05 gy03 gx04 bz00 gz03 bx04 bz11 "
                    "by03 ry05 rz05";
    case 22: return "rw07 bz00 by44 gw07 gy54 bw07 gz55 bz44 rx04 gz44 gy03 gx05 gz03 bx04 bz11 "
                    "by03 ry04 bz22 rz04 bz33";
    case 26: return "rw07 bz11 by44 gw07 by55 gy44 bw07 bz54 rx04 gz44 gy03 gx04 bz00 gz03 bx05 "
                    "by03 ry04 bz22 rz04 bz33";
    case 30: return "rw05 gz44 bz01 by44 gw05 gy55 by55 bz22 gy44 bw05 gz55 bz33 bz54 rx05 gy03 "
                    "gx05 gz03 bx05 by03 ry05 rz05";
    case 3: return "rw09 gw09 bw09 rx09 gx09 bx09";
    case 7: return "rw09 gw09 bw09 rx08 rwAA gx08 gwAA bx08 bwAA";
    case 11: return "rw09 gw09 bw09 rx07 rwBA gx07 gwBA bx07 bwBA";
    case 15: return "rw09 gw09 bw09 rx03 rwFA gx03 gwFA bx03 bwFA";
    default: return "";  // Reserved, and black.
  }
  // clang-format on
}

int sign_extended(int value, int bits) { return value - (value >> (bits - 1) << bits); }

/// Stretches an endpoint to 16 bits.
int unquantized(int value, int bits, bool is_signed) {
  if (is_signed) value = sign_extended(value, bits);
  if (bits == 16 || value == 0) return value;
  const int sign_bits = is_signed ? 1 : 0;
  const int size = std::abs(value);
  const int stretched =
      size >= (1 << (bits - sign_bits)) - 1 ? 0xFFFF >> sign_bits : (2 * size + 1) << (15 - bits);
  return value < 0 ? -stretched : stretched;
}

/// The ends of the texels' principal axis.
std::array<glm::vec4, 2> principal_line(const std::array<glm::vec4, 16>& texels) {
  glm::vec4 mean(0);
  for (const glm::vec4 texel : texels) mean += texel / 16.0F;
  glm::mat4 covariance(0);
  glm::vec4 axis(0);
  for (const glm::vec4 texel : texels) {
    const glm::vec4 offset = texel - mean;
    covariance += glm::outerProduct(offset, offset);
    if (glm::dot(offset, offset) > glm::dot(axis, axis)) axis = offset;
  }
  if (axis == glm::vec4(0)) return {mean, mean};
  for (int i = 0; i < 4; ++i) axis = glm::normalize(covariance * axis);
  float least = 0;
  float most = 0;
  for (const glm::vec4 texel : texels) {
    least = std::min(least, glm::dot(texel - mean, axis));
    most = std::max(most, glm::dot(texel - mean, axis));
  }
  return {mean + axis * least, mean + axis * most};
}

/// The nearest bytes that share their lowest bit. Opaque and clear stay exact.
glm::ivec4 mode_6_endpoint(glm::vec4 wanted) {
  const auto with_bit = [&](float p) {
    return 2.0F * glm::clamp(glm::round((wanted - p) / 2.0F), 0.0F, 127.0F) + p;
  };
  const glm::vec4 even = with_bit(0);
  const glm::vec4 odd = with_bit(1);
  if (wanted.a < 0.5F) return even;
  return wanted.a > 254.5F || glm::distance(odd, wanted) < glm::distance(even, wanted) ? odd : even;
}

}  // namespace

std::array<Color, 16> decode_bc6h(const std::uint8_t* block, bool is_signed) {
  BlockBits bits(block);
  const std::string_view layout = bc6h_layout(bits.take((block[0] & 2U) != 0 ? 5 : 2));
  std::array<Color, 16> texels;
  texels.fill({0, 0, 0, 1});
  if (layout.empty()) return texels;

  std::array<glm::ivec3, 4> ends{};
  std::array<glm::ivec3, 4> widths{};
  for (std::size_t run = 0; run < layout.size(); run += 5) {
    const auto c = static_cast<int>(std::string_view("rgb").find(layout[run]));
    const int e = layout[run + 1] - 'w';
    const int first = digit_value(layout[run + 2]);
    const int last = digit_value(layout[run + 3]);
    const int count = std::abs(last - first) + 1;
    for (int i = 0; i < count; ++i)
      ends[e][c] |= bits.take(1) << (first < last ? first + i : first - i);
    widths[e][c] += count;
  }
  const bool has_two = widths[2].r > 0;
  const Partition partition{has_two ? 2 : 1, bits.take(has_two ? 5 : 0)};
  const int precision = widths[0].r;
  for (int e = 2 * partition.subsets - 1; e >= 0; --e) {
    for (int c = 0; c < 3; ++c) {
      int& value = ends[e][c];
      if (widths[e][c] < precision) {  // It is a difference from the first.
        value = (ends[0][c] + sign_extended(value, widths[e][c])) & ((1 << precision) - 1);
      }
      value = unquantized(value, precision, is_signed);
    }
  }

  const std::array weights = take_weights(bits, has_two ? 3 : 4, partition);
  for (int i = 0; i < 16; ++i) {
    const std::size_t e = 2 * partition.subset_of(i);
    const auto channel = [&](int c) {
      const int value = std::max(between_endpoints(ends[e][c], ends[e + 1][c], weights[i]), 0);
      return glm::unpackHalf1x16(static_cast<std::uint16_t>(value * 31 >> (is_signed ? 5 : 6)));
    };
    texels[i] = {channel(0), channel(1), channel(2), 1};
  }
  return texels;
}

TexelBlock decode_bc7(const std::uint8_t* block) {
  TexelBlock texels;
  texels.fill({0, 0, 0, 0});
  const int number = std::countr_zero(block[0]);
  if (number == 8) return texels;  // Reserved.
  const Bc7Mode& mode = bc7_modes[number];
  BlockBits bits(block);
  bits.take(number + 1);
  const Partition partition{mode.subsets, bits.take(mode.partition)};
  const int rotation = bits.take(mode.rotation);
  const bool swaps_indices = bits.take(mode.selector) != 0;
  const std::array ends = take_bc7_endpoints(bits, mode);
  std::array for_color = take_weights(bits, mode.index, partition);
  std::array for_alpha =
      mode.second_index > 0 ? take_weights(bits, mode.second_index, partition) : for_color;
  if (swaps_indices) std::swap(for_color, for_alpha);
  for (int i = 0; i < 16; ++i) {
    const std::size_t e = 2 * partition.subset_of(i);
    std::array<std::uint8_t, 4> bytes{};
    for (int c = 0; c < 4; ++c) {
      bytes[c] = between_endpoints(ends[e][c], ends[e + 1][c], c < 3 ? for_color[i] : for_alpha[i]);
    }
    if (rotation > 0) std::swap(bytes[3], bytes[rotation - 1]);
    texels[i] = {bytes[0], bytes[1], bytes[2], bytes[3]};
  }
  return texels;
}

void encode_bc7(const TexelBlock& texels, std::uint8_t* block) {
  std::array<glm::vec4, 16> points{};
  std::ranges::transform(texels, points.begin(),
                         [](Rgba8 t) { return glm::vec4(t.r, t.g, t.b, t.a); });
  const std::array line = principal_line(points);
  std::array ends{mode_6_endpoint(line[0]), mode_6_endpoint(line[1])};
  const glm::vec4 way(ends[1] - ends[0]);
  const glm::vec4 step = way * (15 / std::max(glm::dot(way, way), 1.0F));
  std::array<int, 16> indices{};
  for (int i = 0; i < 16; ++i) {
    indices[i] = static_cast<int>(
        std::clamp(glm::dot(points[i] - glm::vec4(ends[0]), step) + 0.5F, 0.0F, 15.0F));
  }
  if (indices[0] > 7) {  // The anchor has only three bits.
    std::swap(ends[0], ends[1]);
    for (int& index : indices) index = 15 - index;
  }

  std::array<std::uint64_t, 2> words{};
  int at = 0;
  const auto put = [&](std::uint64_t value, int count) {  // No field lies across the two words.
    words[at / 64] |= value << at % 64;
    at += count;
  };
  put(1U << 6U, 7);
  for (int c = 0; c < 4; ++c) {
    for (const glm::ivec4 end : ends) put(end[c] / 2, 7);
  }
  for (const glm::ivec4 end : ends) put(end.r % 2, 1);
  for (int i = 0; i < 16; ++i) put(indices[i], i == 0 ? 3 : 4);
  std::memcpy(block, words.data(), 16);
}

}  // namespace gnomon::detail
