#include "shadow_painter.hpp"

namespace gnomon::detail {

ShadowPainter::ShadowPainter() {
  glVertexArrayAttribFormat(clear_vertex_array_.id(), 0, 2, GL_FLOAT, GL_FALSE, 0);
  glEnableVertexArrayAttrib(clear_vertex_array_.id(), 0);
}

void ShadowPainter::plan(const Drawables& drawables, const ShadowView& view, AtlasPlace place,
                         const CellMask& cells, bool from_scratch) {
  casters_.clear();
  drawables.for_each([&](const Aabb& box) { return cells.touches(view.cells_under(box)); },
                     [&](std::uint32_t node) {
                       if (drawables[node].casts_shadows) casters_.push_back(node);
                     });
  const std::size_t first_vertex = clear_vertices_.size();
  if (!from_scratch) add_clearing_rectangles(view, cells);
  plans_.push_back({view, place, cells.bounds(), queue_.add_batched(drawables, casters_),
                    first_vertex, clear_vertices_.size() - first_vertex});
}

void ShadowPainter::add_clearing_rectangles(const ShadowView& view, const CellMask& cells) {
  const float cell = 2.0F * view.cell_size() / view.resolution;
  for (int y = 0; y < CellMask::side; ++y) {
    for (std::uint64_t row = cells.row(y); row != 0;) {
      const int left = std::countr_zero(row);
      const int right = left + std::countr_one(row >> left);
      row = right == CellMask::side ? 0 : row >> right << right;
      const Vec2 low = Vec2(left, y) * cell - 1.0F;
      const Vec2 high = Vec2(right, y + 1) * cell - 1.0F;
      clear_vertices_.insert(clear_vertices_.end(),
                             {low, {high.x, low.y}, high, low, high, {low.x, high.y}});
    }
  }
}

void ShadowPainter::paint(const ShadowAtlas& atlas) {
  if (plans_.empty()) return;
  queue_.upload();
  clear_buffer_.assign(gpu::bytes_of(clear_vertices_));
  glVertexArrayVertexBuffer(clear_vertex_array_.id(), 0, clear_buffer_.id(), 0, sizeof(Vec2));

  glEnable(GL_DEPTH_TEST);
  for (const Plan& plan : plans_) paint(plan, atlas);
  glDisable(GL_DEPTH_TEST);
  glDisable(GL_DEPTH_CLAMP);
  glDisable(GL_SCISSOR_TEST);

  forget_plans();
}

void ShadowPainter::release() {
  forget_plans();
  easel_framebuffer_ = {};
  easel_ = {};
}

void ShadowPainter::forget_plans() {
  plans_.clear();
  queue_.clear();
  clear_vertices_.clear();
}

void ShadowPainter::paint(const Plan& plan, const ShadowAtlas& atlas) {
  const int side = plan.view.resolution;
  const CellRect& cells = plan.region;
  const glm::ivec4 region = glm::min(
      glm::ivec4(cells.left, cells.bottom, cells.right + 1, cells.top + 1) * plan.view.cell_size(),
      side);
  const AtlasPlace& place = plan.place;
  if (place.x == 0 && place.y == 0) return draw_plan(plan, atlas.framebuffer(place.page), region);

  // Rasterizers round differently at different offsets. Every map is drawn at none, so that the
  // picture does not depend on where earlier frames left room in the atlas.
  if (easel_.size().width < side) {
    easel_ = gpu::Texture(
        {.format = GL_DEPTH_COMPONENT16, .size = {side, side}, .target = GL_TEXTURE_2D_ARRAY});
    easel_framebuffer_ = gpu::Framebuffer(easel_, 0);
  }
  const glm::ivec4 part = plan.vertex_count > 0 ? region : glm::ivec4(0, 0, side, side);
  const auto copy = [&](const gpu::Texture& from, AtlasPlace at, const gpu::Texture& to,
                        AtlasPlace into) {
    glCopyImageSubData(from.id(), GL_TEXTURE_2D_ARRAY, 0, at.x + part.x, at.y + part.y, at.page,
                       to.id(), GL_TEXTURE_2D_ARRAY, 0, into.x + part.x, into.y + part.y, into.page,
                       part.z - part.x, part.w - part.y, 1);
  };
  if (plan.vertex_count > 0) copy(atlas.texture(), place, easel_, {});
  draw_plan(plan, easel_framebuffer_, region);
  copy(easel_, {}, atlas.texture(), place);
}

void ShadowPainter::draw_plan(const Plan& plan, const gpu::Framebuffer& framebuffer,
                              glm::ivec4 region) {
  const ShadowView& view = plan.view;
  gpu::bind_framebuffer(framebuffer.id(), {view.resolution, view.resolution});
  (view.perspective ? glDisable : glEnable)(GL_DEPTH_CLAMP);
  glEnable(GL_SCISSOR_TEST);
  glScissor(0, 0, view.resolution, view.resolution);
  if (plan.vertex_count == 0) {
    const float farthest = 1;
    glClearBufferfv(GL_DEPTH, 0, &farthest);
  } else {
    glDepthFunc(GL_ALWAYS);
    clear_program_.use();
    glBindVertexArray(clear_vertex_array_.id());
    glDrawArrays(GL_TRIANGLES, static_cast<GLint>(plan.first_vertex),
                 static_cast<GLsizei>(plan.vertex_count));
    ++gpu::counters().draw_calls;
  }

  glScissor(region.x, region.y, region.z - region.x, region.w - region.y);
  glDepthFunc(GL_LESS);
  queue_.draw(plan.casters, {caster_programs_,
                             feature::depth_only | when(view.perspective, feature::linear_depth),
                             view.clip_from_relative(), view.anchor, view.scale.z});
}

}  // namespace gnomon::detail
