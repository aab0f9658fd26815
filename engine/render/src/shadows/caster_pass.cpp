#include "shadows/caster_pass.hpp"

namespace gnomon::detail {
namespace {

/// The first column and row, and those after the last.
glm::ivec4 texels_of(const CellRect& cells, const ShadowView& view) {
  return glm::min(
      glm::ivec4(cells.left, cells.bottom, cells.right + 1, cells.top + 1) * view.cell_size(),
      view.resolution);
}

ModelPass pass_for(const ShadowView& view, gpu::ProgramVariants& programs, Features features,
                   gpu::PipelineState state) {
  state.depth_clamp = !view.perspective;
  return {
      programs,    features | feature::depth_only | when(view.perspective, feature::linear_depth),
      state,       view.clip_from_relative(),
      view.anchor, view.scale.z};
}

}  // namespace

CasterPass::CasterPass() { clear_vertex_array_.enable({.components = 2}); }

void CasterPass::plan(const Drawables& drawables, const ShadowView& view, AtlasPlace place,
                      const CellMask& cells, bool from_scratch, bool tints) {
  casters_.clear();
  translucent_.clear();
  const auto for_each_in = [&](const CellMask& mask, const auto& visit) {
    drawables.for_each([&](const Aabb& box) { return mask.touches(view.cells_under(box)); },
                       [&](std::uint32_t node) {
                         if (drawables[node].casts_shadows)
                           visit(node, drawables.batch_of(node).features());
                       });
  };
  for_each_in(cells, [&](std::uint32_t node, Features features) {
    if (!has_any(features, feature::transmission)) casters_.push_back(node);
  });
  if (tints) {
    for_each_in(CellMask(cells.bounds()), [&](std::uint32_t node, Features features) {
      if (has_any(features, feature::translucent_caster)) translucent_.push_back(node);
    });
  }
  const std::size_t first_vertex = clear_vertices_.size();
  if (!from_scratch) add_clearing_rectangles(view, cells);
  plans_.push_back({view, place, cells.bounds(), queue_.add_casters(drawables, casters_),
                    queue_.add_in_order(drawables, translucent_), first_vertex,
                    clear_vertices_.size() - first_vertex});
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
  for (const Plan& plan : plans_) {
    draw_in_atlas(plan, atlas, programs);
    if (atlas.tints()) draw_tints(plan, atlas, programs);
  }
  forget_plans();
}

void CasterPass::release() {
  forget_plans();
  scratch_framebuffer_ = {};
  scratch_ = {};
  tint_scratch_ = {};
}

void CasterPass::forget_plans() {
  plans_.clear();
  queue_.clear();
  clear_vertices_.clear();
}

void CasterPass::draw_in_atlas(const Plan& plan, const ShadowAtlas& atlas, Programs& programs) {
  const int side = plan.view.resolution;
  const glm::ivec4 region = texels_of(plan.region, plan.view);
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
  queue_.draw(plan.casters,
              pass_for(view, programs.caster, 0, {.depth_test = gpu::DepthTest::less}));
}

// As with depth, the map is drawn at no offset and then copied to its place.
void CasterPass::draw_tints(const Plan& plan, const ShadowAtlas& atlas, Programs& programs) {
  const int side = plan.view.resolution / 2;
  if (tint_scratch_.texture.size().width < side)
    tint_scratch_.ensure({gpu::Format::rgba16, {side, side}}, "shadow tint scratch");
  const glm::ivec4 part =
      glm::min((texels_of(plan.region, plan.view) + glm::ivec4(0, 0, 1, 1)) / 2, side);
  const Size size{part.z - part.x, part.w - part.y};
  if (size.empty()) return;
  gpu::begin_pass(tint_scratch_.surface());
  gpu::set_viewport({.size = {side, side}});
  gpu::set_scissor({{part.x, part.y}, size});
  gpu::clear_color(Vec4(1));
  atlas.texture().bind(unit_shadow_atlas);
  ModelPass pass = pass_for(plan.view, programs.shadow_tint, feature::shadow_tint,
                            {.blend = gpu::Blend::multiply_least_alpha});
  const AtlasPlace& place = plan.place;
  pass.before_draw = [&](const Batch& /*batch*/) {
    gpu::set_uniform(uniform_shadow_tile,
                     glm::ivec4(place.x, place.y, place.page, plan.view.resolution));
  };
  queue_.draw(plan.translucent, pass);
  gpu::copy_texels(tint_scratch_.texture, {part.x, part.y, 0}, atlas.tints(),
                   {place.x / 2 + part.x, place.y / 2 + part.y, place.page},
                   {size.width, size.height, 1});
}

}  // namespace gnomon::detail
