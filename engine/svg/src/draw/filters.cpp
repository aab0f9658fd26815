// Where a filter's pixels lie, and how its result gets onto the canvas.
#include "gnomon/core/image.hpp"

#include "draw/painter.hpp"
#include "draw/primitives.hpp"
#include "draw/regions.hpp"

namespace gnomon::svg {
namespace {

struct FilterPlacement {
  Size size;
  Affine from_user;
  Affine to_target;
};

/// The pixels are the target's own, unless the element is turned by other than right angles or
/// they would be too many. `reach` is in pixels, at `ctm`'s scale.
FilterPlacement place_filter(const Rect& region, Vec2 reach, const Affine& ctm, const Rect& target,
                             float largest_area) {
  Vec2 scale = scales_of(ctm);
  const Affine turn{std::round(ctm.a / scale.x), std::round(ctm.b / scale.x),
                    std::round(ctm.c / scale.y), std::round(ctm.d / scale.y)};
  FilterPlacement placement{.to_target = turn};
  const Vec2 slant = glm::min(glm::abs(Vec2(ctm.a, ctm.c)), glm::abs(Vec2(ctm.b, ctm.d))) / scale;
  if (std::max(slant.x, slant.y) < 1e-5F && turn.inverse()) {
    placement.from_user =
        Affine::translation(turn.inverse()->apply(Vec2(ctm.tx, ctm.ty))) * Affine::scaling(scale);
  } else {
    // Rounding errors would keep what spins from using its last result.
    scale = glm::exp2(glm::round(glm::log2(scale) * 64.0F) / 64.0F);
    placement.from_user = Affine::scaling(scale);
    placement.to_target = ctm * Affine::scaling(1.0F / scale);
  }
  const std::optional<Affine> from_target = placement.to_target.inverse();
  if (!from_target || region.empty()) return {};
  const Rect visible = from_target->apply(target);
  reach = glm::min(reach, Vec2(1e6F));
  Rect area = placement.from_user.apply(region);
  if (intersection(area, visible).empty()) return {};
  area = intersection(area, Rect::from_corners(visible.min() - reach, visible.max() + reach));

  const float shrink = std::min({std::sqrt(largest_area / (area.width * area.height)),
                                 (max_image_side - 2) / std::max(area.width, area.height), 1.0F});
  const Rect pixels = rounded_out(Affine::scaling(Vec2(shrink)).apply(area).expanded(-1e-3F));
  placement.size = {std::min(whole_pixels(pixels.width), max_image_side),
                    std::min(whole_pixels(pixels.height), max_image_side)};
  placement.from_user =
      Affine::translation(-pixels.min()) * Affine::scaling(Vec2(shrink)) * placement.from_user;
  placement.to_target =
      placement.to_target * Affine::scaling(Vec2(1 / shrink)) * Affine::translation(pixels.min());
  return placement;
}

/// One of CSS's filter functions.
struct FilterCall {
  char letter;
  std::array<float, 7> n{};  ///< Its arguments, with `currentColor` filled in.

  /// In user units.
  Vec2 reach() const {
    if (letter == 'b') return Vec2(3 * std::abs(n[0]));
    return letter == 'd' ? glm::abs(Vec2(n[0], n[1])) + 3 * std::abs(n[2]) : Vec2(0);
  }

