#include "css/colors.hpp"

#include <algorithm>
#include <cmath>

#include <glm/glm.hpp>

#include "gnomon/core/color.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/numbers.hpp"

namespace gnomon::svg {
namespace {

/// With the system colours of a light page.
constexpr std::string_view named_colors =
    " aliceblue#f0f8ff antiquewhite#faebd7 aqua#00ffff aquamarine#7fffd4 azure#f0ffff beige#f5f5dc "
    "bisque#ffe4c4 black#000000 blanchedalmond#ffebcd blue#0000ff blueviolet#8a2be2 brown#a52a2a "
    "burlywood#deb887 buttonface#efefef buttontext#000000 cadetblue#5f9ea0 canvas#ffffff "
    "canvastext#000000 chartreuse#7fff00 chocolate#d2691e coral#ff7f50 cornflowerblue#6495ed "
    "cornsilk#fff8dc crimson#dc143c cyan#00ffff darkblue#00008b darkcyan#008b8b "
    "darkgoldenrod#b8860b darkgray#a9a9a9 darkgreen#006400 darkgrey#a9a9a9 darkkhaki#bdb76b "
    "darkmagenta#8b008b darkolivegreen#556b2f darkorange#ff8c00 darkorchid#9932cc darkred#8b0000 "
    "darksalmon#e9967a darkseagreen#8fbc8f darkslateblue#483d8b darkslategray#2f4f4f "
    "darkslategrey#2f4f4f darkturquoise#00ced1 darkviolet#9400d3 deeppink#ff1493 "
    "deepskyblue#00bfff dimgray#696969 dimgrey#696969 dodgerblue#1e90ff firebrick#b22222 "
    "floralwhite#fffaf0 forestgreen#228b22 fuchsia#ff00ff gainsboro#dcdcdc ghostwhite#f8f8ff "
    "gold#ffd700 goldenrod#daa520 gray#808080 graytext#808080 green#008000 greenyellow#adff2f "
    "grey#808080 honeydew#f0fff0 hotpink#ff69b4 indianred#cd5c5c indigo#4b0082 ivory#fffff0 "
    "khaki#f0e68c lavender#e6e6fa lavenderblush#fff0f5 lawngreen#7cfc00 lemonchiffon#fffacd "
    "lightblue#add8e6 lightcoral#f08080 lightcyan#e0ffff lightgoldenrodyellow#fafad2 "
    "lightgray#d3d3d3 lightgreen#90ee90 lightgrey#d3d3d3 lightpink#ffb6c1 lightsalmon#ffa07a "
    "lightseagreen#20b2aa lightskyblue#87cefa lightslategray#778899 lightslategrey#778899 "
    "lightsteelblue#b0c4de lightyellow#ffffe0 lime#00ff00 limegreen#32cd32 linen#faf0e6 "
    "linktext#0000ee magenta#ff00ff maroon#800000 mediumaquamarine#66cdaa mediumblue#0000cd "
    "mediumorchid#ba55d3 mediumpurple#9370db mediumseagreen#3cb371 mediumslateblue#7b68ee "
    "mediumspringgreen#00fa9a mediumturquoise#48d1cc mediumvioletred#c71585 midnightblue#191970 "
    "mintcream#f5fffa mistyrose#ffe4e1 moccasin#ffe4b5 navajowhite#ffdead navy#000080 "
    "oldlace#fdf5e6 olive#808000 olivedrab#6b8e23 orange#ffa500 orangered#ff4500 orchid#da70d6 "
    "palegoldenrod#eee8aa palegreen#98fb98 paleturquoise#afeeee palevioletred#db7093 "
    "papayawhip#ffefd5 peachpuff#ffdab9 peru#cd853f pink#ffc0cb plum#dda0dd powderblue#b0e0e6 "
    "purple#800080 rebeccapurple#663399 red#ff0000 rosybrown#bc8f8f royalblue#4169e1 "
    "saddlebrown#8b4513 salmon#fa8072 sandybrown#f4a460 seagreen#2e8b57 seashell#fff5ee "
    "sienna#a0522d silver#c0c0c0 skyblue#87ceeb slateblue#6a5acd slategray#708090 "
    "slategrey#708090 snow#fffafa springgreen#00ff7f steelblue#4682b4 tan#d2b48c teal#008080 "
    "thistle#d8bfd8 tomato#ff6347 turquoise#40e0d0 violet#ee82ee wheat#f5deb3 white#ffffff "
    "whitesmoke#f5f5f5 window#ffffff windowtext#000000 yellow#ffff00 yellowgreen#9acd32 ";

std::optional<Vec4> parse_hex_color(std::string_view digits) {
  const auto parsed = detail::parse_exactly<std::uint32_t>(digits, 16);
  const std::size_t size = digits.size();
  if (!parsed || (size != 3 && size != 4 && size != 6 && size != 8)) return std::nullopt;
  std::uint32_t number = *parsed;
  const int bits = size <= 4 ? 4 : 8;
  const std::uint32_t most = (1U << bits) - 1;
  Vec4 color(1);
  for (int channel = size % 3 == 0 ? 2 : 3; channel >= 0; --channel, number >>= bits) {
    color[channel] = static_cast<float>(number & most) / static_cast<float>(most);
  }
  return color;
}

/// The curve is mirrored below zero.
Vec3 through_curve(Vec3 c, float (*curve)(float)) {
  for (int i = 0; i < 3; ++i) c[i] = std::copysign(curve(std::abs(c[i])), c[i]);
  return c;
}
Vec3 encoded(Vec3 linear) { return through_curve(linear, srgb_from_linear); }
Vec3 decoded(Vec3 srgb) { return through_curve(srgb, linear_from_srgb); }

// These matrices are written in rows, and so multiply from the right. Each gives linear sRGB, but
// for the two of Oklab.
const glm::mat3 from_xyz{3.24097F,  -1.537383F, -0.498611F, -0.969244F, 1.875968F,
                         0.041555F, 0.05563F,   -0.203977F, 1.056972F};
const glm::mat3 from_xyz_d50{3.134136F, -1.617386F, -0.490662F, -0.978795F, 1.916254F,
                             0.033443F, 0.071955F,  -0.228977F, 1.405386F};
const glm::mat3 from_p3{1.22494F, -0.22494F,  0,          -0.042057F, 1.042057F,
                        0,        -0.019638F, -0.078636F, 1.098274F};
const glm::mat3 from_rec2020{1.660491F,  -0.587641F, -0.07285F,  -0.12455F, 1.1329F,
                             -0.008349F, -0.018151F, -0.100579F, 1.11873F};
const glm::mat3 from_a98{1.398356F, -0.398356F, 0, 0, 1, 0, 0, -0.042929F, 1.042929F};
const glm::mat3 from_prophoto{2.034381F,  -0.727636F, -0.306745F, -0.228826F, 1.231743F,
                              -0.002917F, -0.008559F, -0.153267F, 1.161826F};
const glm::mat3 cones_from_oklab{1,          0.396338F, 0.215804F,  1,         -0.105561F,
                                 -0.063854F, 1,         -0.089484F, -1.291486F};
const glm::mat3 from_cones{4.076742F,  -3.307712F, 0.23097F,   -1.268438F, 2.609757F,
                           -0.341319F, -0.004196F, -0.703419F, 1.707615F};
const Vec3 d50_white{0.964296F, 1, 0.825105F};

Vec3 srgb_from_oklab(Vec3 lab) {
  const Vec3 cones = lab * cones_from_oklab;
  return encoded(cones * cones * cones * from_cones);
}

Vec3 oklab_from_srgb(Vec3 srgb) {
  const Vec3 cones = decoded(srgb) * glm::inverse(from_cones);
  return through_curve(cones, [](float v) { return std::cbrt(v); }) *
         glm::inverse(cones_from_oklab);
}

Vec3 srgb_from_lab(Vec3 lab) {
  const float middle = (lab.x + 16) / 116;
  Vec3 xyz{middle + lab.y / 500, middle, middle - lab.z / 200};
  for (int i = 0; i < 3; ++i) {
    xyz[i] = xyz[i] > 6.0F / 29 ? xyz[i] * xyz[i] * xyz[i] : (116 * xyz[i] - 16) * 27 / 24389;
  }
  return encoded(xyz * d50_white * from_xyz_d50);
}

Vec3 from_polar(Vec3 c) {
  return {c.x, c.y * std::cos(glm::radians(c.z)), c.y * std::sin(glm::radians(c.z))};
}

Vec3 pure_hue(float degrees) {
  const Vec3 sixths = glm::mod(Vec3(0, 4, 2) + degrees / 60, 6.0F);
  return glm::clamp(glm::abs(sixths - 3.0F) - 1.0F, 0.0F, 1.0F);
}

std::optional<Vec3> srgb_from_space(std::string_view space, Vec3 c) {
  const Vec3 shares = glm::clamp(c / 100.0F, 0.0F, 1.0F);
  if (space == "rgb" || space == "rgba") return c / 255.0F;
  if (space == "hsl" || space == "hsla") {
    return (pure_hue(c.x) - 0.5F) * shares.y * (1 - std::abs(2 * shares.z - 1)) + shares.z;
  }
  if (space == "hwb") {
    const float grey = shares.y + shares.z;
    return grey >= 1 ? Vec3(shares.y / grey) : pure_hue(c.x) * (1 - grey) + shares.y;
  }
  if (space == "lab") return srgb_from_lab(c);
  if (space == "lch") return srgb_from_lab(from_polar(c));
  if (space == "oklab") return srgb_from_oklab(c);
  if (space == "oklch") return srgb_from_oklab(from_polar(c));
  if (space == "srgb") return c;
  if (space == "srgb-linear") return encoded(c);
  if (space == "xyz" || space == "xyz-d65") return encoded(c * from_xyz);
  if (space == "xyz-d50") return encoded(c * from_xyz_d50);
  if (space == "display-p3") return encoded(decoded(c) * from_p3);
  if (space == "a98-rgb") {
    return encoded(through_curve(c, [](float v) { return std::pow(v, 563.0F / 256); }) * from_a98);
  }
  if (space == "prophoto-rgb") {
    return encoded(through_curve(c, [](float v) { return std::pow(v, 1.8F); }) * from_prophoto);
  }
  if (space != "rec2020") return std::nullopt;
  const auto bt2020 = [](float v) {
    return v < 0.08124F ? v / 4.5F : std::pow((v + 0.0993F) / 1.0993F, 1 / 0.45F);
  };
  return encoded(through_curve(c, bt2020) * from_rec2020);
}

/// What 100% stands for in each component.
Vec4 full_scale(std::string_view space) {
  if (space.starts_with("rgb")) return {255, 255, 255, 1};
  if (space.starts_with("h")) return {100, 100, 100, 1};
  if (space.starts_with("ok")) return {1, 0.4F, 0.4F, 1};
  if (space == "lab") return {100, 125, 125, 1};
  return space == "lch" ? Vec4(100, 150, 1, 1) : Vec4(1);
}

std::optional<Vec4> parse_components(const Call& call, const Units& units) {
  Words parts = split_outside(call.arguments, ", \t\r\n/");
  std::string space = call.name;
  if (space == "color" && !parts.empty()) {
    space = detail::lower_case(std::string(parts.front()));
    parts.erase(parts.begin());
  }
  if (parts.size() != 3 && parts.size() != 4) return std::nullopt;
  // With commas, red, green and blue are all percentages or all numbers.
  if (space.starts_with("rgb") && call.arguments.find(',') != std::string_view::npos &&
      (parts[0].ends_with('%') != parts[1].ends_with('%') ||
       parts[1].ends_with('%') != parts[2].ends_with('%'))) {
    return std::nullopt;
  }
  Vec4 numbers(1);
  for (int i = 0; i < static_cast<int>(parts.size()); ++i) {
    const auto part = same_word(parts[i], "none") ? Quantity{} : parse_quantity(parts[i], units);
    if (!part) return std::nullopt;
    const auto number = part->is_angle() ? part->amount : part->share_of(full_scale(space)[i]);
    if (!number) return std::nullopt;
    numbers[i] = *number;
  }
  const std::optional<Vec3> srgb = srgb_from_space(space, Vec3(numbers));
  return srgb ? std::optional(Vec4(*srgb, numbers.w)) : std::nullopt;
}

std::optional<Vec4> parse_nested_color(std::string_view text, const Units& units, int depth);

/// Round the hue circle the shorter way. A grey takes the other's hue.
Vec3 mixed_in_oklch(Vec3 a, Vec3 b, float share) {
  const float chroma_a = std::hypot(a.y, a.z);
  const float chroma_b = std::hypot(b.y, b.z);
  const float hue_a = glm::degrees(chroma_a > 1e-3F ? std::atan2(a.z, a.y) : std::atan2(b.z, b.y));
  const float hue_b = chroma_b > 1e-3F ? glm::degrees(std::atan2(b.z, b.y)) : hue_a;
  return from_polar({glm::mix(a.x, b.x, share), glm::mix(chroma_a, chroma_b, share),
                     hue_a + std::remainder(hue_b - hue_a, 360.0F) * share});
}

std::optional<Vec4> parse_color_mix(const Words& parts, const Units& units, int depth) {
  const Words method = parts.size() == 3 ? words_of(parts[0]) : Words{};
  if (method.size() != 2) return std::nullopt;
  std::array<std::optional<Vec4>, 2> colors;
  std::array<std::optional<float>, 2> shares;
  for (std::size_t i = 0; i < 2; ++i) {
    for (const std::string_view word : words_of(parts[i + 1])) {
      if (const std::optional<Quantity> share = parse_quantity(word)) {
        shares[i] = share->fraction;
      } else {
        colors[i] = parse_nested_color(word, units, depth);
      }
    }
    if (!colors[i]) return std::nullopt;
  }
  const float first = shares[0].value_or(1 - shares[1].value_or(0.5F));
  const float second = shares[1].value_or(1 - first);
  const float weight = first * colors[0]->w + second * colors[1]->w;
  if (!(weight > 0)) return Vec4(0);
  const float share = second * colors[1]->w / weight;
  const Vec3 a(*colors[0]);
  const Vec3 b(*colors[1]);
  const float alpha = weight / std::max(first + second, 1.0F);
  switch (index_in("srgb oklab oklch srgb-linear xyz xyz-d65 xyz-d50", method[1])) {
    case -1: return std::nullopt;
    case 0: return Vec4(glm::mix(a, b, share), alpha);
    case 1:
      return Vec4(srgb_from_oklab(glm::mix(oklab_from_srgb(a), oklab_from_srgb(b), share)), alpha);
    case 2:
      return Vec4(srgb_from_oklab(mixed_in_oklch(oklab_from_srgb(a), oklab_from_srgb(b), share)),
                  alpha);
    default: return Vec4(encoded(glm::mix(decoded(a), decoded(b), share)), alpha);
  }
}

std::optional<Vec4> parse_nested_color(std::string_view text, const Units& units, int depth) {
  text = trimmed(text);
  if (text.starts_with('#')) return parse_hex_color(text.substr(1));
  if (same_word(text, "transparent")) return Vec4(0);
  const std::optional<Call> call = parse_call(text);
  if (!call) {
    const std::string entry = ' ' + detail::lower_case(std::string(text)) + '#';
    const std::size_t at = named_colors.find(entry);
    if (at == std::string_view::npos) return std::nullopt;
    return parse_hex_color(named_colors.substr(at + entry.size(), 6));
  }
  if (call->name != "light-dark" && call->name != "color-mix")
    return parse_components(*call, units);
  const Words parts = split_outside(call->arguments, ",");
  if (depth == 4) return std::nullopt;
  if (call->name == "color-mix") return parse_color_mix(parts, units, depth + 1);
  if (parts.size() != 2) return std::nullopt;
  return parse_nested_color(parts[units.dark ? 1 : 0], units, depth + 1);
}

}  // namespace

std::optional<Vec4> parse_color(std::string_view text, const Units& units) {
  std::optional<Vec4> color = parse_nested_color(text, units, 0);
  for (int i = 0; color && i < 4; ++i) (*color)[i] = std::fmin(std::fmax((*color)[i], 0.0F), 1.0F);
  return color;
}

}  // namespace gnomon::svg
