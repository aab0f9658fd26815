#include "passes/picker.hpp"

#include "frame_block.hpp"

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

std::optional<Pick> Picker::pick(Device& device, const Drawables& drawables,
                                 const LayerFilter& layers, const CameraView& view, Vec2 pixel,
                                 float radius) {
  // One pixel more, which gives the slopes of the surfaces that points and lines lie on.
  const int reach = static_cast<int>(radius) + 1;
  const glm::ivec2 middle(pixel.x, view.size.height - 1 - static_cast<int>(pixel.y));
  const Patch patch{middle - reach, 2 * reach + 1};
  find_candidates(drawables, layers, view, patch);
  if (candidates_.empty()) return {};

  const std::vector<glm::uvec4> texels = draw(device, drawables, view, patch);
  std::optional<Pick> best;
  std::pair<float, float> least(radius,
                                std::numeric_limits<float>::infinity());  // Distance, then depth.
  for (int i = 0; i < std::ssize(texels); ++i) {
    const glm::uvec4& texel = texels[i];
    const auto depth = std::bit_cast<float>(texel.z);
    const glm::ivec2 at = patch.corner + glm::ivec2(i % patch.side, i / patch.side);
    const std::pair rank(glm::length(Vec2(at - middle)), depth);
    if (texel.x == 0 || !(rank < least)) continue;
    least = rank;
    const std::uint32_t index = candidates_[texel.x - 1];
    const Vec2 offset = offset_of_pixel(view, Vec2(at) + 0.5F) * view.spread_at(depth);
    const Vec3 from_eye = view.forward * depth + view.right * offset.x + view.up * offset.y;
    best = Pick{.node = drawables.graph().handle(drawables.node_of(index)),
                .position = drawables.origin() + DVec3(view.eye) + DVec3(from_eye)};
    if (drawables.batch_of(index).set() != nullptr) best->index = texel.y;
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

std::vector<glm::uvec4> Picker::draw(Device& device, const Drawables& drawables,
                                     const CameraView& view, Patch patch) {
  queue_.clear();
  const DrawQueue::Range calls = queue_.add_in_order(drawables, candidates_);
  queue_.upload_numbered(1, 1);

  FrameBlock block{};
  block.set_camera(view, view, drawables.bounds());
  block.bind(frame_block_);

  const Size size{patch.side, patch.side};
  device.targets.begin(targets_);
  const auto marks = device.targets.take({gpu::Format::rgba32ui, size}, "picked");
  const auto depth = device.targets.take({gpu::Format::depth32f, size}, "picked depth");
  const gpu::Surface surface = device.targets.surface({{marks.get()}, depth.get()});
  gpu::begin_pass(surface);
  gpu::clear_color(glm::uvec4(0));
  gpu::clear_depth(0);
  // The whole view hangs over the patch, so that sizes in pixels stay as they are in the picture.
  gpu::set_viewport({-patch.corner, view.size});
  queue_.draw_opaque(calls,
                     ModelPass::from(view, device.programs.marker, feature::picking,
                                     {.depth_test = gpu::DepthTest::greater}),
                     *depth, device.targets);

  std::vector<glm::uvec4> texels(size.area());
  gpu::read_pixels(surface, texels);
  return texels;
}

}  // namespace gnomon::detail