  void apply(detail::FilterImage& image, const FilterSpace& space) const {
    space.offscreen.spend(space.size, letter == 'b' ? 1 : 0.5F);
    if (letter == 'b') return image.blur(n[0] * space.scale(), false, space.offscreen.threads());
    if (letter != 'd') return image.transform_colors(color_matrix_of(letter, n[0]));
    cast_shadow(image, Vec2(n[0], n[1]) * space.scale(), n[2] * space.scale(),
                {n[3], n[4], n[5], n[6]}, space.offscreen.threads());
  }
};

}  // namespace

void Painter::draw_filtered(NodeId id, const Affine& ctm) {
  const Value& list = frame_.get(id, "filter"_attr);
  surfaces_.add(list.text.size(), frame_.node(id).line);
  std::vector<FilterStep> steps;
  const float* arguments = list.numbers.data();
  auto link = list.links.begin();
  for (const char letter : list.text) {
    const NodeId filter = letter == 'u' ? frame_.tree().find(*link++) : no_node;
    if (letter != 'u' ||
        (filter != no_node && frame_.node(filter).tag == "filter"_tag && !is_open(filter))) {
      steps.push_back({letter, arguments, filter});
    }
    arguments += filter_function(letter).arguments;
  }
  draw_through(id, steps, ctm);
}

/// The last step works on what those before it draw.
void Painter::draw_through(NodeId id, std::span<const FilterStep> steps, const Affine& ctm) {
  if (steps.empty()) return draw_content(id, ctm);
  const Visit visit(*this, id);
  const FilterStep& step = steps.back();
  const auto draw_source = [&](const Affine& to_pixels) {
    draw_through(id, steps.first(steps.size() - 1), to_pixels);
  };
  detail::Hash key;
  std::optional<FilterGraph> graph;
  FilterCall call{step.letter};
  Rect region;
  if (step.letter == 'u') {
    graph.emplace(frame_, layout_, step.filter, id);
    surfaces_.add(std::max<std::size_t>(graph->size(), 1) - 1, frame_.node(id).line);
    region = graph->region();
    graph->add_to(key);
    if (!graph->images().empty()) key.add(revision_);
  } else {
    std::copy_n(step.arguments, step.letter == 'd' ? 7 : 1, call.n.begin());
    if (step.letter == 'd' && step.arguments[7] > 0.5F) {
      for (std::size_t i = 0; i < 4; ++i) call.n[3 + i] = frame_.get(id, "color"_attr).number(i);
    }
    for (const float number : call.n) key.add(number, step.letter);
    const Rect ink = measure([&] { draw_source({}); });
    if (!ink.empty())
      region = Rect::from_corners(ink.min() - call.reach(), ink.max() + call.reach());
  }
  const auto draw_image = [&](NodeId primitive, const Rect& area, const Affine& to_pixels) {
    const Visit filter_visit(*this, step.filter);
    draw_filter_image(primitive, area, to_pixels);
  };

  if (target_->canvas() == nullptr) {
    if (graph && offscreen_ == nullptr) {
      measure([&] {
        draw_source(ctm);
        for (const auto& [primitive, area] : graph->images()) draw_image(primitive, area, ctm);
      });
    }
    return target_->add_ink(region.empty() ? Rect{} : ctm.apply(region));
  }

  const Vec2 reach = graph ? graph->reach(scales_of(ctm)) : call.reach() * scales_of(ctm) + 1.0F;
  const FilterPlacement placement =
      place_filter(region, reach, ctm, target_->area(), offscreen_->largest_area());
  if (placement.size.empty()) return;
  offscreen_->spend(placement.size, 0.5F);
  detail::Canvas& canvas = record(placement.size, [&] { draw_source(placement.from_user); });
  key.add(canvas.key())
      .add(placement.from_user)
      .add(Vec2(placement.size.width, placement.size.height));
  const detail::Bitmap* result = offscreen_->find(key.value());
  if (result == nullptr) {
    detail::FilterImage image(placement.size);
    offscreen_->finish(canvas, image.view());
    FilterSpace space{placement.size, placement.from_user, *offscreen_};
    space.draw_image = [&](NodeId primitive, const Rect& area, detail::FilterImage& into) {
      offscreen_->finish(record(space.size, [&] { draw_image(primitive, area, space.from_user); }),
                         into.view());
    };
    if (graph) {
      image = graph->run(std::move(image), space);
    } else {
      call.apply(image, space);
    }
    result = &offscreen_->keep(key.value(), image.view(), false);
  }
  target_->canvas()->draw(*result, placement.to_target);
}

void Painter::draw_filter_image(NodeId primitive, const Rect& region, const Affine& ctm) {
  if (layout_.natural_size(primitive) != Vec2(0)) return draw_image(primitive, region, ctm, true);
  const Value& link = frame_.get(primitive, "href"_attr);
  const NodeId element = link.links.empty() ? no_node : frame_.tree().find(link.links[0]);
  if (element == no_node) return;
  const Tag tag = frame_.node(element).tag;
  if (is_graphic(tag) && tag >= "text"_tag)
    draw_node(element, ctm * Affine::translation(region.min()));
}

}  // namespace gnomon::svg
