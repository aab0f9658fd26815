#include "viewports.hpp"

#include <algorithm>

namespace gnomon::detail {
namespace {

constexpr std::uint64_t paintings_until_easel_is_freed = 240;

}  // namespace

// Edges are rounded, not sizes, so that neighbours leave no gap.
Viewport::Viewport(const Camera& lens, Size target) {
  const Vec2 whole(target.width, target.height);
  const Rect area = lens.viewport_in(whole);
  corner = glm::round(area.min());
  const glm::ivec2 end = glm::round(glm::min(area.max(), whole));
  size = {end.x - corner.x, end.y - corner.y};
}

void Viewports::paint(Node camera, const ScenePainter::Frame& frame, const Viewport& viewport,
                      Target target) {
  const auto [width, height] = viewport.size;
  Easel& easel = easel_for(camera, viewport.size);
  if (viewport.size == target.size) return easel.painter.paint(frame, target);

  easel.picture.ensure({.size = viewport.size});
  easel.painter.paint(frame, {viewport.size, easel.picture.framebuffer.id(), target.scale});
  gpu::bind_framebuffer(target.framebuffer, target.size);
  glViewport(viewport.corner.x, target.size.height - viewport.corner.y - height, width, height);
  easel.picture.texture.bind(0);
  copy_.draw();
  frame.clock.lap("viewport");
}

Viewports::Easel& Viewports::easel_for(Node camera, Size size) {
  auto found = std::ranges::find(easels_, size, &Easel::size);
  if (found == easels_.end()) {  // A camera whose picture was resized keeps its compiled programs.
    found = std::ranges::find_if(easels_, [&](const Easel& easel) {
      return (easel.camera == camera && easel.size_before != size) || !easel.camera;
    });
  }
  Easel& easel = found != easels_.end() ? *found : easels_.emplace_back();
  easel.camera = camera;
  if (easel.size != size) easel.size_before = std::exchange(easel.size, size);
  easel.last_used = ++paintings_;
  // An idle one is emptied and not erased, since custom shaders know its passes by their addresses.
  for (Easel& other : easels_) {
    const bool idle = paintings_ > other.last_used + paintings_until_easel_is_freed;
    if (idle && !other.size.empty()) other = Easel();
  }
  return easel;
}

}  // namespace gnomon::detail
