#include "outline_pass.hpp"

#include <algorithm>

#include "frame_uniforms.hpp"

namespace gnomon::detail {
namespace {

constexpr float widest_outline = 250;  // Samples: distances along a row are kept in bytes.

/// The pixels, from the bottom left, that are within `margin` of any of the drawables.
Rect pixels_around(const Drawables& drawables, std::span<const std::uint32_t> indices,
                   const CameraView& view, float margin) {
  const Vec2 size(view.size.width, view.size.height);
  const Rect whole = Rect::from_corners({0, 0}, size);
  Aabb all;
  for (const std::uint32_t index : indices) {
    const DrawnSet* set = drawables.batch_of(index).set();
    if (set != nullptr && set->kind != feature::instance_set) return whole;  // Sized in pixels.
    all.include(drawables[index].box);
  }
  Aabb seen;
  for (const Vec3 corner : corners_of(all)) {
    const Vec4 clip = view.clip_from_eye() * Vec4(corner - view.eye, 1);
    if (clip.z > clip.w) return whole;  // Before the near plane.
    seen.include(Vec3((Vec2(clip) / clip.w + 1.0F) * size / 2.0F, 0));
  }
  return rounded_out(intersection(Rect::from_corners(seen.min, seen.max).expanded(margin), whole));
}

}  // namespace

bool OutlinePass::draw(const Drawables& drawables, const VisibleModels& visible,
                       const CameraView& view, Target target, int samples_per_pixel) {
  outlines_.update(drawables.graph());
  if (outlines_.empty()) {
    marks_ = {};
    row_distances_ = {};
    return false;
  }
  find_groups(drawables, visible);
  if (groups_.empty()) return false;

  marks_.ensure({.format = GL_R8, .size = view.size});
  row_distances_.ensure({.format = GL_R8, .size = view.size});
  glEnable(GL_SCISSOR_TEST);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
  for (const Group& group : groups_) {
    const float width = std::min(
        group.outline.width * target.scale * static_cast<float>(samples_per_pixel), widest_outline);
    const Rect area = pixels_around(drawables, group.drawables, view, width + 2);
    if (!area.empty()) draw_group(group, width, area, view, target);
  }
  glDisable(GL_SCISSOR_TEST);
  return true;
}

void OutlinePass::find_groups(const Drawables& drawables, const VisibleModels& visible) {
  for (Group& group : groups_) group.drawables.clear();  // Their room is kept.
  int seen = 0;
  for (const std::uint32_t index : visible.nodes()) {
    const Outline* outline = outlines_.of(drawables.node_of(index));
    if (outline == nullptr || outline->width == 0) continue;
    const auto found = std::ranges::find(groups_, *outline, &Group::outline);
    Group& group = found != groups_.end() ? *found : groups_.emplace_back(Group{*outline});
    if (group.drawables.empty()) group.rank = seen++;
    group.drawables.push_back(index);
  }
  std::erase_if(groups_, [](const Group& group) { return group.drawables.empty(); });
  std::ranges::sort(groups_, std::greater(), &Group::rank);
  queue_.clear();
  for (Group& group : groups_) group.calls = queue_.add_batched(drawables, group.drawables);
  queue_.upload();
}

void OutlinePass::draw_group(const Group& group, float width, const Rect& area,
                             const CameraView& view, Target target) {
  const glm::ivec2 first = area.min();
  const glm::ivec2 size = area.size();
  glScissor(first.x, first.y, size.x, size.y);
  marks_.framebuffer.bind();
  const Vec4 nothing(0);
  glClearBufferfv(GL_COLOR, 0, &nothing.x);
  queue_.draw(group.calls, {marker_, 0, view.clip_from_eye(), view.eye});

  const auto use_spread = [&](bool along_rows, const gpu::Texture& source) {
    spread_.use(along_rows ? 1 : 0);
    source.bind(0);
    glUniform4i(0, first.x, first.y, first.x + size.x - 1, first.y + size.y - 1);
    glUniform1f(1, width);
  };
  glBindVertexArray(no_vertices_.id());
  row_distances_.framebuffer.bind();
  use_spread(true, marks_.texture);
  gpu::draw_screen();

  const Vec4 color = stored_color(group.outline.color);
  gpu::bind_framebuffer(target.framebuffer, target.size);
  use_spread(false, row_distances_.texture);
  glUniform4fv(2, 1, &color.x);
  glEnable(GL_BLEND);
  gpu::draw_screen();
  glDisable(GL_BLEND);
}

}  // namespace gnomon::detail
