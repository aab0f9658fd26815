#include "document.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

#include "css.hpp"
#include "limits.hpp"
#include "viewport.hpp"

namespace gnomon {
namespace svg {
namespace {

/// Leaves the placement to Handle::draw.
void make_root_stretch(Element root, const Rect& box) {
  root.set(Handle::root_attribute, "");
  root.set("viewBox", format_view_box(box));
  root.set("preserveAspectRatio", "none");
  for (const char* name : {"x", "y", "width", "height", "transform"}) root.unset(name);
  // Its own transform would beat the placement, since librsvg cannot read an important one.
  const std::string style = root.get("style");
  std::string kept;
  for (const auto& [name, value] : declarations(style)) {
    if (name != "transform") kept += fmt::format("{}:{};", name, value);
  }
  root.set("style", kept);
}

bool uses_bounding_boxes(Element element) {
  if (element.is("clipPath")) return element.get("clipPathUnits") == "objectBoundingBox";
  if (element.is("pattern")) return element.get("patternUnits") != "userSpaceOnUse";
  return element.tag().ends_with("Gradient") && element.get("gradientUnits") != "userSpaceOnUse";
}

std::vector<std::string> find_selectors(const std::vector<Element>& elements) {
  std::set<std::string> found;
  for (const Element element : elements) {
    if (!element.get("id").empty()) found.insert('#' + element.get("id"));
    const std::string classes = element.get("class");
    for (const std::string_view name : words(classes)) found.insert('.' + std::string(name));
  }
  return {found.begin(), found.end()};
}

/// Returns the id to draw. A definition is only drawn through a `<use>`, so it gets one.
std::string select_element(const XmlDocument& xml, const Document& document, Viewport& viewport) {
  const std::optional<Element> chosen = ElementIndex(xml).find(document.element);
  if (!chosen) {
    throw Error(fmt::format("{}: no element has the id \"{}\"", document.name, document.element));
  }
  if (*chosen == xml.root()) return "";
  viewport.view_box = {};
  bool definition = false;
  for (std::optional<Element> e = *chosen; e; e = e->parent()) {
    definition = definition || e->is("defs") || e->is("symbol");
  }
  if (!definition) return document.element;

  const Element use = xml.root().append("use");
  use.set("id", "gnomon-element");
  use.set("href", '#' + document.element);
  // Sprite sheets hide their root.
  xml.root().set("style", xml.root().get("style") + ";display:inline");
  if (chosen->is("symbol")) {
    const Viewport symbol = read_viewport(*chosen, document.name);
    if (!symbol.view_box.empty()) {
      use.set("width", fmt::format("{}", symbol.size.x));
      use.set("height", fmt::format("{}", symbol.size.y));
      viewport = {viewport.root_box, {0, 0, symbol.size.x, symbol.size.y}, symbol.size};
    }
  }
  return use.get("id");
}

}  // namespace

std::unique_ptr<Handle> Document::take_handle() const {
  {
    const std::lock_guard lock(mutex_);
    if (spare_handle_) return std::move(spare_handle_);
  }
  return std::make_unique<Handle>(*this);
}

Svg Document::load(std::string_view bytes, std::string name, std::filesystem::path file,
                   const SvgOptions& options) {
  FeatureSet unsupported;
  XmlDocument xml = parse_within_limits(bytes, {name, file, options.limits}, unsupported);
  auto document = std::make_shared<Document>();
  document->name = std::move(name);
  document->file = std::move(file);
  document->element = options.element;
  document->limits = options.limits;
  document->selectors = find_selectors(xml.elements());

  Viewport viewport = read_viewport(xml.root(), document->name);
  if (!options.element.empty()) document->drawn_id = select_element(xml, *document, viewport);
  rewrite_for_librsvg(xml, unsupported);
  make_root_stretch(xml.root(), viewport.root_box);
  document->root_box = viewport.root_box;
  document->text = xml.serialize();
  document->is_drawn_upright = document->text.find("filter") != std::string::npos ||
                               std::ranges::any_of(xml.elements(), uses_bounding_boxes);
  document->is_drawn_whole =
      std::ranges::any_of(xml.elements(), [](Element element) { return element.is("feTile"); });
  document->spare_handle_ = std::make_unique<Handle>(*document);

  if (viewport.view_box.empty()) {
    const Rect ink = document->spare_handle_->measure();
    viewport.view_box = ink.empty() ? viewport.root_box : ink;
    const bool scaled = viewport.size.x > 0;
    viewport.size =
        viewport.view_box.size() * (scaled ? viewport.size.x / viewport.root_box.width : 1);
  }
  if (!Affine::scaling(viewport.size).inverse() ||
      !Affine::scaling(viewport.view_box.size()).inverse()) {
    throw Error(fmt::format("{}: its size or viewBox is too large or too small", document->name));
  }
  document->view_box = viewport.view_box;
  document->size = viewport.size;
  document->unsupported.assign(unsupported.begin(), unsupported.end());
  for (const std::string& feature : unsupported) {
    warn(fmt::format("{}: not supported: {}", document->name, feature));
  }
  return Svg(std::move(document));
}

}  // namespace svg

Svg::Svg(std::shared_ptr<const svg::Document> document) : document_(std::move(document)) {}

const std::string& Svg::name() const { return document_->name; }
const std::filesystem::path& Svg::path() const { return document_->file; }
const std::string& Svg::element() const { return document_->element; }
Vec2 Svg::size() const { return document_->size; }
Rect Svg::view_box() const { return document_->view_box; }
std::vector<std::string> Svg::selectors() const { return document_->selectors; }
std::vector<std::string> Svg::unsupported_features() const { return document_->unsupported; }

Svg load_svg(const std::filesystem::path& path, const SvgOptions& options) {
  const std::string bytes = svg::read_within_limits(path, options.limits);
  return svg::Document::load(bytes, path.string(), std::filesystem::absolute(path), options);
}

Svg parse_svg(std::string_view bytes, std::string_view name, const SvgOptions& options) {
  return svg::Document::load(bytes, std::string(name), {}, options);
}

Svg detail::load_again(const Svg& svg) {
  return load_svg(svg.path(), {svg.element(), svg::Document::of(svg).limits});
}

void detail::require_selector(const Svg& svg, std::string_view selector) {
  const std::span<const std::string> known = svg::Document::of(svg).selectors;
  if (std::binary_search(known.begin(), known.end(), selector)) return;
  std::string some;
  for (const std::string& name : known.first(std::min<std::size_t>(known.size(), 8))) {
    some += (some.empty() ? "; it has " : ", ") + name;
  }
  throw Error(fmt::format("{}: no element matches \"{}\", which must be an #id or a .class{}{}",
                          svg.name(), selector, some, known.size() > 8 ? " and more" : ""));
}

}  // namespace gnomon
