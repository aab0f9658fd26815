// librsvg 2.54 aborts the process when a filter step asks for a surface without pixels. Whether one
// does depends on the placement, so these steps are rewritten until none can.
#include <algorithm>
#include <array>

#include <fmt/core.h>

#include "css.hpp"
#include "rewrite.hpp"

namespace gnomon::svg {
namespace {

constexpr std::array subregion_attributes{"x", "y", "width", "height"};

/// The output of a filter step.
struct StepResult {
  std::string name;
  std::optional<Element> subregion_from;  ///< The step that states all of its subregion, if any.
};

/// Unlike Element::set, never leaves the attribute in a namespace where librsvg would miss it.
void replace_attribute(Element element, const char* name, const std::string& value) {
  element.unset(name);
  element.set(name, value);
}

std::optional<Element> find_subregion(Element step, const StepResult& input) {
  const auto is_fixed = [&](const char* name) {
    const std::string length(trimmed(step.get(name)));
    return parse_length(length, 1) && !length.ends_with("em") && !length.ends_with("ex");
  };
  const auto is_missing = [&](const char* name) { return step.get(name).empty(); };
  if (std::ranges::all_of(subregion_attributes, is_fixed)) return step;
  const bool has_one_input =
      std::ranges::count(
          words("feOffset feGaussianBlur feColorMatrix feComponentTransfer "
                "feMorphology feConvolveMatrix feDiffuseLighting feSpecularLighting"),
          step.tag()) > 0;
  const bool inherits = has_one_input && std::ranges::all_of(subregion_attributes, is_missing);
  return inherits ? input.subregion_from : std::nullopt;
}

/// librsvg skips a lighting step of under 2x2 pixels, and then each step that reads its result. So
/// the tile is passed through an opaque lit surface of its own size. When that is skipped, a clear
/// flood stands for the feTile.
void guard_tile(Element tile, const StepResult& input) {
  const std::string name = tile.get("result");
  const Element fallback = tile.insert_before("feFlood");
  fallback.set("style", "flood-opacity:0!important");
  fallback.set("result", name);
  const Element lit = tile.insert_before("feDiffuseLighting");
  lit.append("feDistantLight");
  lit.set("result", name + "-lit");
  const Element passed = tile.insert_before("feComposite");
  passed.set("operator", "in");
  passed.set("in2", name + "-lit");
  passed.set("result", name + "-passed");
  for (const Element step : {lit, passed}) {
    step.set("in", input.name);
    step.set("color-interpolation-filters", "sRGB");
    if (!input.subregion_from) continue;
    // A subregion that is inherited can grow by a pixel at each step, and the period with it.
    for (const char* side : subregion_attributes) step.set(side, input.subregion_from->get(side));
  }
  replace_attribute(tile, "in", name + "-passed");
}

/// All results get new names, so that none of the file's can stand in for a guard's.
void guard_tiles(Element filter) {
  std::map<std::string, StepResult, std::less<>> by_old_name;
  StepResult previous{"SourceGraphic"};
  int count = 0;
  for (const Element step : filter.children()) {
    if (!step.tag().starts_with("fe")) continue;
    const std::string stated(trimmed(step.get("in")));
    const auto named = by_old_name.find(stated);
    const StepResult input = named != by_old_name.end() ? named->second
                             : stated.empty()           ? previous
                                                        : StepResult{stated};
    std::vector<Element> readers = step.children();
    readers.push_back(step);
    for (const Element reader : readers) {
      for (const char* attribute : {"in", "in2"}) {
        const auto read = by_old_name.find(trimmed(reader.get(attribute)));
        if (read != by_old_name.end()) replace_attribute(reader, attribute, read->second.name);
      }
    }
    previous = {fmt::format("gnomon-step-{}", ++count), find_subregion(step, input)};
    if (const std::string old_name(trimmed(step.get("result"))); !old_name.empty()) {
      by_old_name.insert_or_assign(old_name, previous);
    }
    replace_attribute(step, "result", previous.name);
    if (!step.is("feTile")) continue;
    if (is_standard_input(input.name)) {
      replace_attribute(step, "in", input.name);  // Which is passed on whole, and not tiled.
    } else {
      guard_tile(step, input);
    }
  }
}

bool is_tile_step(Element element) { return element.is("feTile"); }

}  // namespace

bool is_standard_input(std::string_view name) {
  return std::ranges::count(
             words(
                 "SourceGraphic SourceAlpha BackgroundImage BackgroundAlpha FillPaint StrokePaint"),
             name) > 0;
}

bool needs_filter_guard(Element element) {
  return is_tile_step(element) || !element.get("kernelUnitLength").empty() ||
         (element.is("feImage") && refers_to_element(element));
}

void guard_filters(XmlDocument& document) {
  for (const Element element : document.elements()) {
    // librsvg divides its surface's size by this, which a turn or a flip makes zero or negative.
    element.unset("kernelUnitLength");
    if (element.is("filter") && std::ranges::any_of(element.children(), is_tile_step)) {
      guard_tiles(element);
    }
  }
}

}  // namespace gnomon::svg
