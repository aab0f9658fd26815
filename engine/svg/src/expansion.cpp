#include "expansion.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "css.hpp"
#include "lettering.hpp"
#include "outline.hpp"
#include "style_rules.hpp"
#include "viewport.hpp"

namespace gnomon::svg {
namespace {

/// What it takes to draw an element.
struct Extent {
  double nodes = 0;
  double height = 0;
  double vertices = 0;
  double dashes = 0;
  double surfaces = 0;
  double largest_tile = 0;  ///< The area of a pattern's, in the space of the element's parent.
  double shapes = 0;        ///< Those that inherit its paint,
  Outline outline;          ///< and their sum, for its dashes and markers.
  FontBound font;           ///< The largest in it,
  FontBound run;            ///< and the most letters of a run times their font size.

  void add_text(const Extent& part) {
    font.include(part.font);
    run.include(part.run);
  }
  void add_structure(const Extent& part) {
    nodes += part.nodes;
    height = std::max(height, part.height + 1);
  }
  void add_work(const Extent& part, double copies) {
    vertices += (part.vertices + part.nodes) * copies - part.nodes;
    dashes += part.dashes * copies;
    surfaces += part.surfaces * copies;
  }
  void add_content(const Extent& part) {
    add_work(part, 1);
    largest_tile = std::max(largest_tile, part.largest_tile);
    shapes += part.shapes;
    outline = {outline.vertices + part.outline.vertices, outline.length + part.outline.length};
  }
};

bool is_definition(Element element) {
  constexpr std::string_view tags[] = {"defs",    "symbol", "clipPath", "mask",
                                       "pattern", "marker", "filter"};
  return std::ranges::count(tags, element.tag()) > 0;
}

/// By how much a list of transforms multiplies areas.
double area_factor(std::string_view transforms) {
  double factor = 1;
  for (std::size_t open = 0; (open = transforms.find('(')) != std::string_view::npos;) {
    const std::string_view name = trimmed(transforms.substr(0, open));
    transforms.remove_prefix(open + 1);
    const std::vector<float> n = read_numbers(transforms).values;
    if (name.ends_with("scale") && !n.empty()) factor *= n.front() * n.back();
    if (name.ends_with("matrix") && n.size() == 6) factor *= n[0] * n[3] - n[1] * n[2];
  }
  return std::abs(factor);
}

class Expansion {
 public:
  Expansion(const XmlDocument& document, const Source& source)
      : source_(source), index_(document), rules_(document.elements()) {
    // librsvg tries each selector on each element.
    constexpr std::uint64_t tries_per_node = 1000;
    if (rules_.selector_count() * document.elements().size() / tries_per_node >
        source.limits.nodes) {
      refuse(document.root(), source.limits.nodes, "elements with a thousand selectors each",
             "nodes");
    }
    const Element root = document.root();
    const Rect box{0, 0, parse_length(root.get("width")).value_or(0),
                   parse_length(root.get("height")).value_or(0)};
    view_ = parse_view_box(root.get("viewBox")).value_or(box).size();
  }

  Extent measure(Element element, double depth = 1) {
    // An element that is still being measured counts as nothing: librsvg skips cycles.
    const auto [entry, first_visit] = extents_.try_emplace(element.key());
    Extent& known = entry->second;
    within(element, depth + std::max(known.height - 1, 0.0), source_.limits.nesting,
           "nested elements and references", "nesting");
    if (!first_visit) return known;

    const Letters letters = letters_.drawn_by(element, index_);
    Outline own = outline_of(element, std::max(view_.x, view_.y));
    own.vertices += letters.vertices;
    Extent extent{.nodes = 1,
                  .height = 1,
                  .vertices = own.vertices,
                  .shapes = own.vertices > 0 ? 1.0 : 0.0,
                  .outline = own,
                  .font = {.ems = letters.longest_run > 0 || uses_other_file(element) ? 1.0 : 0.0},
                  .run = {.ems = letters.longest_run}};
    require(element, letters.longest_run <= longest_run,
            "a text has over {} letters between two tags", longest_run);
    check(element, extent);
    for (const Element child : element.children()) {
      const Extent part = measure(child, depth + 1);
      extent.add_structure(part);
      extent.add_text(part);
      if (!is_definition(child)) extent.add_content(part);
      check(element, extent);
    }
    if (const auto linked = index_.linked_by(element); is_followed(linked) && !element.is("a")) {
      const Extent part = measure(*linked, depth + 1);
      extent.add_structure(part);
      extent.add_content(part);
      extent.add_text(part);
    }
    extent.surfaces += own_surfaces(element);
    FontBound font{.ems = 1};
    for (const auto& [name, value] : rules_.costly_values(element)) {
      within(element, ++values_, source_.limits.vertices, "references and dash lists", "vertices");
      if (sets_font_size(name)) {
        font.include(font_size_in(value));
      } else {
        add_property(name, value, depth, extent);
      }
    }
    apply_font(element, font, extent);
    if (extent.largest_tile > 0) place_tile(element, extent);
    check(element, extent);
    return known = extent;
  }

 private:
  static constexpr int longest_run = 4096;

  static bool uses_other_file(Element element) {
    return refers_to_element(element) && !trimmed(element.get("href")).starts_with('#');
  }

