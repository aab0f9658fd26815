#include "passes/outlines.hpp"

#include <algorithm>

#include "frame_block.hpp"

namespace gnomon::detail {
namespace {

constexpr unsigned along_rows = 1;
constexpr float widest_outline = 250;  // Samples: distances along a row are kept in bytes.

}  // namespace

void Outlines::request(ProgramRequests& requests, Programs& programs, const ModelVariants& models) {
  for (const auto& [variant, use] : models)
    requests.add(programs.marker, variant.features, variant.shader);
  requests.add(programs.outline, along_rows);
  requests.add(programs.outline);
}

void Outlines::draw(const Frame& frame, const Drawables& drawables, float samples_per_pixel,
                    const ColorTarget& picture) {
  outlines_.update(drawables.graph());
  if (outlines_.empty()) return;
  ProgramRequests requests;  // For those out of view too.
  request(requests, frame.programs, {});
  for (const std::uint32_t node : outlines_.nodes()) {
    if (drawables[node].primitive == no_index) continue;
    const Batch& batch = drawables.batch_of(node);
    requests.add(frame.programs.marker, batch.features(),
                 batch.shading() != nullptr ? &batch.shading()->shader() : nullptr);
  }
  find_groups(drawables, frame.visible);
  if (groups_.empty()) return;

  const Pass pass(frame.timer, "outlines");
  for (const Group& group : groups_) {
    const float width = std::min(group.outline.width * samples_per_pixel, widest_outline);
    const gpu::Region area = pixels_around(drawables, group.drawables, frame.camera, width + 2);
    if (!area.size.empty()) draw_group(frame, group, width, area, picture);
  }
}

void Outlines::find_groups(const Drawables& drawables, const VisibleModels& visible) {
  for (Group& group : groups_) group.drawables.clear();  // The vectors keep their capacity.
  int seen = 0;
  for (const std::uint32_t index : visible.nodes()) {
    const Outline* outline = outlines_.of(drawables.node_of(index));
    if (outline == nullptr || outline->width == 0) continue;
    const auto found = std::ranges::find(groups_, *outline, &Group::outline);
    Group& group = found != groups_.end() ? *found : groups_.emplace_back(Group{*outline});
    if (group.drawables.empty()) group.rank = seen++;
    group.drawables.push_back(index);
  }
  std::erase_if(groups_, [](const Group& group) { return group.drawables.empty(); });
  std::ranges::sort(groups_, std::greater(), &Group::rank);
  queue_.clear();
  for (Group& group : groups_) group.calls = queue_.add_batched(drawables, group.drawables);
  queue_.upload();
}

void Outlines::draw_group(const Frame& frame, const Group& group, float width,
                          const gpu::Region& area, const ColorTarget& picture) const {
  const glm::ivec2 last = area.corner + glm::ivec2(area.size.width, area.size.height) - 1;
  const auto begin = [&](const ColorTarget& canvas) {
    gpu::begin_pass(canvas.surface);
    gpu::set_scissor(area);
  };
  const auto use_spread = [&](unsigned variant, const ColorTarget& source) -> const gpu::Program& {
    source.texture->bind(unit_source);
    return frame.programs.outline.use(variant)
        .set("area", glm::ivec4(area.corner, last))
        .set("width", width);
  };

  const ColorTarget marks(frame.targets, gpu::Format::r8, frame.camera.size, "outline marks");
  begin(marks);
  gpu::clear_color(Vec4(0));
  queue_.draw(group.calls, ModelPass::from(frame.camera, frame.programs.marker, 0, {}));

  const ColorTarget row_distances(frame.targets, gpu::Format::r8, frame.camera.size,
                                  "outline distances");
  begin(row_distances);
  use_spread(along_rows, marks);
  gpu::draw_screen();

  begin(picture);
  use_spread(0, row_distances).set("color", stored_color(group.outline.color));
  gpu::draw_screen({.blend = gpu::Blend::over});
}

}  // namespace gnomon::detail
