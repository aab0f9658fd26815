#include "passes/transparency.hpp"

#include <cassert>

namespace gnomon::detail {
namespace {

/// Glass behind this many faces of other glass is left out.
constexpr std::size_t most_glass_layers = 4;

using Group = VisibleModels::Group;

void copy_region(const gpu::Texture& from, const gpu::Texture& to, const gpu::Region& region) {
  const glm::ivec3 corner(region.corner, 0);
  gpu::copy_texels(from, corner, to, corner, {region.size.width, region.size.height, 1});
}

gpu::Region overlap_of(const gpu::Region& a, const gpu::Region& b) {
  const auto end = [](const gpu::Region& region) {
    return region.corner + glm::ivec2(region.size.width, region.size.height);
  };
  const glm::ivec2 corner = glm::max(a.corner, b.corner);
  const glm::ivec2 size = glm::max(glm::min(end(a), end(b)) - corner, 0);
  return {corner, {size.x, size.y}};
}

/// The passes that share one frame's inputs.
struct Transparency {
  void begin(const gpu::Attachments& attachments, const Group& group) const {
    gpu::begin_pass(frame.targets.surface(attachments));
    gpu::set_scissor(group.pixels);
  }

  /// With `peeled`, only the fragments behind that depth.
  void draw(const Group& group, gpu::ProgramVariants& programs, Features features,
            const gpu::PipelineState& state, const gpu::Texture* peeled = nullptr) const {
    ModelPass pass = ModelPass::from(frame.camera, programs, features, state);
    if (peeled != nullptr) peeled->bind(unit_peel_depth);
    if (has_any(features, feature::peeling)) {
      pass.before_draw = [peels = peeled != nullptr ? 1 : 0](const Batch& /*batch*/) {
        gpu::set_uniform(uniform_peels, peels);
      };
    }
    frame.visible.queue().draw(group.calls, pass);
  }

  void bind_backdrop(const Lease& backdrop) const {
    if (backdrop) backdrop->bind(unit_backdrop);
    depth.bind(unit_depth);
    gpu::texture_barrier();
  }

  void draw_translucent(const Group& group, const gpu::Texture* behind) const;
  /// Those between a layer of glass and `depth`.
  void draw_translucent_behind(const gpu::Texture& layer) const {
    if (frame.plan.peeling == 0) return;  // Their programs for that are not ready yet.
    for (Group group : frame.visible.translucent()) {
      group.pixels = overlap_of(group.pixels, frame.visible.glass().pixels);
      draw_translucent(group, &layer);
    }
  }
  /// Returns the depth with the nearest glass.
  Lease draw_glass() const;

  const Frame& frame;
  const ColorTarget& radiance;
  const gpu::Texture& depth;
  const LightInputs& lights;
};

// transparency/depth_layers.glsl has the method.
void Transparency::draw_translucent(const Group& group, const gpu::Texture* behind) const {
  if (group.pixels.size.empty()) return;
  const Size size = frame.camera.size;
  const bool reflects = frame.plan.reflections != 0 &&
                        has_any(group.features, feature::triangles | feature::vertex_normals);
  const Lease backdrop = reflects || has_any(group.features, feature::reads_backdrop)
                             ? copy_as_backdrop(frame, radiance, reflects)
                             : Lease();
  const Lease layers = frame.targets.take({.format = gpu::Format::r32ui,
                                           .size = size,
                                           .kind = gpu::TextureKind::array,
                                           .layers = sorted_layers + 1},
                                          "translucent layers");
  std::array<Lease, 3> sums;
  for (Lease& sum : sums) sum = frame.targets.take({gpu::Format::rgba16f, size}, "translucent sum");
  gpu::PipelineState state{.depth_test = gpu::DepthTest::greater_equal, .depth_write = false};

  layers->clear(group.pixels.corner, group.pixels.size);
  begin({.depth = &depth}, group);
  bind_backdrop(backdrop);
  layers->bind_as_image(image_depth_layers);
  draw(group, frame.programs.sort_translucent, frame.plan.peeling, state, behind);

  begin({{sums[0].get(), sums[1].get(), sums[2].get()}, &depth}, group);
  for (int i = 0; i < std::ssize(sums); ++i) gpu::clear_color(Vec4(0), i);
  bind_backdrop(backdrop);
  layers->bind_as_image(image_depth_layers);
  lights.bind();
  state.blend = gpu::Blend::over_first_add_others;
  draw(group, frame.programs.shade_translucent, frame.plan.shading | frame.plan.peeling, state,
       behind);

  begin({{radiance.texture.get()}}, group);
  for (int i = 0; i < std::ssize(sums); ++i) sums.at(i)->bind(unit_source + i);
  frame.programs.resolve_translucent.use();
  gpu::draw_screen({.blend = gpu::Blend::over});
}

// The layers are peeled from near to far, and drawn from far to near, each refracting those behind.
Lease Transparency::draw_glass() const {
  const Group& glass = frame.visible.glass();
  const Size size = frame.camera.size;
  // Any mesh may hide a part of itself, and an instance stands for many in a set.
  const bool is_alone =
      glass.count == 1 && !has_any(glass.features, feature::double_sided | feature::instance_set |
                                                       feature::polygon_set);
  const std::size_t count = is_alone ? 2 : most_glass_layers;
  std::array<Lease, most_glass_layers> layers;
  for (std::size_t i = 0; i < count; ++i) {
    layers.at(i) = frame.targets.take({gpu::Format::depth32f, size}, "glass depth");
    copy_region(depth, *layers.at(i), i == 0 ? gpu::Region{.size = size} : glass.pixels);
    begin({.depth = layers.at(i).get()}, glass);
    draw(glass, frame.programs.peel, feature::peeling, {.depth_test = gpu::DepthTest::greater},
         i == 0 ? nullptr : layers.at(i - 1).get());
  }

  Lease backdrop;
  for (std::size_t i = count; i-- > 0;) {
    const gpu::Texture& beyond = i + 1 < count ? *layers.at(i + 1) : depth;
    Transparency{frame, radiance, beyond, lights}.draw_translucent_behind(*layers.at(i));
    if (backdrop) {
      copy_region(*radiance.texture, *backdrop, glass.pixels);
      backdrop->generate_mipmaps();
    } else {
      backdrop = copy_as_backdrop(frame, radiance, true);
    }
    begin({{radiance.texture.get()}, layers.at(i).get()}, glass);
    bind_backdrop(backdrop);
    lights.bind();
    draw(glass, frame.programs.forward, frame.plan.shading,
         {.depth_test = gpu::DepthTest::equal, .depth_write = false});
  }
  return std::move(layers.front());
}

}  // namespace

void draw_transparency(const Frame& frame, const ColorTarget& radiance, GBuffer& gbuffer,
                       const LightInputs& lights) {
  if (!frame.visible.glass().pixels.size.empty()) {
    assert(frame.plan.keeps_radiance);
    const Pass pass(frame.timer, "transmission");
    gbuffer.depth = Transparency{frame, radiance, *gbuffer.depth, lights}.draw_glass();
  }
  if (frame.visible.translucent().empty()) return;
  assert(frame.plan.keeps_radiance);
  const Pass pass(frame.timer, "transparency");
  for (const Group& group : frame.visible.translucent())
    Transparency{frame, radiance, *gbuffer.depth, lights}.draw_translucent(group, nullptr);
}

}  // namespace gnomon::detail