  /// Pango measures in 32-bit integers of 1/1024 unit, and librsvg aborts when those overflow.
  void apply_font(Element element, const FontBound& font, Extent& extent) const {
    constexpr int largest_font = 16'384;
    constexpr int largest_run = 1'000'000;
    extent.font = extent.font.under(font);
    extent.run = extent.run.under(font);
    require(element, extent.font.at(source_.font_size) <= largest_font,
            "a font size is negative or over {} units", largest_font);
    require(element, extent.run.at(source_.font_size) <= largest_run,
            "a text's letters times their font size come to over {} units", largest_run);
  }

  void require(Element element, bool holds, fmt::format_string<int&> cause, int limit) const {
    if (holds) return;
    throw Error(
        fmt::format("{}: line {}: {}", source_.name, element.line(), fmt::format(cause, limit)));
  }

  /// A gradient is a paint of fixed cost, however often it is used.
  static bool is_followed(const std::optional<Element>& target) {
    return target && !target->tag().ends_with("Gradient");
  }

  void add_property(const std::string& name, std::string_view value, double depth, Extent& extent) {
    if (name == "stroke-dasharray") {
      const std::vector<std::string_view> lengths = words(value);
      const double period = std::accumulate(
          lengths.begin(), lengths.end(), 0.0,
          [&](double sum, auto word) { return sum + parse_length(word, view_.x).value_or(0); });
      if (period > 0)
        extent.dashes += extent.outline.length / period * static_cast<double>(lengths.size()) / 2;
      return;
    }
    if (name == "filter")
      extent.surfaces +=
          static_cast<double>(std::ranges::count(value, '(') - (value.starts_with("url(") ? 1 : 0));
    const double copies = name == "marker" || name == "marker-mid" ? extent.outline.vertices
                          : name == "filter" || name == "mask" || name == "clip-path"
                              ? 1
                              : extent.shapes;
    for (std::size_t at = 0; (at = value.find("url(", at)) != std::string_view::npos; ++at) {
      const std::optional<Element> target = index_.find(id_in_url(value.substr(at, 4096)));
      if (!is_followed(target)) continue;
      const Extent part = measure(*target, depth + 1);
      extent.add_structure(part);
      extent.add_work(part, std::max(copies, 1.0));
      if (target->is("pattern"))
        extent.largest_tile = std::max(extent.largest_tile, tile_area(*target));
    }
  }

  double area_of(const std::string& width, const std::string& height) const {
    return static_cast<double>(parse_length(width, view_.x).value_or(view_.x)) *
           parse_length(height, view_.y).value_or(view_.y);
  }

  /// In the user space of what it paints. 0 for a tile that is sized by that.
  double tile_area(Element pattern) {
    const auto [known, is_new] = tile_areas_.try_emplace(pattern.key());
    const auto inherited = [&](const char* name) {
      std::optional<Element> from = pattern;
      for (int links = 0; from && from->get(name).empty() && links < 8; ++links)
        from = index_.linked_by(*from);
      return from ? from->get(name) : "";
    };
    if (is_new && inherited("patternUnits") == "userSpaceOnUse") {
      known->second = area_of(inherited("width"), inherited("height")) *
                      area_factor(inherited("patternTransform"));
    }
    return known->second;
  }

  /// A tile is held in memory whole, however little of it shows. Where its scale is not known, it
  /// has the benefit of the doubt.
  void place_tile(Element element, Extent& extent) const {
    constexpr double surfaces_per_picture = 16;
    if (!element.parent() && view_.x * view_.y > 0) {
      extent.surfaces += surfaces_per_picture * extent.largest_tile / view_.x / view_.y;
    }
    extent.largest_tile *=
        element.get("viewBox").empty() ? area_factor(element.property("transform")) : 0;
  }

  /// In units of the whole picture. Even a small surface has a cost.
  double own_surfaces(Element element) const {
    if (element.is("mask")) return 1.0 / 4;
    if (element.is("pattern")) return 1.0 / 64;
    if (!element.is("filter")) return 0;
    const bool known = element.get("filterUnits") == "userSpaceOnUse" && view_.x * view_.y > 0;
    const double share =
        known ? area_of(element.get("width"), element.get("height")) / view_.x / view_.y : 1;
    return static_cast<double>(element.children().size()) * std::clamp(share, 1.0 / 16, 1.0);
  }

  void check(Element element, const Extent& extent) const {
    const SvgLimits& limits = source_.limits;
    within(element, extent.nodes, limits.nodes, "elements, with references expanded", "nodes");
    within(element, extent.vertices, limits.vertices, "vertices", "vertices");
    within(element, extent.dashes, limits.dashes, "dashes", "dashes");
    within(element, extent.surfaces, limits.surfaces, "surfaces for filters, masks and patterns",
           "surfaces");
  }

  void within(Element element, double amount, std::uint64_t limit, const char* unit,
              const char* field) const {
    if (amount > static_cast<double>(limit)) refuse(element, limit, unit, field);
  }

  [[noreturn]] void refuse(Element element, std::uint64_t limit, const char* unit,
                           const char* field) const {
    throw Error(fmt::format("{}: line {}: {}", source_.name, element.line(),
                            detail::over_limit(limit, unit, field)));
  }

  const Source& source_;
  ElementIndex index_;
  StyleRules rules_;
  LetterCounter letters_;
  Vec2 view_{0};  // The size of the root's user space, if it states one.
  double values_ = 0;
  std::unordered_map<const void*, Extent> extents_;
  std::unordered_map<const void*, double> tile_areas_;
};

}  // namespace

ExpandedSize check_expansion(const XmlDocument& document, const Source& source) {
  const Extent extent = Expansion(document, source).measure(document.root());
  return {static_cast<std::uint64_t>(extent.nodes), extent.font.at(source.font_size)};
}

}  // namespace gnomon::svg
