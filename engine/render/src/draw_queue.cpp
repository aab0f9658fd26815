#include "draw_queue.hpp"

#include "bindings.hpp"

namespace gnomon::detail {
namespace {

constexpr Features custom_shading = feature::custom_surface | feature::custom_displacement;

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
  origin_ = drawables.origin();
  time_ = drawables.time();
  Range range{begin, calls_.size()};
  for (std::size_t i = begin; i < range.end; ++i) range.features |= calls_[i].batch->features();
  return range;
}

void DrawQueue::number_instances() {
  std::uint32_t number = 0;
  for (Instance& instance : instances_) instance.factors.emission = ++number;
}

void DrawQueue::upload() {
  buffer_.assign(gpu::bytes_of(instances_));
  for (const Call& call : calls_) {
    if (call.batch->set() != nullptr) call.batch->set()->interpolate();
  }
}

void DrawQueue::use_program(const Call& call, const ModelPass& pass, Features features) const {
  if (has_any(features, custom_shading)) {
    call.batch->shading()->use(pass.programs, features, {origin_ + DVec3(pass.viewpoint), time_});
  } else {
    pass.programs.use(features);
  }
  glUniformMatrix4fv(uniform::clip_from_relative, 1, GL_FALSE, &pass.clip_from_relative[0].x);
  glUniform3fv(uniform::viewpoint, 1, &pass.viewpoint.x);
  if (has_any(features, feature::linear_depth)) glUniform1f(uniform::depth_scale, pass.depth_scale);
}

void DrawQueue::draw(Range range, const ModelPass& pass) const {
  const bool casting = has_any(pass.features, feature::depth_only);
  Features in_use = ~Features{0};
  for (const Call& call : std::span(calls_).subspan(range.begin, range.end - range.begin)) {
    const Features features =
        pass.features | (casting ? call.batch->caster_features() : call.batch->features());
    if (std::exchange(in_use, features) != features || has_any(features, custom_shading)) {
      use_program(call, pass, features);
      // Every triangle blocks light, from either side.
      (casting || has_any(features, feature::double_sided) ? glDisable : glEnable)(GL_CULL_FACE);
    }
    if (!casting) glFrontFace(call.mirrored ? GL_CW : GL_CCW);
    call.batch->bind_material(features);
    if (const DrawnSet* set = call.batch->set()) {
      set->draw(call.batch->mesh(), buffer_.id(), call.first_instance,
                has_any(features, feature::picking));
    } else {
      call.batch->mesh().draw(buffer_.id(), call.first_instance, call.count, call.level);
    }
  }
  glDisable(GL_CULL_FACE);
}

}  // namespace gnomon::detail
