#include "picker.hpp"

#include "gbuffer.hpp"

namespace gnomon::detail {
namespace {

/// Metres from the view's axis: at depth 1 in perspective.
Vec2 offset_of_pixel(const CameraView& view, Vec2 pixel) {
  return (2.0F * pixel / Vec2(view.size.width, view.size.height) - 1.0F) * view.half_extent;
}

/// The view with its sides moved in to these pixels. It serves only to test boxes.
CameraView narrowed(CameraView view, Vec2 low_pixel, Vec2 high_pixel) {
  const auto side = [&](Vec3 inwards, float offset) {
    const Vec3 normal = view.perspective ? inwards - view.forward * offset : inwards;
    return Vec4(normal, (view.perspective ? 0 : -offset) - glm::dot(normal, view.eye));
  };
  const Vec2 low = offset_of_pixel(view, low_pixel);
  const Vec2 high = offset_of_pixel(view, high_pixel);
  view.planes[0] = side(view.right, low.x);
  view.planes[1] = side(-view.right, -high.x);
  view.planes[2] = side(view.up, low.y);
  view.planes[3] = side(-view.up, -high.y);
  return view;
}

}  // namespace

std::optional<Pick> Picker::pick(const Drawables& drawables, const LayerFilter& layers,
                                 const CameraView& view, Vec2 pixel, float radius) {
  const int reach = static_cast<int>(radius);
  const glm::ivec2 middle(pixel.x, view.size.height - 1 - static_cast<int>(pixel.y));
  const Patch patch{middle - reach, 2 * reach + 1};
  find_candidates(drawables, layers, view, patch);
  if (candidates_.empty()) return {};

  const std::vector<Texel> texels = draw(drawables, view, patch);
  std::optional<Pick> best;
  std::pair<float, float> least(radius,
                                std::numeric_limits<float>::infinity());  // Distance, then depth.
  for (int i = 0; i < std::ssize(texels); ++i) {
    const Texel& texel = texels[i];
    const glm::ivec2 at = patch.corner + glm::ivec2(i % patch.side, i / patch.side);
    const std::pair rank(glm::length(Vec2(at - middle)), texel.depth);
    if (texel.number == 0 || !(rank < least)) continue;
    least = rank;
    const std::uint32_t index = candidates_[texel.number - 1];
    const Vec2 offset = offset_of_pixel(view, Vec2(at) + 0.5F) * view.spread_at(texel.depth);
    const Vec3 from_eye = view.forward * texel.depth + view.right * offset.x + view.up * offset.y;
    best = Pick{.node = drawables.graph().handle(drawables.node_of(index)),
                .position = drawables.origin() + DVec3(view.eye) + DVec3(from_eye)};
    if (drawables.batch_of(index).set() != nullptr) best->index = texel.item;
  }
  return best;
}

void Picker::find_candidates(const Drawables& drawables, const LayerFilter& layers,
                             const CameraView& view, Patch patch) {
  const CameraView beam = narrowed(view, patch.corner - 1, patch.corner + patch.side + 1);
  candidates_.clear();
  drawables.for_each([&](const Aabb& box) { return view.sees(box); },
                     [&](std::uint32_t index) {
                       // A set's box knows nothing of sizes in pixels.
                       const DrawnSet* set = drawables.batch_of(index).set();
                       const bool may_show =
                           set != nullptr ? set->has_live_items : beam.sees(drawables[index].box);
                       if (may_show && !layers.hides(drawables, index)) {
                         candidates_.push_back(index);
                       }
                     });
}

std::vector<Picker::Texel> Picker::draw(const Drawables& drawables, const CameraView& view,
                                        Patch patch) {
  queue_.clear();
  const DrawQueue::Range calls = queue_.add_in_order(drawables, candidates_);
  queue_.number_instances();
  queue_.upload();

  const Size size{patch.side, patch.side};
  if (!framebuffer_ || texels_.size() != size) {
    framebuffer_ = {};
    texels_ = gpu::Texture({.format = GL_RGBA32UI, .size = size});
    depth_ = gpu::Texture({.format = GL_DEPTH_COMPONENT32F, .size = size});
    framebuffer_ = gpu::Framebuffer({&texels_}, &depth_);
  }
  framebuffer_.bind();
  const glm::uvec4 nothing(0);
  glClearBufferuiv(GL_COLOR, 0, &nothing.x);
  clear_scene_depth();
  // The whole view hangs over the patch, since a narrower one would clip wide points by their
  // centres.
  glViewport(-patch.corner.x, -patch.corner.y, view.size.width, view.size.height);
  glEnable(GL_DEPTH_TEST);
  glDepthFunc(GL_GREATER);
  queue_.draw(calls, {programs_, feature::picking, view.clip_from_eye(), view.eye});

  std::vector<Texel> texels(size.area());
  glReadPixels(0, 0, size.width, size.height, GL_RGBA_INTEGER, GL_UNSIGNED_INT, texels.data());
  return texels;
}

}  // namespace gnomon::detail
