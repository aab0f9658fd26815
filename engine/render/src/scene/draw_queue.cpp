#include "scene/draw_queue.hpp"

#include <algorithm>

#include <glm/matrix.hpp>

#include "slots.hpp"

namespace gnomon::detail {
namespace {

constexpr Features sized_in_pixels = feature::point_set | feature::line_set;

}  // namespace

void DrawQueue::clear() {
  calls_.clear();
  instances_.clear();
}

// A counting sort, in which each batch's tally is first a count and then where to write.
DrawQueue::Range DrawQueue::add_batched(const Drawables& drawables,
                                        std::span<const std::uint32_t> nodes) {
  const std::size_t begin = calls_.size();
  const auto tally = [&](std::uint32_t node) -> std::uint32_t& {
    return drawables.batch_of(node).tally[drawables[node].level][drawables[node].mirrored ? 1 : 0];
  };
  for (const std::uint32_t node : nodes) {
    if (tally(node)++ != 0) continue;
    calls_.push_back({&drawables.batch_of(node), drawables[node].mirrored, drawables[node].level});
  }
  const std::span<Call> added = std::span(calls_).subspan(begin);
  auto next = static_cast<std::uint32_t>(instances_.size());
  for (Call& call : added) {
    call.first_instance = next;
    call.count = std::exchange(call.batch->tally[call.level][call.mirrored ? 1 : 0], next);
    next += call.count;
  }
  instances_.resize(next);
  for (const std::uint32_t node : nodes) instances_[tally(node)++] = drawables.instance_of(node);
  for (const Call& call : added) call.batch->tally[call.level] = {};
  return calls_since(begin, drawables);
}

DrawQueue::Range DrawQueue::add_in_order(const Drawables& drawables,
                                         std::span<const std::uint32_t> nodes) {
  const std::size_t begin = calls_.size();
  for (const std::uint32_t node : nodes) {
    const Call call{&drawables.batch_of(node), drawables[node].mirrored, drawables[node].level,
                    static_cast<std::uint32_t>(instances_.size())};
    if (calls_.size() == begin || calls_.back().batch != call.batch ||
        calls_.back().mirrored != call.mirrored || calls_.back().level != call.level) {
      calls_.push_back(call);
    }
    ++calls_.back().count;
    instances_.push_back(drawables.instance_of(node));
  }
  return calls_since(begin, drawables);
}

DrawQueue::Range DrawQueue::calls_since(std::size_t begin, const Drawables& drawables) {
  drawables_ = &drawables;
  return {begin, calls_.size()};
}

void DrawQueue::number_instances(std::uint32_t first, std::uint32_t step) {
  for (Instance& instance : instances_)
    instance.factors.emission = std::exchange(first, first + step);
}

void DrawQueue::upload() {
  buffer_.assign(gpu::bytes_of(instances_));
  for (const Call& call : calls_) {
    if (call.batch->set() != nullptr) call.batch->set()->interpolate();
  }
}

void DrawQueue::use_program(const Call& call, const ModelPass& pass, Features features) const {
  if (has_any(features, feature::custom_shading)) {
    call.batch->shading()->use(pass.programs, features,
                               {drawables_->origin() + DVec3(pass.viewpoint), drawables_->time()});
  } else {
    pass.programs.use(features);
  }
  gpu::set_uniform(uniform_clip_from_relative, pass.clip_from_relative);
  gpu::set_uniform(uniform_viewpoint, pass.viewpoint);
  if (has_any(features, feature::linear_depth))
    gpu::set_uniform(uniform_depth_scale, pass.depth_scale);
}

std::span<const DrawQueue::Call> DrawQueue::calls_in(Range range) const {
  return std::span(calls_).subspan(range.begin, range.end - range.begin);
}

void DrawQueue::draw(Range range, const ModelPass& pass) const {
  if (range.empty()) return;
  drawables_->bind_poses();
  Features in_use = ~Features{0};
  for (const Call& call : calls_in(range)) draw_call(call, pass, false, in_use);
}

void DrawQueue::draw_opaque(Range range, const ModelPass& pass, const gpu::Texture& depth,
                            gpu::TargetPool& targets) const {
  const auto rests = [](const Call& call) {
    return has_any(call.batch->features(), sized_in_pixels);
  };
  const auto resting = std::ranges::count_if(calls_in(range), rests);
  if (resting == 0 || resting == std::ssize(calls_in(range))) return draw(range, pass);
  drawables_->bind_poses();
  Features in_use = ~Features{0};
  for (const Call& call : calls_in(range)) {
    if (!rests(call)) draw_call(call, pass, false, in_use);
  }
  const Size size = depth.size();
  const auto surfaces = targets.take({gpu::Format::depth32f, size}, "surface depth");
  gpu::copy_texels(depth, glm::ivec3(0), *surfaces, glm::ivec3(0), {size.width, size.height, 1});
  surfaces->bind(unit_depth);
  for (const Call& call : calls_in(range)) {
    if (rests(call)) draw_call(call, pass, true, in_use);
  }
}

void DrawQueue::draw_clouds(const Call& call, const CameraView& view) const {
  const GpuMesh& mesh = call.batch->mesh();
  const Treatment& treatment = call.batch->treatment();
  // Points lie anywhere in their cells, so up to two apart. A filter may hide the one that a cell
  // has.
  const float spacing = treatment.filters() ? 0 : 0.5F * view.detail_tolerance;
  const auto shows = [&](const Aabb& box) {
    return !treatment.clip || !treatment.clip->cuts_all_of(box);
  };
  for (std::uint32_t i = call.first_instance; i < call.first_instance + call.count; ++i) {
    const auto& [x, y, z] = instances_[i].rows;
    const Mat3 axes = glm::transpose(Mat3(Vec3(x), Vec3(y), Vec3(z)));
    mesh.draw_cloud(buffer_.buffer(), i,
                    mesh.cloud_levels()->choose({view, axes, {x.w, y.w, z.w}, spacing, shows}));
  }
}

void DrawQueue::draw_call(const Call& call, const ModelPass& pass, bool has_surface_depth,
                          Features& in_use) const {
  const bool casting = has_any(pass.features, feature::depth_only);
  const bool shape_only = casting && !has_any(pass.features, feature::shadow_tint);
  gpu::PipelineState state = pass.state;
  const Features features =
      pass.features | (shape_only ? call.batch->caster_features() : call.batch->features());
  if (std::exchange(in_use, features) != features || has_any(features, feature::custom_shading)) {
    use_program(call, pass, features);
  }
  // Every triangle blocks light, from either side.
  state.cull_back_faces = !casting && !has_any(features, feature::double_sided);
  state.clockwise = !casting && call.mirrored;
  state.sized_points = has_any(features, feature::point_set);
  gpu::set_state(state);
  call.batch->bind_material(features);
  call.batch->bind_treatment(features, pass.viewpoint);
  if (has_any(features, sized_in_pixels))
    gpu::set_uniform(uniform_has_surface_depth, has_surface_depth ? 1 : 0);
  if (pass.before_draw) pass.before_draw(*call.batch);
  if (const DrawnSet* set = call.batch->set()) {
    set->draw(call.batch->mesh(), buffer_.buffer(), call.first_instance, pass.camera,
              has_any(features, feature::picking | feature::motion));
  } else if (call.batch->mesh().cloud_levels() != nullptr && pass.camera != nullptr &&
             pass.camera->detail_tolerance > 0 &&
             !has_any(features, feature::custom_displacement)) {
    draw_clouds(call, *pass.camera);
  } else {
    call.batch->mesh().draw(buffer_.buffer(), call.first_instance, call.count, call.level);
  }
}

}  // namespace gnomon::detail
