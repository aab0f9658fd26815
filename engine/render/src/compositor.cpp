#include "compositor.hpp"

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

void draw_rectangles(std::size_t first, std::size_t count) {
  glDrawArraysInstancedBaseInstance(GL_TRIANGLE_STRIP, 0, 4, static_cast<GLsizei>(count),
                                    static_cast<GLuint>(first));
  ++gpu::counters().draw_calls;
  gpu::counters().triangles += 2 * count;
}

}  // namespace

Compositor::Compositor()
    : programs_({"overlay/quad.vert.glsl", "overlay/quad.frag.glsl"},
                {"PICTURE", "ALIGNED", "MARKS", "CLIP", "BLEND"}) {
  const GLuint attributes = quad_attributes_.id();
  for (GLuint location = 0; location < sizeof(Quad) / sizeof(Vec4); ++location) {
    glEnableVertexArrayAttrib(attributes, location);
    glVertexArrayAttribFormat(attributes, location, 4, GL_FLOAT, GL_FALSE, location * sizeof(Vec4));
    glVertexArrayAttribBinding(attributes, location, 0);
  }
  glVertexArrayBindingDivisor(attributes, 0, 1);
}

void Compositor::draw(const DrawList& list, Target target, bool gpu_transitions) {
  ++draws_;
  arrays_.use_gpu(gpu_transitions);
  plan_.build(list, target.size, textures_);
  quads_.assign(gpu::bytes_of(plan_.quads()));
  glVertexArrayVertexBuffer(quad_attributes_.id(), 0, quads_.id(), 0, sizeof(Quad));
  update_layers(plan_.steps());
  const Rect whole = Rect::from_corners({0, 0}, Vec2(target.size.width, target.size.height));
  draw_steps(plan_.steps(), {target.framebuffer, whole, true});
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
  ensure_room(layer.pixels, size_of(step.surface), GL_RGBA8);
  const Surface surface{layer.pixels.framebuffer.id(), step.surface};
  const Vec4 clear(0);
  glClearNamedFramebufferfv(surface.framebuffer, GL_COLOR, 0, &clear.x);
  draw_steps(inner, surface);
  if (step.layer->clip) {
    glBlendFunc(GL_ZERO, GL_SRC_ALPHA);
    use_program(quad_variant::clip, surface);
    draw_quads(step.quad + 1, 1);
  }
  if (step.layer->shadow) {
    shadow_.cast(layer.pixels, step.content.translated(-step.surface.min()), *step.layer->shadow);
  }
  layer.signature = step.signature;
}

void Compositor::draw_steps(Steps steps, const Surface& surface) {
  gpu::bind_framebuffer(surface.framebuffer, size_of(surface.area));
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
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
      if (step.texture != nullptr) step.texture->bind(0);
      draw_quads(step.quad, count);
    }
    steps = steps.subspan(count);
  }
}

void Compositor::draw_marks(const DrawMarks& marks, const Surface& surface) {
  arrays_.bind(mark_attributes_.id(), marks.batch, DrawMarks::radii + 1);
  use_program(quad_variant::marks, surface);
  glUniformMatrix3x2fv(1, 1, GL_FALSE, &marks.target_from_local.a);
  glUniform4fv(2, 1, &marks.tint.x);
  glBindVertexArray(mark_attributes_.id());
  draw_rectangles(0, marks.batch.count);
}

void Compositor::composite_layer(const CompositeStep& step, const Surface& surface) {
  const BlendMode mode = step.layer->blend;
  use_program(quad_variant::aligned | (mode != BlendMode::normal ? quad_variant::blend : 0),
              surface);
  if (mode != BlendMode::normal) {
    const Rect under = intersection(step.surface, surface.area).translated(-surface.area.min());
    if (under.empty()) return;
    const Size size = size_of(under);
    const Size has = backdrop_.texture.size();
    ensure_room(backdrop_, {std::max(size.width, has.width), std::max(size.height, has.height)},
                GL_RGBA8);
    const auto x = static_cast<GLint>(under.x);
    const auto y =
        static_cast<GLint>(surface.bottom_up ? surface.area.height - under.bottom() : under.y);
    glCopyTextureSubImage2D(backdrop_.texture.id(), 0, 0, 0, x, y, size.width, size.height);
    backdrop_.texture.bind(1);
    glUniform3i(3, x, y, static_cast<GLint>(mode));
  }
  layers_.at(step.layer->id).pixels.texture.bind(0);
  draw_quads(step.quad, 1);
}

void Compositor::use_program(unsigned variant, const Surface& surface) {
  programs_.use(variant);
  const Vec2 scale = Vec2(2, surface.bottom_up ? -2 : 2) / surface.area.size();
  const Vec2 offset = -surface.area.center() * scale;
  glUniform4f(0, scale.x, scale.y, offset.x, offset.y);
}

void Compositor::draw_quads(std::size_t first, std::size_t count) {
  glBindVertexArray(quad_attributes_.id());
  draw_rectangles(first, count);
}

}  // namespace gnomon::detail
