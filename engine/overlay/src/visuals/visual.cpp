#include "visuals/visual.hpp"

#include <algorithm>
#include <atomic>

#include "gnomon/core/internal/field_walker.hpp"
#include "gnomon/overlay/internal/descriptions.hpp"

#include "drawing/atlas.hpp"
#include "visuals/animation_visual.hpp"
#include "visuals/field_visual.hpp"
#include "visuals/marks_visual.hpp"
#include "visuals/svg_visual.hpp"

namespace gnomon::overlay {
namespace {

class GroupVisual final : public Visual {
 public:
  explicit GroupVisual(Group group) : group_(group) {}

  ItemContent content() const override { return group_; }
  Sizing sizing() const override { return Sizing::filled; }

 private:
  Group group_;
};

class BoxVisual final : public Visual {
 public:
  explicit BoxVisual(const Box& box)
      : fill_(checked(box).fill),
        border_(box.border_color),
        radius_(box.corner_radius),
        border_width_(box.border_width) {}

  ItemContent content() const override {
    return Box{fill_.target(), radius_.target(), border_.target(), border_width_.target()};
  }
  Sizing sizing() const override { return Sizing::filled; }
  float corner_radius() const override { return std::max(radius_.value(), 0.0F); }

  bool become(const ItemContent& content, detail::JointChange& change) override {
    const auto* box = std::get_if<Box>(&content);
    if (box == nullptr) return false;
    change(fill_, checked(*box).fill);
    change(border_, box->border_color);
    change(radius_, box->corner_radius);
    change(border_width_, box->border_width);
    return true;
  }

  void advance(Seconds delta, DueCallbacks& due) override {
    fill_.advance(delta, due);
    border_.advance(delta, due);
    radius_.advance(delta, due);
    border_width_.advance(delta, due);
  }

  void draw(const Placement& placement, DrawList& list) const override {
    list.commands.emplace_back(
        detail::DrawBox{.shape = {placement.target_from_content, placement.box, corner_radius()},
                        .fill = premultiplied_srgb(fill_.value()) * placement.tint,
                        .border = premultiplied_srgb(border_.value()) * placement.tint,
                        .border_width = std::max(border_width_.value(), 0.0F)});
  }

 private:
  static const Box& checked(const Box& box) {
    detail::validate_fields(detail::described(box), "Box::");
    return box;
  }

  Animated<Color> fill_;
  Animated<Color> border_;
  Animated<float> radius_;
  Animated<float> border_width_;
};

struct VisualMaker {
  using Result = std::unique_ptr<Visual>;
  Result operator()(const Group& group) const { return std::make_unique<GroupVisual>(group); }
  Result operator()(const Box& box) const { return std::make_unique<BoxVisual>(box); }
  Result operator()(const Text& text) const { return make_text_visual(text); }
  Result operator()(const TextField& field) const { return std::make_unique<FieldVisual>(field); }
  Result operator()(const Shape& shape) const { return make_shape_visual(shape); }
  Result operator()(const Marks& /*marks*/) const { return std::make_unique<MarksVisual>(); }
  Result operator()(const Picture& picture) const { return make_picture_visual(picture); }
  Result operator()(const Svg& svg) const { return std::make_unique<SvgVisual>(svg); }
  Result operator()(const Lottie& lottie) const { return std::make_unique<LottieVisual>(lottie); }
  Result operator()(const BakedLottie& baked) const {
    return std::make_unique<BakedVisual>(baked, Atlas::of(baked));
  }
  Result operator()(const BakedSvg& baked) const {
    return std::make_unique<BakedVisual>(baked, Atlas::of(baked));
  }
};

}  // namespace

std::uint64_t PaintedVisual::next_serial() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

std::unique_ptr<Visual> make_visual(const ItemContent& content) {
  return std::visit(VisualMaker(), content);
}

Vec4 premultiplied_srgb(Color color) {
  if (color == Color{1, 1, 1})
    return Vec4(1);  // White is the default tint, and needs no conversion.
  const auto encode = [](float linear) { return srgb_from_linear(std::clamp(linear, 0.0F, 1.0F)); };
  return Vec4(encode(color.r), encode(color.g), encode(color.b), 1) *
         std::clamp(color.a, 0.0F, 1.0F);
}

Affine fit_in(const Visual& visual, const Rect& box) {
  const Rect bounds = visual.bounds();
  if (bounds.empty()) return Affine::translation(box.min() - bounds.min());
  const Vec2 size = visual.natural_size();
  return Affine::fit({0, 0, size.x, size.y}, box) * Affine::scaling(size / bounds.size()) *
         Affine::translation(-bounds.min());
}

}  // namespace gnomon::overlay
