#include "document.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

#include "css.hpp"
#include "limits.hpp"

namespace gnomon {
namespace svg {
namespace {

/// What a browser gives a picture that has no size.
const Rect default_viewport{0, 0, 300, 150};

struct Viewport {
  Rect root_box;
  Rect view_box;  ///< Empty if it has to be measured.
  Vec2 size{0};
};

/// The user space that a viewport of `size` shows of `box`, by preserveAspectRatio.
Rect visible_part(const Rect& box, Vec2 size, const std::string& rule) {
  const auto has = [&](const char* word) { return rule.find(word) != std::string::npos; };
  const Vec2 scales = size / box.size();
  if (has("none") || scales.x == scales.y) return box;
  const auto [smaller, larger] = std::minmax(scales.x, scales.y);
  const Vec2 visible = size / (has("slice") ? larger : smaller);
  const auto share = [&](const char* min, const char* max) {
    if (has(min)) return 0.0F;
    return has(max) ? 1.0F : 0.5F;
  };
  const Vec2 alignment(share("xMin", "xMax"), share("YMin", "YMax"));
  const Vec2 corner = box.min() + (box.size() - visible) * alignment;
  return {corner.x, corner.y, visible.x, visible.y};
}

Viewport read_viewport(Element root, const std::string& name) {
  const std::optional<Rect> box = parse_view_box(root.get("viewBox"));
  const std::optional<float> width = parse_length(root.property("width"));
  const std::optional<float> height = parse_length(root.property("height"));
  if ((box && box->empty()) || width.value_or(1) <= 0 || height.value_or(1) <= 0) {
    throw Error(fmt::format("{}: line {}: <{}> has a size or a viewBox that is not above zero",
                            name, root.line(), root.tag()));
  }
  if (!box) {
    if (!width || !height) return {default_viewport};
    const Rect whole{0, 0, *width, *height};
    return {whole, whole, whole.size()};
  }
  if (width && height) {
    const Vec2 size(*width, *height);
    return {*box, visible_part(*box, size, root.get("preserveAspectRatio")), size};
  }
  const float scale = width ? *width / box->width : height.value_or(box->height) / box->height;
  return {*box, *box, box->size() * scale};
}

/// Leaves the placement to Handle::draw.
void make_root_stretch(Element root, const Rect& box) {
  root.set(Handle::root_attribute, "");
  root.set("viewBox", fmt::format("{} {} {} {}", box.x, box.y, box.width, box.height));
  root.set("preserveAspectRatio", "none");
  for (const char* attribute : {"x", "y", "width", "height"}) root.unset(attribute);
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
  const std::vector<Element> elements = xml.elements();
  const auto chosen =
      std::ranges::find_if(elements, [&](Element e) { return e.get("id") == document.element; });
  if (chosen == elements.end()) {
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
  document->selectors = find_selectors(xml.elements());

  Viewport viewport = read_viewport(xml.root(), document->name);
  rewrite_for_librsvg(xml, unsupported);
  if (!options.element.empty()) document->drawn_id = select_element(xml, *document, viewport);
  make_root_stretch(xml.root(), viewport.root_box);
  document->root_box = viewport.root_box;
  document->text = xml.serialize();
  document->has_filters = document->text.find("filter") != std::string::npos;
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
    warn(fmt::format("{}: not drawn: {}", document->name, feature));
  }
  return Svg(std::move(document));
}

}  // namespace svg

Svg::Svg(std::shared_ptr<const svg::Document> document) : document_(std::move(document)) {}

const std::string& Svg::name() const { return document_->name; }
const std::string& Svg::element() const { return document_->element; }
Vec2 Svg::size() const { return document_->size; }
Rect Svg::view_box() const { return document_->view_box; }
std::span<const std::string> Svg::selectors() const { return document_->selectors; }
std::span<const std::string> Svg::unsupported_features() const { return document_->unsupported; }

Svg load_svg(const std::filesystem::path& path, const SvgOptions& options) {
  const std::string bytes = svg::read_within_limits(path, options.limits);
  return svg::Document::load(bytes, path.string(), std::filesystem::absolute(path), options);
}

Svg parse_svg(std::string_view bytes, std::string_view name, const SvgOptions& options) {
  return svg::Document::load(bytes, std::string(name), {}, options);
}

void detail::require_selector(const Svg& svg, std::string_view selector) {
  const std::span<const std::string> known = svg.selectors();
  if (std::binary_search(known.begin(), known.end(), selector)) return;
  std::string some;
  for (const std::string& name : known.first(std::min<std::size_t>(known.size(), 8))) {
    some += (some.empty() ? "; it has " : ", ") + name;
  }
  throw Error(fmt::format("{}: no element matches \"{}\", which must be an #id or a .class{}{}",
                          svg.name(), selector, some, known.size() > 8 ? " and more" : ""));
}

}  // namespace gnomon
