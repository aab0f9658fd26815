#include "drawables.hpp"

#include <algorithm>
#include <functional>

#include <glm/matrix.hpp>

namespace gnomon::detail {

void Drawables::sync(Graph& graph, DVec3 origin) {
  const bool same_scene = graph.id() == graph_id_;
  graph_id_ = 0;  // If an upload throws, the next sync starts afresh.
  if (!same_scene) log_cursor_ = 0;
  const auto changes = graph.changes_since(log_cursor_);
  restarted_ = !changes || origin != origin_;
  graph_ = &graph;
  origin_ = origin;
  disturbed_.clear();

  items_.resize(first_set_);
  first_set_ = std::max(first_set_, graph.capacity());
  items_.resize(first_set_);
  tree_.grow_to(first_set_);

  const bool reshaped = looks_.refresh(time());
  uploaded_before_ = gpu::counters().uploaded_bytes;
  const std::vector<std::uint32_t> waited = std::exchange(waiting_, {});
  if (restarted_) {
    for (std::uint32_t node = 0; node < items_.size(); ++node) read_model(node);
  } else {
    for (std::uint32_t node = 0; reshaped && node < items_.size(); ++node) {
      if (items_[node].look == no_index || !looks_[items_[node].look].reshaped) continue;
      read_model(node);
      if (items_[node].look != no_index) place(node);
    }
    for (const std::uint32_t node : waited) read_model(node);
    for (const NodeChange change : *changes) {
      if (change.moved == 0) {
        read_model(change.node);
      } else if (items_[change.node].look != no_index && graph.alive(change.node)) {
        place(change.node);
      }
    }
  }
  pose_all();
  tree_.refit(items_);
  bounds_ = lit_bounds_ = tree_.bounds();
  append_sets();
  looks_.collect_garbage();
  graph_id_ = graph.id();
}

void Drawables::read_model(std::uint32_t node) {
  const Model* model = graph_->pool<Model>().of_node(node);
  const bool drawn =
      model != nullptr && model->visible && model->mesh && !model->mesh->positions.empty();
  Drawable& item = items_[node];
  if (item.look == no_index) {
    if (!drawn) return;
    if (must_wait(*model)) return waiting_.push_back(node);
  }

  const Drawable before = item;
  if (!drawn) {
    item = {};
  } else {
    item.look = looks_.acquire(*model);
    const Features features = batch_of(node).features();
    item.casts_shadows = model->casts_shadows && has_any(features, feature::triangles);
    item.receives_shadows = model->receives_shadows;
    item.deforms = has_any(features, feature::skinned | feature::morphed);
    // Levels are made for the shape at rest, and may lack the vertices that a wave or a morph
    // moves.
    const int levels = has_any(features, feature::custom_displacement | feature::morphed)
                           ? 1
                           : batch_of(node).mesh().level_count();
    item.has_levels = levels > 1;
    if (item.level >= levels) item.level = 0;
  }
  if (before.look != no_index) looks_.release(before.look);
  if (item.has_levels) with_levels_.insert(node);
  if (before.has_levels && !item.has_levels) with_levels_.erase(node);
  if (item.deforms) {
    poses_.try_emplace(node);
  } else if (before.deforms) {
    poses_.erase(node);
  }

  const bool same_shape = drawn && before.look != no_index && !restarted_ &&
                          item.casts_shadows == before.casts_shadows &&
                          looks_[item.look].silhouette == looks_[before.look].silhouette;
  if (same_shape) return;
  note_disturbance(before);
  set_box(node, {});
  if (drawn) place(node);
}

bool Drawables::must_wait(const Model& model) const {
  return upload_limit_ && gpu::counters().uploaded_bytes - uploaded_before_ > *upload_limit_ &&
         !looks_.has(model);
}

void Drawables::place(std::uint32_t node) {
  Drawable& item = items_[node];
  if (item.deforms) {
    poses_[node].hash = 0;  // pose_all places it.
    return;
  }
  const WorldTransform& world = graph_->world(node);
  item.mirrored = glm::determinant(world.axes) < 0;
  set_box(node, looks_[item.look].bounds().transformed(world.axes, world.position - origin_));
}

void Drawables::set_box(std::uint32_t node, const Aabb& box) {
  Drawable& item = items_[node];
  note_disturbance(item);
  item.box = is_drawable(box) ? box : Aabb();
  note_disturbance(item);
  tree_.touch(node);
}

void Drawables::note_disturbance(const Drawable& item) {
  if (item.casts_shadows && !disturbed_all() && !item.box.empty()) disturbed_.push_back(item.box);
}

void Drawables::pose_all() {
  pose_table_.clear();
  for (auto& [node, pose] : poses_) {
    pose_table_.add(graph_->handle(node), batch_of(node).mesh(), pose);
    if (!pose.changed) continue;
    items_[node].mirrored = pose.mirrored;
    const WorldTransform& world = graph_->world(node);
    const float scale = std::max(
        {glm::length(world.axes[0]), glm::length(world.axes[1]), glm::length(world.axes[2])});
    set_box(node, pose.box.grown(scale * looks_[items_[node].look].margin)
                      .transformed(Mat3(1), world.position - origin_));
  }
  pose_table_.upload_and_bind();
}

void Drawables::append_sets() {
  const auto known = std::ssize(disturbed_);
  sets_.sync(*graph_, origin_, looks_, disturbed_);
  disturbed_.erase(
      std::remove_if(disturbed_.begin() + known, disturbed_.end(), std::not_fn(is_drawable)),
      disturbed_.end());
  for (const SceneSets::Entry* set : sets_.entries()) {
    items_.push_back({is_drawable(set->box) ? set->box : Aabb(), set->look,
                      set->shadow_signature != 0, set->model.receives_shadows, set->mirrored});
    bounds_.include(items_.back().box);
    if (set->items.kind == feature::instance_set) lit_bounds_.include(items_.back().box);
  }
}

Instance Drawables::instance_of(std::uint32_t node) const {
  const Drawable& item = items_[node];
  const WorldTransform& world = graph_->world(node_of(node));
  const Vec3 position = world.position - origin_;
  Instance instance{.factors = looks_[item.look].factors,
                    .pose = item.deforms ? poses_.at(node).first_texel : 0};
  instance.factors.receives_shadows = item.receives_shadows ? 255 : 0;
  for (int row = 0; row < 3; ++row) {
    instance.rows[row] = {world.axes[0][row], world.axes[1][row], world.axes[2][row],
                          position[row]};
  }
  return instance;
}

}  // namespace gnomon::detail
