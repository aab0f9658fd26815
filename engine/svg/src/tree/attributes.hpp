#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <string_view>

// The elements, attributes and properties that are drawn. `"rect"_tag` and `"fill"_attr` are
// looked up by the compiler.
namespace gnomon::svg {

// clang-format off
/// Each group's members are neighbours.
inline constexpr auto tag_names = std::to_array<std::string_view>({
    "#text", "tspan", "textPath", "tref", "text",
    "path", "line", "polyline", "polygon", "rect", "circle", "ellipse",
    "svg", "g", "a", "switch", "use", "image",
    "symbol", "defs", "clipPath", "mask", "marker", "pattern", "linearGradient", "radialGradient",
    "stop", "filter", "feMergeNode", "feFuncR", "feFuncG", "feFuncB", "feFuncA",
    "feDistantLight", "fePointLight", "feSpotLight",
    "feBlend", "feColorMatrix", "feComponentTransfer", "feComposite", "feConvolveMatrix",
    "feDiffuseLighting", "feDisplacementMap", "feDropShadow", "feFlood", "feGaussianBlur", "feImage",
    "feMerge", "feMorphology", "feOffset", "feSpecularLighting", "feTile", "feTurbulence"});
// clang-format on

/// What an attribute's text may be, beside its keywords.
enum class Grammar : std::uint8_t {
  keyword,
  text,
  number,
  numbers,
  fraction,  ///< A number or a percentage.
  angle,
  length,
  lengths,
  position,
  color,
  paint,
  url,
  href,
  transform,
  path,
  points,
  filters,
  clip,
  aspect,
  font_size,
  font_weight,
};

struct AttributeInfo {
  enum Flags : std::uint8_t {
    xml = 1,
    css = 2,
    inherited = 4,
    reshapes = 8,  ///< An outline or a text's layout depends on it.
    not_negative = 16,
    both = xml | css,
    style = both | inherited,
    shape = xml | reshapes,
    font = style | reshapes,
  };

