#include "compositor/compositor.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

namespace quad_variant {
constexpr unsigned box = 0;
constexpr unsigned picture = 1;
constexpr unsigned aligned = 2;
constexpr unsigned marks = 4;
constexpr unsigned clip = 8;
constexpr unsigned blend = 16;
}  // namespace quad_variant

constexpr std::uint64_t draws_until_surface_is_freed = 240;

Size size_of(const Rect& rect) {
  return {static_cast<int>(rect.width), static_cast<int>(rect.height)};
}

unsigned variant_of(CompositeStep::Kind kind) {
  if (kind == CompositeStep::Kind::box) return quad_variant::box;
  return kind == CompositeStep::Kind::picture ? quad_variant::picture : quad_variant::aligned;
}

gpu::Draw rectangles(std::size_t first, std::size_t count) {
  return {.primitive = gpu::Primitive::triangle_strip,
          .count = 4,
          .first_instance = first,
          .instances = count};
}

}  // namespace

Compositor::Compositor(GpuArrays& arrays)
    : arrays_(arrays),
      programs_({"overlay/quad.vert.glsl", "overlay/quad.frag.glsl"},
                {"PICTURE", "ALIGNED", "MARKS", "CLIP", "BLEND"}) {
  for (std::size_t offset = 0; offset < sizeof(Quad); offset += sizeof(Vec4)) {
    quad_attributes_.enable(
        {.location = static_cast<int>(offset / sizeof(Vec4)), .offset = offset});
  }
  quad_attributes_.set_per_instance(0, true);
}

void Compositor::for_each_program(
    const std::function<void(gpu::ProgramVariants&, std::uint64_t)>& visit) {
  for (const unsigned variant :
       {quad_variant::box, quad_variant::picture, quad_variant::aligned, quad_variant::marks,
        quad_variant::clip, quad_variant::aligned | quad_variant::blend}) {
    visit(programs_, variant);
  }
  shadow_.for_each_program(visit);
}

void Compositor::draw(const DrawList& list, Target target, bool gpu_transitions) {
  ++draws_;
  arrays_.use_gpu(gpu_transitions);
  plan_.build(list, target.size, textures_);
  quads_.assign(gpu::bytes_of(plan_.quads()));
  quad_attributes_.set_buffer(0, quads_.buffer(), 0, sizeof(Quad));
  update_layers(plan_.steps());
  const Rect whole = Rect::from_corners({0, 0}, Vec2(target.size.width, target.size.height));
  draw_steps(plan_.steps(), {{target.framebuffer, target.size}, whole, true});
  sweep();
}

void Compositor::sweep() {
  textures_.end_frame();
  arrays_.sweep();
  std::erase_if(layers_, [&](const auto& entry) {
    return entry.second.owner.expired() ||
           draws_ > entry.second.last_used + draws_until_surface_is_freed;
  });
}

void Compositor::update_layers(Steps steps) {
  for (std::size_t i = 0; i < steps.size(); i += 1 + steps[i].inner_steps) {
    const CompositeStep& step = steps[i];
    if (step.layer == nullptr) continue;
    const Steps inner = steps.subspan(i + 1, step.inner_steps);
    update_layers(inner);
    LayerSurface& layer = layers_[step.layer->id];
    layer.owner = step.layer->owner;
    layer.last_used = draws_;
    if (layer.signature != step.signature) draw_layer(step, inner, layer);
  }
}

void Compositor::draw_layer(const CompositeStep& step, Steps inner, LayerSurface& layer) {
  layer.signature.reset();
  ensure_room(layer.pixels, size_of(step.surface), gpu::Format::rgba8);
  const Surface surface{layer.pixels.surface(), step.surface};
  gpu::begin_pass(surface.pixels);
  gpu::clear_color(Vec4(0));
  draw_steps(inner, surface);
  if (step.layer->clip) {
    use_program(quad_variant::clip, surface);
    draw_quads(step.quad + 1, 1, gpu::Blend::mask);
  }
  if (step.layer->shadow) {
    shadow_.cast(layer.pixels, step.content.translated(-step.surface.min()), *step.layer->shadow);
  }
  layer.signature = step.signature;
}

void Compositor::draw_steps(Steps steps, const Surface& surface) {
  gpu::begin_pass(surface.pixels);
  gpu::set_viewport({.size = size_of(surface.area)});
  while (!steps.empty()) {
    const CompositeStep& step = steps.front();
    std::size_t count = 1;
    if (step.layer != nullptr) {
      composite_layer(step, surface);
      count += step.inner_steps;
    } else if (step.marks != nullptr) {
      draw_marks(*step.marks, surface);
    } else {
      while (count < steps.size() && steps[count].kind == step.kind &&
             steps[count].texture == step.texture && steps[count].quad == step.quad + count) {
        ++count;
      }
      use_program(variant_of(step.kind), surface);
      if (step.texture != nullptr) step.texture->bind(unit_source);
      draw_quads(step.quad, count);
    }
    steps = steps.subspan(count);
  }
}

void Compositor::draw_marks(const DrawMarks& marks, const Surface& surface) {
  arrays_.bind(mark_attributes_, marks.batch, DrawMarks::radii + 1);
  use_program(quad_variant::marks, surface)
      .set("target_from_marks", marks.target_from_local)
      .set("tint", marks.tint);
  gpu::set_state({.blend = gpu::Blend::over});
  mark_attributes_.draw(rectangles(0, marks.batch.count));
}

void Compositor::composite_layer(const CompositeStep& step, const Surface& surface) {
  const BlendMode mode = step.layer->blend;
  const gpu::Program& program = use_program(
      quad_variant::aligned | (mode != BlendMode::normal ? quad_variant::blend : 0), surface);
  if (mode != BlendMode::normal) {
    const Rect under = intersection(step.surface, surface.area).translated(-surface.area.min());
    if (under.empty()) return;
    const Size size = size_of(under);
    const Size has = backdrop_.texture.size();
    ensure_room(backdrop_, {std::max(size.width, has.width), std::max(size.height, has.height)},
                gpu::Format::rgba8);
    const auto x = static_cast<int>(under.x);
    const auto y =
        static_cast<int>(surface.bottom_up ? surface.area.height - under.bottom() : under.y);
    gpu::copy_to_texture({{x, y}, size}, backdrop_.texture);
    backdrop_.texture.bind(unit_second_source);
    program.set("backdrop_corner_and_mode", glm::ivec3(x, y, static_cast<int>(mode)));
  }
  layers_.at(step.layer->id).pixels.texture.bind(unit_source);
  draw_quads(step.quad, 1);
}

const gpu::Program& Compositor::use_program(unsigned variant, const Surface& surface) {
  const Vec2 scale = Vec2(2, surface.bottom_up ? -2 : 2) / surface.area.size();
  const Vec2 offset = -surface.area.center() * scale;
  return programs_.use(variant).set("clip_from_target", Vec4(scale, offset));
}

void Compositor::draw_quads(std::size_t first, std::size_t count, gpu::Blend blend) {
  gpu::set_state({.blend = blend});
  quad_attributes_.draw(rectangles(first, count));
}

}  // namespace gnomon::detail
