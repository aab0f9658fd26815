// A browser ignores an attribute whose value is invalid. librsvg leaves out the whole element.
#include <algorithm>
#include <cmath>

#include <fmt/format.h>

#include "css.hpp"
#include "rewrite.hpp"

namespace gnomon::svg {
namespace {

struct KeywordRule {
  std::string_view tag_prefix;
  const char* attribute;
  std::string_view allowed;
};

constexpr std::string_view unit_keywords = "userSpaceOnUse objectBoundingBox";
constexpr KeywordRule keyword_rules[] = {
    {"", "gradientUnits", unit_keywords},
    {"", "spreadMethod", "pad reflect repeat"},
    {"pattern", "patternUnits", unit_keywords},
    {"pattern", "patternContentUnits", unit_keywords},
    {"clipPath", "clipPathUnits", unit_keywords},
    {"mask", "maskUnits", unit_keywords},
    {"mask", "maskContentUnits", unit_keywords},
    {"marker", "markerUnits", "userSpaceOnUse strokeWidth"},
    {"filter", "filterUnits", unit_keywords},
    {"filter", "primitiveUnits", unit_keywords},
    {"feBlend", "mode",
     "normal multiply screen darken lighten overlay color-dodge color-burn hard-light soft-light "
     "difference exclusion hue saturation color luminosity"},
    {"feColorMatrix", "type", "matrix saturate hueRotate luminanceToAlpha"},
    {"feComposite", "operator", "over in out atop xor arithmetic lighter"},
    {"feConvolveMatrix", "edgeMode", "duplicate wrap none"},
    {"feConvolveMatrix", "preserveAlpha", "true false"},
    {"feDisplacementMap", "xChannelSelector", "R G B A"},
    {"feDisplacementMap", "yChannelSelector", "R G B A"},
    {"feMorphology", "operator", "erode dilate"},
    {"feTurbulence", "type", "fractalNoise turbulence"},
    {"feTurbulence", "stitchTiles", "stitch noStitch"},
};

struct NumbersRule {
  std::string_view tag_prefix;
  const char* attribute;
  std::size_t fewest;
  std::size_t most;
  float least = -INFINITY;
};

constexpr NumbersRule numbers_rules[] = {
    {"", "viewBox", 4, 4},           {"fe", "dx", 1, 1},        {"fe", "dy", 1, 1},
    {"fe", "stdDeviation", 1, 2, 0}, {"fe", "radius", 1, 2, 0}, {"fe", "baseFrequency", 1, 2, 0},
};

bool is_among(std::string_view word, std::string_view list) {
  return std::ranges::count(words(list), word) > 0;
}

void keep_if_numbers(Element element, const NumbersRule& rule) {
  const NumberList list = read_numbers(element.get(rule.attribute));
  if (!list.complete || list.values.size() < rule.fewest || list.values.size() > rule.most ||
      std::ranges::min(list.values) < rule.least) {
    element.unset(rule.attribute);
  }
}

void clamp_number(Element element, const char* attribute, float low, float high) {
  if (const std::optional<float> value = parse_length(element.get(attribute))) {
    element.set(attribute, fmt::format("{}", std::clamp(*value, low, high)));
  }
}

/// Units that librsvg does not know.
void convert_units(Element element) {
  for (const char* name : {"x", "y", "width", "height", "cx", "cy", "r", "rx", "ry"}) {
    const std::string text = element.get(name);
    if (!text.ends_with("rem") && !text.ends_with('Q')) continue;
    if (const auto pixels = parse_length(text)) element.set(name, fmt::format("{}", *pixels));
  }
  if (const std::string orient = element.get("orient"); orient.ends_with("turn")) {
    element.set(
        "orient",
        fmt::format("{}", 360 * parse_length(orient.substr(0, orient.size() - 4)).value_or(0)));
  }
}

/// A polygon is drawn up to its first error.
void mend_points(Element element) {
  const std::string text = element.get("points");
  NumberList list = read_numbers(text);
  if (list.complete && list.values.size() % 2 == 0 && !trimmed(text).ends_with(',')) return;
  list.values.resize(list.values.size() / 2 * 2);
  element.set("points", fmt::to_string(fmt::join(list.values, " ")));
}

void mend_aspect_rule(Element element) {
  const std::string text = element.get("preserveAspectRatio");
  const auto is_known = [](std::string_view word) {
    return is_among(word,
                    "defer none meet slice xMinYMin xMidYMin xMaxYMin xMinYMid xMidYMid xMaxYMid "
                    "xMinYMax xMidYMax xMaxYMax");
  };
  if (text.empty() || !std::ranges::all_of(words(text), is_known)) {
    element.unset("preserveAspectRatio");
  }
}

/// The picture must not depend on the process's locale, so the reader's language is English.
void settle_conditions(Element element) {
  element.unset("requiredFeatures");  // SVG 2 has none.
  const std::string languages = element.get("systemLanguage");
  if (languages.empty()) return;
  element.unset("systemLanguage");
  if (std::ranges::none_of(words(languages), [](std::string_view language) {
        return language == "en" || language.starts_with("en-");
      })) {
    element.set("requiredExtensions", "another-language");
  }
}

void mend_primitive(Element element) {
  if (element.is("feColorMatrix")) {
    const std::size_t count = is_among(element.get("type"), "saturate hueRotate") ? 1 : 20;
    keep_if_numbers(element, {"", "values", count, count});
  } else if (element.is("feComposite") && element.get("operator") == "lighter") {
    element.set("operator", "arithmetic");
    for (const char* name : {"k1", "k4"}) element.unset(name);
    for (const char* name : {"k2", "k3"}) element.set(name, "1");
  } else if (element.is("feSpecularLighting")) {
    clamp_number(element, "specularExponent", 1, 128);
    clamp_number(element, "specularConstant", 0, INFINITY);
  }
  clamp_number(element, "diffuseConstant", 0, INFINITY);
  // Further octaves change no 8-bit value, and each costs as much as the first.
  clamp_number(element, "numOctaves", 0, 9);
}

/// An input that no earlier step made stands for the step before.
void mend_inputs(Element filter) {
  FeatureSet made;
  for (const Element step : filter.children()) {
    std::vector<Element> readers = step.children();
    readers.push_back(step);
    for (const Element reader : readers) {
      for (const char* input : {"in", "in2"}) {
        const std::string name(trimmed(reader.get(input)));
        if (!made.contains(name) && !is_standard_input(name)) reader.unset(input);
      }
    }
    if (const std::string result = step.get("result"); !result.empty())
      made.emplace(trimmed(result));
  }
}

}  // namespace

void mend_attributes(Element element) {
  // Other elements' rewriting reads or copies these, once each.
  for (const char* name : {"width", "height", "viewBox", "result"}) {
    if (element.get(name).size() > 1024) element.unset(name);
  }
  const std::string_view tag = element.tag();
  for (const auto& [tag_prefix, attribute, allowed] : keyword_rules) {
    if (tag.starts_with(tag_prefix) && !is_among(trimmed(element.get(attribute)), allowed)) {
      element.unset(attribute);
    }
  }
  for (const NumbersRule& rule : numbers_rules) {
    if (tag.starts_with(rule.tag_prefix)) keep_if_numbers(element, rule);
  }
  convert_units(element);
  mend_aspect_rule(element);
  settle_conditions(element);

  if (tag.starts_with("fe")) {
    mend_primitive(element);
  } else if (tag == "filter") {
    mend_inputs(element);
  } else if (tag == "polygon" || tag == "polyline") {
    mend_points(element);
  } else if (tag == "stop" && !trimmed(element.get("offset")).ends_with('%')) {
    keep_if_numbers(element, {"", "offset", 1, 1});
  } else if (tag == "radialGradient") {
    if (parse_length(element.get("r"), 1) == 0.0F) element.set("r", "1e-4");  // The last stop.
    if (parse_length(element.get("fr"), 1).value_or(0) < 0) element.unset("fr");
  } else if (tag == "mask") {
    element.unset("transform");
  } else if (tag == "style" && !element.get("type").empty() && element.get("type") != "text/css") {
    element.rename("metadata");
  }
}

}  // namespace gnomon::svg
