#include "passes/motion_vectors.hpp"

#include <bit>

namespace gnomon::detail {
namespace {

/// Of a set's attributes: the position, the size, and the end or the rotation.
constexpr std::array<std::size_t, 3> placing_attributes{0, 1, 3};

}  // namespace

Lease MotionVectors::draw(const Frame& frame, const Drawables& drawables, const GBuffer& gbuffer) {
  const Pass pass(frame.timer, "motion vectors");
  ++frame_;
  const auto first_mover = static_cast<std::uint32_t>(texels_.size());
  find_movers(frame, drawables);
  queue_.clear();
  const DrawQueue::Range calls = queue_.add_in_order(drawables, movers_);
  queue_.upload_numbered(first_mover, 4);

  Lease motion = frame.targets.take({gpu::Format::rgba16f, frame.camera.size}, "motion");
  gpu::begin_pass(frame.targets.surface({{motion.get()}, gbuffer.depth.get()}));
  gpu::clear_color(Vec4(0));
  if (!calls.empty()) {
    table_.assign(gpu::bytes_of(texels_));
    table_.bind(unit_previous_poses);
    ModelPass models = ModelPass::from(frame.camera, frame.programs.motion, feature::motion,
                                       {.depth_test = gpu::DepthTest::greater_equal});
    models.before_draw = [this](const Batch& batch) {
      if (batch.set() != nullptr) bind_items(*batch.set());
    };
    queue_.draw(calls, models);
  }

  for (const std::uint32_t index : frame.visible.nodes()) {
    if (const DrawnSet* set = drawables.batch_of(index).set()) remember_items(*set);
  }
  std::erase_if(items_, [&](const auto& entry) { return entry.second.frame != frame_; });
  texels_.assign(drawables.pose_texels().begin(), drawables.pose_texels().end());
  eye_ = frame.camera.eye;
  return motion;
}

void MotionVectors::find_movers(const Frame& frame, const Drawables& drawables) {
  movers_.clear();
  for (const std::uint32_t index : frame.visible.nodes()) {
    if (index >= sightings_.size()) sightings_.resize(index + 1);
    const Instance instance = drawables.instance_of(index);
    const Sighting now{instance.rows, instance.pose.value_or(0), drawables[index].primitive,
                       drawables.pose_hash(index), frame_};
    const Sighting before = std::exchange(sightings_[index], now);
    const Batch& batch = drawables.batch_of(index);
    bool moved = before.rows != now.rows || before.pose_hash != now.pose_hash;
    if (batch.set() != nullptr) {
      Items& items = items_[batch.set()];
      items.frame = frame_;
      moved = moved || items.revision != batch.set()->batches.back().revision;
    }
    // Another mesh has other joints, so the last pose would not fit it.
    const bool was_seen = before.frame + 1 == frame_ && before.primitive == now.primitive &&
                          (before.pose_hash == 0) == (now.pose_hash == 0);
    // A translucent one is not in the depth yet, so the camera's motion alone would miss it.
    if (!was_seen || !(moved || has_any(batch.features(), feature::blended))) continue;
    movers_.push_back(index);
    for (int row = 0; row < 3; ++row)
      texels_.push_back(before.rows.at(row) - Vec4(0, 0, 0, eye_[row]));
    texels_.emplace_back(std::bit_cast<float>(before.pose));
  }
}

void MotionVectors::bind_items(const DrawnSet& set) const {
  // With another count, an index may mean another item.
  const Items& items = items_.at(&set);
  const glm::ivec3 widths = items.count == set.batches.back().count ? items.widths : glm::ivec3(0);
  gpu::set_uniform(uniform_previous_item_widths, widths);
  for (int i = 0; i < std::ssize(views_); ++i) {
    if (widths[i] == 0) continue;
    views_.at(i).attach(items.arrays.at(i));
    views_.at(i).bind(unit_previous_items + i);
  }
}

void MotionVectors::remember_items(const DrawnSet& set) {
  const ItemBatch& batch = set.batches.back();
  Items& items = items_.at(&set);
  if (std::exchange(items.revision, batch.revision) == batch.revision) return;
  items.count = batch.count;
  for (int i = 0; i < std::ssize(items.arrays); ++i) {
    const ArrayState& state = batch.attributes.at(placing_attributes.at(i));
    const gpu::Buffer* values = set.arrays->values(state);
    items.widths[i] = values != nullptr ? state.width : 0;
    if (values == nullptr) continue;
    gpu::Buffer& kept = items.arrays.at(i);
    if (kept.bytes() < values->bytes())
      kept = gpu::Buffer(std::bit_ceil(values->bytes()), "previous items");
    kept.copy(0, *values, 0, values->bytes());
  }
}

}  // namespace gnomon::detail
