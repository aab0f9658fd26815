#include "shadows/caster_pass.hpp"

namespace gnomon::detail {

CasterPass::CasterPass() { clear_vertex_array_.enable({.components = 2}); }

void CasterPass::plan(const Drawables& drawables, const ShadowView& view, AtlasPlace place,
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

void CasterPass::add_clearing_rectangles(const ShadowView& view, const CellMask& cells) {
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

void CasterPass::draw(const ShadowAtlas& atlas, Programs& programs) {
  if (plans_.empty()) return;
  queue_.upload();
  clear_buffer_.assign(gpu::bytes_of(clear_vertices_));
  clear_vertex_array_.set_buffer(0, clear_buffer_.buffer(), 0, sizeof(Vec2));
  for (const Plan& plan : plans_) draw_in_atlas(plan, atlas, programs);
  forget_plans();
}

void CasterPass::release() {
  forget_plans();
  scratch_framebuffer_ = {};
  scratch_ = {};
}

void CasterPass::forget_plans() {
  plans_.clear();
  queue_.clear();
  clear_vertices_.clear();
}

void CasterPass::draw_in_atlas(const Plan& plan, const ShadowAtlas& atlas, Programs& programs) {
  const int side = plan.view.resolution;
  const CellRect& cells = plan.region;
  const glm::ivec4 region = glm::min(
      glm::ivec4(cells.left, cells.bottom, cells.right + 1, cells.top + 1) * plan.view.cell_size(),
      side);
  const AtlasPlace& place = plan.place;
  if (place.x == 0 && place.y == 0)
    return draw_plan(plan, atlas.surface(place.page), region, programs);

  // Rasterizers round differently at different offsets. Every map is drawn at none, so that the
  // picture does not depend on where earlier frames left room in the atlas.
  if (scratch_.size().width < side) {
    scratch_ =
        gpu::Texture({.format = gpu::Format::depth16, .size = {side, side}}, "shadow scratch");
    scratch_framebuffer_ = gpu::Framebuffer({.depth = &scratch_});
  }
  const glm::ivec4 part = plan.vertex_count > 0 ? region : glm::ivec4(0, 0, side, side);
  const auto copy = [&](const gpu::Texture& from, AtlasPlace at, const gpu::Texture& to,
                        AtlasPlace into) {
    gpu::copy_texels(from, {at.x + part.x, at.y + part.y, at.page}, to,
                     {into.x + part.x, into.y + part.y, into.page},
                     {part.z - part.x, part.w - part.y, 1});
  };
  if (plan.vertex_count > 0) copy(atlas.texture(), place, scratch_, {});
  draw_plan(plan, scratch_framebuffer_.surface(), region, programs);
  copy(scratch_, {}, atlas.texture(), place);
}

void CasterPass::draw_plan(const Plan& plan, const gpu::Surface& surface, glm::ivec4 region,
                           Programs& programs) {
  const ShadowView& view = plan.view;
  const gpu::Region map{.size = {view.resolution, view.resolution}};
  gpu::begin_pass(surface);
  gpu::set_viewport(map);
  gpu::set_scissor(map);
  if (plan.vertex_count == 0) {
    gpu::clear_depth(1);
  } else {
    programs.shadow_clear.use();
    gpu::set_state({.depth_test = gpu::DepthTest::always, .depth_clamp = true});
    clear_vertex_array_.draw({.first = plan.first_vertex, .count = plan.vertex_count});
    gpu::counters().triangles -= plan.vertex_count / 3;  // The statistics count those of models.
  }

  gpu::set_scissor({{region.x, region.y}, {region.z - region.x, region.w - region.y}});
  queue_.draw(plan.casters, {programs.caster,
                             feature::depth_only | when(view.perspective, feature::linear_depth),
                             {.depth_test = gpu::DepthTest::less, .depth_clamp = !view.perspective},
                             view.clip_from_relative(),
                             view.anchor,
                             view.scale.z});
}

}  // namespace gnomon::detail
