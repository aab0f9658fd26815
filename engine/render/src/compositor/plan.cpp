#include "compositor/plan.hpp"

#include <bit>
#include <cmath>

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include "hash.hpp"

namespace gnomon::detail {
namespace {

using Kind = CompositeStep::Kind;

template <class Plain>
void sign(std::uint64_t& signature, const Plain& value) {
  for (const auto word : std::bit_cast<std::array<std::uint32_t, sizeof(Plain) / 4>>(value)) {
    signature = mix_hash(signature, word);
  }
}

/// The move by whole pixels that `transform` is but for rounding errors, if it is one.
std::optional<Affine> as_whole_pixel_move(const Affine& transform, Vec2 size) {
  const Vec2 shift = glm::round(transform.apply(Vec2(0)));
  for (const Vec2 corner : {Vec2(0), Vec2(size.x, 0), Vec2(0, size.y)}) {
    if (!(glm::distance(transform.apply(corner), corner + shift) < 1 / 128.0F)) return std::nullopt;
  }
  return Affine::translation(shift);
}

Quad quad_of(const RoundedRect& shape) {
  return {shape.target_from_local, shape.radius, 0, {shape.rect.min(), shape.rect.max()}};
}

Rect bounds_of(const Quad& quad) {
  return quad.target_from_local.apply(Rect::from_corners(quad.corners[0], quad.corners[1]));
}

}  // namespace

void CompositePlan::build(const DrawList& list, Size target, SourceTextures& textures) {
  steps_.clear();
  quads_.clear();
  pending_ = list.commands;
  textures_ = &textures;
  Scope whole{Rect::from_corners({0, 0}, Vec2(target.width, target.height))};
  add_commands(whole);
}

void CompositePlan::add_commands(Scope& scope) {
  while (!pending_.empty()) {
    const DrawCommand& command = pending_.front();
    pending_ = pending_.subspan(1);
    if (std::holds_alternative<EndLayer>(command)) return;
    std::visit([&](const auto& each) { add(each, scope); }, command);
  }
}

void CompositePlan::add_quad(CompositeStep step, const Quad& quad, Scope& scope) {
  const Rect bounds = bounds_of(quad);
  if (intersection(bounds, scope.visible).empty() || !quad.target_from_local.inverse()) return;
  scope.bounds = united(scope.bounds, bounds.expanded(step.kind == Kind::aligned_picture ? 0 : 1));
  sign(scope.signature, quad);
  step.quad = quads_.size();
  quads_.push_back(quad);
  steps_.push_back(step);
}

void CompositePlan::add(const DrawPicture& picture, Scope& scope) {
  if (picture.region) {
    const Rect bounds = picture.target_from_content.apply(*picture.region);
    if (intersection(bounds, surroundings(scope.visible)).empty()) {
      return textures_->pass_over(*picture.source);
    }
  }
  const SourceTexture& copy = textures_->update(picture.source);
  if (!copy.texture) return;
  const Vec2 size(copy.texture.size().width, copy.texture.size().height);
  Quad quad = quad_of({picture.target_from_content * copy.content_from_pixel,
                       picture.region.value_or(Rect::from_corners({0, 0}, size))});
  quad.color = picture.tint;
  // Regions stay in one batch, wherever they are.
  const std::optional<Affine> move =
      picture.region ? std::nullopt : as_whole_pixel_move(quad.target_from_local, size);
  if (move) quad.target_from_local = *move;
  sign(scope.signature, copy.version);
  add_quad({.kind = move ? Kind::aligned_picture : Kind::picture, .texture = &copy.texture}, quad,
           scope);
}

void CompositePlan::add(const DrawBox& box, Scope& scope) {
  Quad quad = quad_of(box.shape);
  quad.border_width = box.border_width;
  quad.color = box.fill;
  quad.border_color = box.border;
  add_quad({.kind = Kind::box}, quad, scope);
}

void CompositePlan::add(const DrawMarks& marks, Scope& scope) {
  const Rect bounds = marks.target_from_local.apply(DrawMarks::bounds_of(marks.batch));
  if (intersection(bounds, scope.visible).empty()) return;
  scope.bounds = united(scope.bounds, bounds.expanded(1));
  sign(scope.signature, marks.target_from_local);
  sign(scope.signature, marks.tint);
  sign(scope.signature, marks.batch.revision);
  steps_.push_back({.kind = Kind::marks, .marks = &marks});
}

void CompositePlan::add(const BeginLayer& layer, Scope& scope) {
  const std::size_t index = steps_.size();
  steps_.emplace_back();
  Scope inner{layer.shadow ? casting_into(scope.visible, *layer.shadow) : scope.visible};
  if (layer.clip) {
    const Rect clip = bounds_of(quad_of(*layer.clip));
    inner.visible = clip.empty() ? Rect{} : intersection(inner.visible, rounded_out(clip));
  }
  add_commands(inner);

  const Rect content = rounded_out(intersection(inner.bounds, inner.visible));
  Rect surface = content;
  if (layer.shadow && !content.empty()) {
    const Rect shadow =
        content.translated(layer.shadow->offset()).expanded(blur_reach(*layer.shadow));
    surface = united(content, rounded_out(intersection(shadow, scope.visible)));
    sign(inner.signature, *layer.shadow);
  }
  if (intersection(surface, scope.visible).empty()) return steps_.resize(index);

  Quad quad = quad_of({Affine::translation(surface.min()), {0, 0, surface.width, surface.height}});
  quad.color = layer.tint;
  sign(inner.signature, surface);
  if (layer.clip) sign(inner.signature, *layer.clip);
  steps_[index] = {.kind = Kind::layer,
                   .quad = quads_.size(),
                   .layer = &layer,
                   .inner_steps = steps_.size() - index - 1,
                   .content = content,
                   .surface = surface,
                   .signature = inner.signature};
  quads_.push_back(quad);
  if (layer.clip) quads_.push_back(quad_of(*layer.clip));

  scope.bounds = united(scope.bounds, surface);
  sign(scope.signature, inner.signature);
  sign(scope.signature, layer.tint);
  sign(scope.signature, static_cast<int>(layer.blend));
}

}  // namespace gnomon::detail
