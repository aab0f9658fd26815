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
  return {programs, features | feature::depth_only, state, view.clip_from_relative(), view.anchor};
}

gpu::Region region_of(glm::ivec4 texels) {
  return {{texels.x, texels.y}, {texels.z - texels.x, texels.w - texels.y}};
}

}  // namespace

CasterPass::CasterPass() { cell_vertex_array_.enable({.components = 2}); }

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
  const std::size_t first_vertex = cell_vertices_.size();
  if (!from_scratch || view.perspective) add_rectangles(view, cells);
  plans_.push_back({view, place, cells.bounds(), queue_.add_casters(drawables, casters_),
                    queue_.add_in_order(drawables, translucent_), first_vertex,
                    cell_vertices_.size() - first_vertex});
}

void CasterPass::add_rectangles(const ShadowView& view, const CellMask& cells) {
  const float cell = 2.0F * view.cell_size() / view.resolution;
  for (int y = 0, top = 0; y < CellMask::side; y = top) {
    while (top < CellMask::side && cells.row(top) == cells.row(y)) ++top;
    for (std::uint64_t row = cells.row(y); row != 0;) {
      const int left = std::countr_zero(row);
      const int right = left + std::countr_one(row >> left);
      row = right == CellMask::side ? 0 : row >> right << right;
      const Vec2 low = Vec2(left, y) * cell - 1.0F;
      const Vec2 high = Vec2(right, top) * cell - 1.0F;
      cell_vertices_.insert(cell_vertices_.end(),
                            {low, {high.x, low.y}, high, low, high, {low.x, high.y}});
    }
  }
}

void CasterPass::draw(const ShadowAtlas& atlas, Programs& programs) {
  if (plans_.empty()) return;
  queue_.upload();
  cell_buffer_.assign(gpu::bytes_of(cell_vertices_));
  cell_vertex_array_.set_buffer(0, cell_buffer_.buffer(), 0, sizeof(Vec2));
  for (const Plan& plan : plans_) {
    if (plan.view.perspective) {
      draw_lamp_map(plan, atlas, programs);
    } else {
      draw_cascade(plan, atlas, programs);
    }
    if (atlas.tints()) draw_tints(plan, atlas, programs);
  }
  forget_plans();
}

void CasterPass::release() {
  forget_plans();
  cascade_scratch_ = {};
  lamp_scratch_ = {};
  tint_scratch_ = {};
}

void CasterPass::forget_plans() {
  plans_.clear();
  queue_.clear();
  cell_vertices_.clear();
}

void CasterPass::Scratch::ensure(gpu::Format format, int side) {
  if (texture.size().width >= side) return;
  gpu::Texture larger({.format = format, .size = {side, side}}, "shadow scratch");
  framebuffer = gpu::Framebuffer({.depth = &larger});
  texture = std::move(larger);
}

void CasterPass::draw_rectangles(const Plan& plan) const {
  gpu::set_state({.depth_test = gpu::DepthTest::always, .depth_clamp = true});
  cell_vertex_array_.draw({.first = plan.first_vertex, .count = plan.vertex_count});
  gpu::counters().triangles -= plan.vertex_count / 3;  // The statistics count those of models.
}

void CasterPass::draw_cascade(const Plan& plan, const ShadowAtlas& atlas, Programs& programs) {
  const int side = plan.view.resolution;
  const AtlasPlace& place = plan.place;
  if (place.x == 0 && place.y == 0)
    return draw_cascade_into(plan, atlas.surface(place.page), programs);

  // Rasterizers round differently at different offsets. Every map is drawn at none, so that the
  // picture does not depend on where earlier frames left room in the atlas.
  cascade_scratch_.ensure(gpu::Format::depth16, side);
  const glm::ivec4 part =
      plan.vertex_count > 0 ? texels_of(plan.region, plan.view) : glm::ivec4(0, 0, side, side);
  const auto copy = [&](const gpu::Texture& from, AtlasPlace at, const gpu::Texture& to,
                        AtlasPlace into) {
    gpu::copy_texels(from, {at.x + part.x, at.y + part.y, at.page}, to,
                     {into.x + part.x, into.y + part.y, into.page},
                     {part.z - part.x, part.w - part.y, 1});
  };
  if (plan.vertex_count > 0) copy(atlas.texture(), place, cascade_scratch_.texture, {});
  draw_cascade_into(plan, cascade_scratch_.framebuffer.surface(), programs);
  copy(cascade_scratch_.texture, {}, atlas.texture(), place);
}

void CasterPass::draw_cascade_into(const Plan& plan, const gpu::Surface& surface,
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
    draw_rectangles(plan);
  }

  gpu::set_scissor(region_of(texels_of(plan.region, view)));
  queue_.draw(plan.casters,
              pass_for(view, programs.caster, 0, {.depth_test = gpu::DepthTest::less}));
}

void CasterPass::draw_lamp_map(const Plan& plan, const ShadowAtlas& atlas, Programs& programs) {
  const int side = plan.view.resolution;
  const gpu::Region region = region_of(texels_of(plan.region, plan.view));
  lamp_scratch_.ensure(gpu::Format::depth32f, side);
  gpu::begin_pass(lamp_scratch_.framebuffer.surface());
  gpu::set_viewport({.size = {side, side}});
  gpu::set_scissor(region);
  gpu::clear_depth(0);
  queue_.draw(plan.casters,
              pass_for(plan.view, programs.caster, 0, {.depth_test = gpu::DepthTest::greater}));

  const glm::ivec2 corner(plan.place.x, plan.place.y);
  gpu::begin_pass(atlas.surface(plan.place.page));
  gpu::set_viewport({corner, {side, side}});
  gpu::set_scissor({corner + region.corner, region.size});
  lamp_scratch_.texture.bind(unit_source);
  programs.shadow_linearize.use().set(
      "source_share",
      static_cast<float>(side) / static_cast<float>(lamp_scratch_.texture.size().width));
  draw_rectangles(plan);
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
  ModelPass pass = pass_for(plan.view, programs.shadow_tint,
                            feature::shadow_tint | when(plan.view.perspective, feature::lamp_map),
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