  std::string_view name;  ///< A CSS property that shares its name with an attribute has "css:".
  Grammar grammar;
  int flags;
  std::string_view initial;
  std::string_view keywords;  ///< Where they stand for an enum, in its order.
};

inline constexpr std::string_view blend_mode_names =
    "normal multiply screen overlay darken lighten color-dodge color-burn hard-light soft-light "
    "difference exclusion hue saturation color luminosity plus-lighter";

inline constexpr auto attribute_table = [] {
  using enum Grammar;
  using enum AttributeInfo::Flags;
  constexpr std::string_view paints = "none currentColor context-fill context-stroke";
  constexpr std::string_view units = "userSpaceOnUse objectBoundingBox";
  constexpr std::string_view baselines =
      "auto baseline alphabetic middle central hanging mathematical text-before-edge before-edge "
      "text-top text-after-edge after-edge text-bottom ideographic";
  // clang-format off
  return std::to_array<AttributeInfo>({
      // Painting.
      {"fill", paint, style, "black", paints},
      {"fill-opacity", fraction, style, "1"},
      {"fill-rule", keyword, style, "nonzero", "nonzero evenodd"},
      {"stroke", paint, style, "none", paints},
      {"stroke-opacity", fraction, style, "1"},
      {"stroke-width", length, style | not_negative, "1"},
      {"stroke-linecap", keyword, style, "butt", "butt round square"},
      {"stroke-linejoin", keyword, style, "miter", "miter round bevel"},
      {"stroke-miterlimit", number, style | not_negative, "4"},
      {"stroke-dasharray", lengths, style | not_negative, "none", "none"},
      {"stroke-dashoffset", length, style, "0"},
      {"color", color, style, "black"},
      {"color-scheme", text, css},
      {"color-interpolation", keyword, style, "sRGB", "sRGB linearRGB auto"},
      {"paint-order", text, style},
      {"vector-effect", keyword, both, "none", "none non-scaling-stroke"},
      {"shape-rendering", keyword, style, "auto", "crispEdges optimizeSpeed auto geometricPrecision"},
      {"image-rendering", keyword, style, "auto",
       "optimizeSpeed pixelated crisp-edges optimize-contrast auto optimizeQuality smooth high-quality"},
      {"marker-start", url, style, "none", "none"},
      {"marker-mid", url, style, "none", "none"},
      {"marker-end", url, style, "none", "none"},
      {"background-color", color, css, "transparent", "currentColor"},
      // Compositing.
      {"display", text, both},
      {"visibility", keyword, style, "visible", "visible hidden collapse"},
      {"opacity", fraction, both, "1"},
      {"overflow", keyword, both, "visible", "visible auto hidden scroll clip"},
      {"mix-blend-mode", keyword, css, "normal", blend_mode_names},
      {"isolation", keyword, css, "auto", "auto isolate"},
      {"clip-path", clip, both, "none", "none"},
      {"clip-rule", keyword, style, "nonzero", "nonzero evenodd"},
      {"clipPathUnits", keyword, xml, "userSpaceOnUse", units},
      {"mask", url, both, "none", "none"},
      {"mask-type", keyword, both, "luminance", "luminance alpha"},
      {"mask-mode", keyword, css, "match-source", "luminance alpha match-source"},
      {"maskUnits", keyword, xml, "objectBoundingBox", units},
      {"maskContentUnits", keyword, xml, "userSpaceOnUse", units},
      // Placement.
      {"transform", transform, both, "none"},
      {"transform-origin", position, both},
      {"transform-box", keyword, css, "view-box", "view-box fill-box content-box stroke-box border-box"},
      {"css:translate", transform, css, "none"},
      {"css:rotate", transform, css, "none"},
      {"css:scale", transform, css, "none"},
      {"offset-path", path, css, "none", "none"},
      {"offset-distance", length, css, "0"},
      {"offset-rotate", text, css, "auto"},
      {"motion", transform, 0, "none"},  // What <animateMotion> sets.
      {"viewBox", numbers, shape},
      {"preserveAspectRatio", aspect, xml, "xMidYMid meet"},
      {"href", href, shape},
      // Geometry.
      {"x", lengths, both | reshapes, "0"},
      {"y", lengths, both | reshapes, "0"},
      {"width", length, both | reshapes, "auto", "auto"},
      {"height", length, both | reshapes, "auto", "auto"},
      {"cx", length, both | reshapes, "0"},
      {"cy", length, both | reshapes, "0"},
      {"r", length, both | reshapes, "0"},
      {"rx", length, both | reshapes | not_negative, "auto", "auto"},
      {"ry", length, both | reshapes | not_negative, "auto", "auto"},
      {"d", path, both | reshapes, "none", "none"},
      {"x1", length, shape, "0"},
      {"y1", length, shape, "0"},
      {"x2", length, shape, "0"},
      {"y2", length, shape, "0"},
      {"points", points, shape},
      {"pathLength", number, shape | not_negative},
      // Markers and paint servers.
      {"refX", length, xml, "0"},
      {"refY", length, xml, "0"},
      {"markerWidth", length, xml, "3"},
      {"markerHeight", length, xml, "3"},
      {"markerUnits", keyword, xml, "strokeWidth", "strokeWidth userSpaceOnUse"},
      {"orient", angle, xml, "0", "auto auto-start-reverse"},
      {"gradientUnits", keyword, xml, "objectBoundingBox", units},
      {"gradientTransform", transform, xml, "none"},
      {"spreadMethod", keyword, xml, "pad", "pad reflect repeat"},
      {"fx", length, xml},
      {"fy", length, xml},
      {"fr", length, xml | not_negative, "0"},
      {"offset", fraction, xml, "0"},
      {"stop-color", color, both, "black", "currentColor"},
      {"stop-opacity", fraction, both, "1"},
      {"patternUnits", keyword, xml, "objectBoundingBox", units},
      {"patternContentUnits", keyword, xml, "userSpaceOnUse", units},
      {"patternTransform", transform, xml, "none"},
      // Text.
      {"font-family", text, font, "serif"},
      {"font-size", font_size, font, "16"},
      {"font-weight", font_weight, font, "400"},
      {"font-style", text, font, "normal"},
      {"font-stretch", fraction, font, "normal",
       "ultra-condensed extra-condensed condensed semi-condensed normal semi-expanded expanded "
       "extra-expanded ultra-expanded"},
      {"font-variant", text, font},
      {"font-variant-ligatures", text, css | inherited},
      {"font-variant-numeric", text, css | inherited},
      {"font-feature-settings", text, css | inherited},
      {"font-kerning", keyword, css | inherited, "auto", "auto normal none"},
      {"letter-spacing", length, font, "normal", "normal"},
      {"word-spacing", length, font, "normal", "normal"},
      {"text-anchor", keyword, font, "start", "start middle end"},
      {"text-decoration", text, both | reshapes},
      {"text-transform", keyword, css | inherited, "none", "none uppercase lowercase capitalize"},
      {"white-space", keyword, css | inherited, "normal",
       "normal nowrap collapse pre-line pre pre-wrap break-spaces preserve preserve-spaces"},
      {"direction", keyword, font, "ltr", "ltr rtl"},
      {"unicode-bidi", keyword, both, "normal", "normal embed isolate plaintext bidi-override isolate-override"},
      {"writing-mode", keyword, font, "lr", "tb tb-rl vertical-rl vertical-lr lr lr-tb rl rl-tb horizontal-tb"},
      {"dominant-baseline", keyword, font, "auto", baselines},
      {"alignment-baseline", keyword, both | reshapes, "auto", baselines},
      {"baseline-shift", length, both | reshapes, "baseline", "baseline sub super"},
      {"dx", lengths, shape, "0"},
      {"dy", lengths, shape, "0"},
      {"rotate", numbers, shape},
      {"textLength", length, shape | not_negative},
      {"lengthAdjust", keyword, shape, "spacing", "spacing spacingAndGlyphs"},
      {"startOffset", length, shape, "0"},
      {"path", path, shape},
      {"side", keyword, shape, "left", "left right"},
      // Filters.
      {"filter", filters, both, "none"},
      {"filterUnits", keyword, xml, "objectBoundingBox", units},
      {"primitiveUnits", keyword, xml, "userSpaceOnUse", units},
      {"color-interpolation-filters", keyword, style, "linearRGB", "linearRGB sRGB auto"},
      {"flood-color", color, both, "black", "currentColor"},
      {"flood-opacity", fraction, both, "1"},
      {"lighting-color", color, both, "white", "currentColor"},
      {"in", text, xml},
      {"in2", text, xml},
      {"result", text, xml},
      {"type", text, xml},
      {"operator", text, xml},
      {"mode", keyword, xml, "normal", blend_mode_names},
      {"values", numbers, xml},
      {"stdDeviation", numbers, xml},
      {"radius", numbers, xml},
      {"k1", number, xml, "0"},
      {"k2", number, xml, "0"},
      {"k3", number, xml, "0"},
      {"k4", number, xml, "0"},
      {"tableValues", numbers, xml},
      {"slope", number, xml, "1"},
      {"intercept", number, xml, "0"},
      {"amplitude", number, xml, "1"},
      {"exponent", number, xml, "1"},
      {"order", numbers, xml},
      {"kernelMatrix", numbers, xml},
      {"divisor", number, xml, "0"},
      {"bias", number, xml, "0"},
      {"targetX", number, xml},
      {"targetY", number, xml},
      {"edgeMode", keyword, xml, "duplicate", "duplicate wrap none"},
      {"preserveAlpha", keyword, xml, "false", "false true"},
      {"scale", number, xml, "0"},
      {"xChannelSelector", keyword, xml, "A", "R G B A"},
      {"yChannelSelector", keyword, xml, "A", "R G B A"},
      {"baseFrequency", numbers, xml | not_negative},
      {"numOctaves", number, xml, "1"},
      {"seed", number, xml, "0"},
      {"stitchTiles", keyword, xml, "noStitch", "noStitch stitch"},
      {"surfaceScale", number, xml, "1"},
      {"diffuseConstant", number, xml, "1"},
      {"specularConstant", number, xml, "1"},
      {"specularExponent", number, xml, "1"},
      {"azimuth", number, xml, "0"},
      {"elevation", number, xml, "0"},
      {"z", number, xml, "0"},
      {"pointsAtX", number, xml, "0"},
      {"pointsAtY", number, xml, "0"},
      {"pointsAtZ", number, xml, "0"},
      {"limitingConeAngle", number, xml},
      // CSS animations. Each is a list.
      {"animation-name", text, css},
      {"animation-duration", text, css, "0s"},
      {"animation-delay", text, css, "0s"},
      {"animation-timing-function", text, css, "ease"},
      {"animation-iteration-count", text, css, "1"},
      {"animation-direction", text, css, "normal"},
      {"animation-fill-mode", text, css, "none"},
      {"animation-play-state", text, css, "running"},
  });
  // clang-format on
}();

enum class Tag : std::uint8_t {};
enum class Attr : std::uint8_t {};

constexpr const AttributeInfo& info_of(Attr attr) {
  return attribute_table[static_cast<std::size_t>(attr)];
}

template <std::size_t Size>
struct NameLiteral {
  char letters[Size]{};

