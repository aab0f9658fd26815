#include "document.hpp"

#include <fmt/format.h>

#include "gnomon/core/internal/lazy_bytes.hpp"
#include "gnomon/core/log.hpp"
#include "gnomon/svg/internal/css_color.hpp"

#include "css/colors.hpp"
#include "draw/painter.hpp"
#include "tree/builder.hpp"

namespace gnomon {
namespace svg {
namespace {

/// Also holds the values that each frame must mix to the limit.
Cycle cycle_of(const Tree& tree, const SvgLimits& limits) {
  Tally numbers(limits.vertices, "vertices in animations", "vertices");
  std::vector<Cycle> cycles;
  for (const Animation& animation : tree.animations) {
    cycles.push_back(tree.timings[animation.timing].settled());
    const Node& node = tree.nodes[animation.node];
    std::size_t largest = 0;
    for (const Keyframe& keyframe : animation.keyframes) {
      if (keyframe.value == nullptr) continue;
      largest = std::max(largest, keyframe.value->numbers.size() + keyframe.value->text.size());
    }
    // What lies under the animation is copied too.
    largest += Frame(tree).get(animation.node, animation.attr).numbers.size();
    numbers.add(
        16 + largest / 4 + (animation.track ? animation.track->measure.contours().size() : 0),
        node.line);
  }
  return common_cycle(cycles);
}

/// Draws the first frame without pixels, which finds its outlines and its size.
void measure_document(Document& document, Vec2 stated_size) {
  Frame frame(document.tree);
  const Frame::Viewport viewport = frame.viewport(root_node);
  document.user_from_root = viewport.transform.inverse().value_or(Affine::scaling({0, 0}));
  frame.update(0, {});
  Layout layout(frame, {}, document.options.limits);
  Target target;
  Painter(frame, layout, document.options.limits, nullptr)
      .draw(document.subject, document.user_from_root, target);
  document.geometries = layout.geometries();

  const Rect whole = document.user_from_root.apply(viewport.area);
  document.size = stated_size;
  if (stated_size == Vec2(0)) {
    document.view_box = target.ink().empty() ? whole : target.ink();
    document.size = document.view_box.size() * viewport.transform.a;
  } else if (document.subject != root_node) {
    document.view_box = Rect::from_corners({0, 0}, stated_size);
  } else {
    // Where the two agree, the stated numbers are free of rounding errors.
    const Rect stated =
        view_box_of(document.tree.nodes[root_node].find("viewBox"_attr)).value_or(whole);
    const Vec2 error = glm::abs(stated.size() / whole.size() - 1.0F);
    document.view_box = std::max(error.x, error.y) < 1e-5F ? stated : whole;
  }
  if (!Affine::scaling(document.size).inverse() ||
      !Affine::scaling(document.view_box.size()).inverse() ||
      !std::isfinite(document.view_box.x + document.view_box.y)) {
    throw Error("its size or viewBox is too large or too small");
  }
}

}  // namespace

Svg Document::load(std::string_view bytes, std::string name, std::filesystem::path file,
                   const SvgOptions& options) {
  auto document = std::make_shared<Document>();
  document->name = std::move(name);
  document->file = std::move(file);
  document->options = options;
  LoadReport report{options.limits};
  try {
    Tally(options.limits.file_bytes, "bytes", "file_bytes").add(bytes.size());
    const Subject subject =
        build_tree(bytes, document->file, options.element, report, document->tree);
    document->subject = subject.node;
    document->cycle = cycle_of(document->tree, options.limits);
    measure_document(*document, subject.size);
  } catch (const Error& error) {
    throw Error(fmt::format("{}: {}", document->name, error.what()));
  }
  document->source = bytes;
  document->unsupported.assign(report.unsupported.begin(), report.unsupported.end());
  for (const std::string& feature : document->unsupported) {
    warn(fmt::format("{}: not supported: {}", document->name, feature));
  }
  return Svg(std::move(document));
}

}  // namespace svg

Svg::Svg(std::shared_ptr<const svg::Document> document) : document_(std::move(document)) {}

const std::string& Svg::name() const { return document_->name; }
const std::filesystem::path& Svg::path() const { return document_->file; }
const std::string& Svg::element() const { return document_->options.element; }
Vec2 Svg::size() const { return document_->size; }
Rect Svg::view_box() const { return document_->view_box; }
std::vector<std::string> Svg::unsupported_features() const { return document_->unsupported; }

Seconds Svg::duration() const {
  return std::chrono::microseconds(document_->cycle.start + document_->cycle.period);
}
Seconds Svg::period() const { return std::chrono::microseconds(document_->cycle.period); }

std::vector<std::string> Svg::selectors() const {
  std::vector<std::string> names;
  for (const auto& [name, nodes] : document_->tree.selectors) names.push_back(name);
  return names;
}

Svg load_svg(const std::filesystem::path& path, const SvgOptions& options) {
  const detail::LazyBytes bytes = detail::LazyBytes::of_file(path);
  detail::sum_within(0, bytes.size(), options.limits.file_bytes, "bytes", "file_bytes",
                     path.string());
  return svg::Document::load(bytes.read(), path.string(), std::filesystem::absolute(path), options);
}

Svg parse_svg(std::string_view bytes, std::string_view name, const SvgOptions& options) {
  return svg::Document::load(bytes, std::string(name), {}, options);
}

Svg detail::load_again(const Svg& svg) {
  return load_svg(svg.path(), svg::Document::of(svg).options);
}

std::string_view detail::source_of(const Svg& svg) { return svg::Document::of(svg).source; }

std::string detail::font_families_of(const Svg& svg) {
  using svg::operator""_attr;
  std::set<const svg::Value*> seen{nullptr};
  std::string families;
  for (const svg::Node& node : svg::Document::of(svg).tree.nodes) {
    const svg::Value* const list = node.find("font-family"_attr);
    if (!seen.insert(list).second) continue;
    for (const std::string_view name : svg::split_outside(list->text, ","))
      families += svg::unquoted(name) + ',';
  }
  return families;
}

void detail::require_selector(const Svg& svg, std::string_view selector) {
  if (svg::Document::of(svg).tree.selectors.contains(selector)) return;
  const std::vector<std::string> known = svg.selectors();
  std::string some;
  for (const std::string& name : std::span(known).first(std::min<std::size_t>(known.size(), 8))) {
    some += (some.empty() ? "; it has " : ", ") + name;
  }
  throw Error(fmt::format("{}: no element matches \"{}\", which must be an #id or a .class{}{}",
                          svg.name(), selector, some, known.size() > 8 ? " and more" : ""));
}

std::optional<Rgba8> detail::parse_css_color(std::string_view text) {
  const std::optional<Vec4> color = svg::parse_color(text);
  return color ? std::optional(svg::to_bytes(*color)) : std::nullopt;
}

}  // namespace gnomon