  constexpr NameLiteral(const char (&text)[Size]) { std::copy_n(text, Size, letters); }
  constexpr std::string_view view() const { return {letters, Size - 1}; }
};

// A name that is not in its table runs off the end, which does not compile.
template <NameLiteral Name>
constexpr Tag operator""_tag() {
  constexpr std::uint8_t index = [] {
    std::uint8_t i = 0;
    while (tag_names.at(i) != Name.view()) ++i;
    return i;
  }();
  return Tag{index};
}

template <NameLiteral Name>
constexpr Attr operator""_attr() {
  constexpr std::uint8_t index = [] {
    std::uint8_t i = 0;
    while (attribute_table.at(i).name != Name.view()) ++i;
    return i;
  }();
  return Attr{index};
}

constexpr bool is_text_content(Tag tag) { return tag <= "text"_tag; }
constexpr bool is_shape(Tag tag) { return tag >= "path"_tag && tag <= "ellipse"_tag; }
/// Drawn where it stands, unlike what others refer to.
constexpr bool is_graphic(Tag tag) { return tag <= "image"_tag; }
constexpr bool is_primitive(Tag tag) { return tag >= "feBlend"_tag; }

std::optional<Tag> find_tag(std::string_view name);
/// `where` is `AttributeInfo::xml` or `css`.
std::optional<Attr> find_attribute(std::string_view name, AttributeInfo::Flags where);

}  // namespace gnomon::svg
