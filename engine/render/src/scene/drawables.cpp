#include "scene/drawables.hpp"

#include <algorithm>
#include <functional>

#include <glm/matrix.hpp>

#include "frame_plan.hpp"
#include "parallel_chunks.hpp"
#include "work_counts.hpp"

namespace gnomon::detail {

void Drawables::sync(const SyncOptions& options) {
  Graph& graph = *graph_;
  if (!std::exchange(in_sync_, false)) log_cursor_ = 0;  // After a throw, all is read afresh.
  const auto changes = graph.changes_since(log_cursor_);
  restarted_ = !changes || options.origin != origin_;
  options_ = options;
  origin_ = options.origin;
  dirty_bounds_.clear();
  items_.resize(first_set_);
  if (graph.capacity() > first_set_) {  // The sets get other indices.
    instance_table_.resize(first_set_);
    set_instances_.clear();
    first_set_ = graph.capacity();
    items_.resize(first_set_);
    instance_table_.resize(first_set_);
  }
  place_among_nodes_.resize(first_set_);
  motions_.resize(first_set_);
  bvh_.grow_to(first_set_);

  primitives_.treatments.update(graph, origin_);
  const std::span<const std::uint32_t> reshaped = primitives_.refresh(time());
  uploaded_before_ = gpu::counters().uploaded_bytes;
  const std::vector<std::uint32_t> waited = std::exchange(waiting_, {});
  held_back_any_ = false;
  if (restarted_) {
    for (std::uint32_t node = 0; node < items_.size(); ++node) read_model(node);
  } else {
    for (const std::uint32_t primitive : reshaped) {
      // Backwards, since a node that leaves the list is replaced by the last.
      for (std::size_t i = primitive < nodes_of_.size() ? nodes_of_[primitive].size() : 0;
           i-- > 0;) {
        const std::uint32_t node = nodes_of_[primitive][i];
        read_model(node);
        if (items_[node].primitive != no_index) place(node);
      }
    }
    for (const std::uint32_t node : waited) read_model(node);
    for (const NodeChange change : *changes) {
      if (change.moved == 0) read_model(change.node);
    }
    place_moved(*changes);
  }
  follow_treatments();
  std::ranges::sort(waiting_);
  waiting_.erase(std::unique(waiting_.begin(), waiting_.end()), waiting_.end());
  pose_all();
  bvh_.refit(items_);
  bounds_ = lit_bounds_ = bvh_.bounds();
  append_sets();
  primitives_.treatments.settle();
  for (const std::uint32_t primitive : primitives_.recolored()) {
    if (primitive >= nodes_of_.size()) continue;
    for (const std::uint32_t node : nodes_of_[primitive]) instance_table_.forget(node);
  }
  primitives_.collect_garbage();
  instance_table_.collect_garbage();
  in_sync_ = true;
}

// They change without an entry in the log for the nodes below.
void Drawables::follow_treatments() {
  for (const std::uint32_t node : primitives_.treatments.nodes()) {
    if (items_[node].primitive == no_index) continue;
    const Treatment treatment = primitives_.treatments.of_model(node, *mesh_of(node));
    if (treatment != batch_of(node).treatment()) read_model(node);
    if (treatment.cut_changed()) mark_dirty(items_[node]);
  }
}

bool Drawables::is_cut(std::uint32_t index) const {
  const Treatment& treatment = batch_of(index).treatment();
  return treatment.filters() || (treatment.clip && treatment.clip->cuts_part_of(items_[index].box));
}

void Drawables::read_model(std::uint32_t node) {
  ++work_counts().models_read;
  const Model* model = graph_->pool<Model>().of_node(node);
  const bool has_mesh = model != nullptr && model->mesh && !model->mesh->positions.empty();
  const bool drawn = has_mesh && model->visible;
  note_hidden(node, has_mesh && !drawn ? model : nullptr);
  const Treatment treatment =
      drawn ? primitives_.treatments.of_model(node, *model->mesh) : Treatment();
  Drawable& item = items_[node];
  if (item.primitive == no_index) {
    if (!drawn) return;
    if (must_wait(*model, treatment)) return waiting_.push_back(node);
  }

  const Drawable before = item;
  instance_table_.forget(node);
  set_primitive(node, drawn ? primitives_.acquire(*model, nullptr, treatment) : no_index);
  if (!drawn) {
    item = {};
  } else {
    const Features features = batch_of(node).features();
    item.casts_shadows = model->casts_shadows && may_cast(features);
    item.receives_shadows = model->receives_shadows;
    item.deforms = has_any(features, feature::skinned | feature::morphed);
    // Levels are made for the shape at rest, and may lack the vertices that a wave or a morph
    // moves.
    const int levels = has_any(features, feature::custom_displacement | feature::morphed)
                           ? 1
                           : gpu_mesh_of(node).level_count();
    item.has_levels = levels > 1;
    if (item.level >= levels) item.level = 0;
  }
  if (before.primitive != no_index) primitives_.release(before.primitive);
  motions_[node] = !drawn ? Motion::not_drawn : item.deforms ? Motion::deforms : Motion::rigid;
  if (item.has_levels) with_levels_.insert(node);
  if (before.has_levels && !item.has_levels) with_levels_.erase(node);
  if (item.deforms) {
    poses_.try_emplace(node);
  } else if (before.deforms) {
    poses_.erase(node);
  }

  const bool same_shape =
      drawn && before.primitive != no_index && !restarted_ &&
      item.casts_shadows == before.casts_shadows &&
      primitives_[item.primitive].caster_hash == primitives_[before.primitive].caster_hash;
  if (same_shape) return;
  mark_dirty(before);
  set_box(node, {});
  if (drawn) place(node);
}

void Drawables::set_primitive(std::uint32_t node, std::uint32_t primitive) {
  const std::uint32_t before = std::exchange(items_[node].primitive, primitive);
  if (before == primitive) return;
  if (before != no_index) {
    std::vector<std::uint32_t>& nodes = nodes_of_[before];
    place_among_nodes_[nodes.back()] = place_among_nodes_[node];
    nodes[place_among_nodes_[node]] = nodes.back();
    nodes.pop_back();
    if (nodes.empty()) nodes.shrink_to_fit();
  }
  if (primitive == no_index) return;
  if (primitive >= nodes_of_.size()) nodes_of_.resize(primitive + 1);
  place_among_nodes_[node] = nodes_of_[primitive].size();
  nodes_of_[primitive].push_back(node);
}

// A hidden model is not uploaded, but the frame's plan counts on it, so that it can blink.
void Drawables::note_hidden(std::uint32_t node, const Model* hidden) {
  Features features = 0;
  if (const auto found = hidden_.find(node); found != hidden_.end()) {
    features = found->second;
    if (--hidden_counts_.at(features) == 0) hidden_counts_.erase(features);
    hidden_.erase(found);
  }
  if (hidden == nullptr || !hidden->material) return;
  // What a custom shader adds is known only once it has been drawn.
  if (items_[node].primitive != no_index) features = batch_of(node).features();
  if (!has_any(features, feature::custom_surface)) features = 0;
  features = (features & planned_material_features) |
             (features_with(feature::triangles, *hidden->material) & planned_material_features);
  if (features == 0) return;
  hidden_.emplace(node, features);
  ++hidden_counts_[features];
}

Features Drawables::material_features() const {
  Features features = primitives_.features() & planned_material_features;
  for (const auto& [of_hidden, count] : hidden_counts_) features |= of_hidden;
  return features;
}

bool Drawables::must_wait(const Model& model, const Treatment& treatment) {
  const std::size_t uploaded = gpu::counters().uploaded_bytes - uploaded_before_;
  if (options_.upload_limit && uploaded > *options_.upload_limit &&
      !primitives_.has(model, nullptr, treatment))
    return true;
  if (!options_.holds_back_new_variants) return false;
  // Pinned, it keeps its variant among those whose programs the frame requests.
  const bool admitted = primitives_[primitives_.pin(model, nullptr, treatment)].batch().admitted();
  held_back_any_ = held_back_any_ || !admitted;
  return !admitted;
}

void Drawables::place(std::uint32_t node) {
  if (items_[node].deforms) {
    poses_[node].hash = 0;  // pose_all places it.
    return;
  }
  mark_dirty(items_[node]);
  fit_box(node);
  mark_dirty(items_[node]);
  bvh_.touch(node);
}

// As `place` does for each, with the arithmetic on the worker pool.
void Drawables::place_moved(std::span<const NodeChange> changes) {
  Graph& graph = *graph_;
  moved_.clear();
  for (const NodeChange change : changes) {
    const std::uint32_t node = change.node;
    if (change.moved == 0 || motions_[node] == Motion::not_drawn) continue;
    instance_table_.forget(node);
    if (motions_[node] == Motion::deforms) place(node);
    if (motions_[node] != Motion::rigid) continue;
    motions_[node] = Motion::queued;
    moved_.push_back(node);
    graph.refresh_parent(node);
  }
  bvh_.touch_all(moved_);
  const auto mark_all_dirty = [&] {
    for (std::size_t i = 0; i < moved_.size() && !all_dirty(); ++i) mark_dirty(items_[moved_[i]]);
  };
  mark_all_dirty();
  for_each_chunk(moved_.size(), 1024, [&](std::size_t begin, std::size_t end) {
    const auto nodes = std::span(moved_).subspan(begin, end - begin);
    // In two loops, each of which keeps the processor busier than one would.
    for (const std::uint32_t node : nodes) graph.world(node);
    for (const std::uint32_t node : nodes) {
      motions_[node] = Motion::rigid;
      fit_box(node);
    }
  });
  mark_all_dirty();
}

void Drawables::fit_box(std::uint32_t node) {
  Drawable& item = items_[node];
  const WorldTransform& world = graph_->world(node);
  item.box = primitives_[item.primitive].bounds.transformed(world.axes, world.position - origin_);
  item.mirrored = glm::determinant(world.axes) < 0;
  if (!is_drawable(item.box)) item.box = {};
}

void Drawables::set_box(std::uint32_t node, const Aabb& box) {
  Drawable& item = items_[node];
  mark_dirty(item);
  item.box = is_drawable(box) ? box : Aabb();
  mark_dirty(item);
  bvh_.touch(node);
}

void Drawables::mark_dirty(const Drawable& item) {
  if (item.casts_shadows && !all_dirty() && !item.box.empty()) dirty_bounds_.push_back(item.box);
}

void Drawables::pose_all() {
  pose_table_.clear();
  for (auto& [node, pose] : poses_) {
    const std::uint32_t first_texel = pose.first_texel;
    pose_table_.add(graph_->handle(node), gpu_mesh_of(node), pose);
    if (pose.first_texel != first_texel) instance_table_.forget(node);
  }
  pose_table_.finish();
  for (const auto& [node, pose] : poses_) {
    if (!pose.changed) continue;
    instance_table_.forget(node);
    items_[node].mirrored = pose.mirrored;
    const WorldTransform& world = graph_->world(node);
    const float scale = std::max(
        {glm::length(world.axes[0]), glm::length(world.axes[1]), glm::length(world.axes[2])});
    set_box(node, pose.box.grown(scale * primitives_[items_[node].primitive].margin)
                      .transformed(Mat3(1), world.position - origin_));
  }
}

void Drawables::append_sets() {
  const auto known = std::ssize(dirty_bounds_);
  sets_.sync(*graph_, origin_, options_.samples_per_pixel, primitives_, dirty_bounds_);
  dirty_bounds_.erase(
      std::remove_if(dirty_bounds_.begin() + known, dirty_bounds_.end(), std::not_fn(is_drawable)),
      dirty_bounds_.end());
  for (const SceneSets::Entry* set : sets_.entries()) {
    items_.push_back({is_drawable(set->box) ? set->box : Aabb(), set->primitive,
                      set->shadow_signature != 0, set->model.receives_shadows, set->mirrored});
    bounds_.include(items_.back().box);
    if (set->items.is_surface()) lit_bounds_.include(items_.back().box);
  }
  instance_table_.resize(items_.size());
  set_instances_.resize(sets_.entries().size());
  for (std::uint32_t index = first_set_; index < items_.size(); ++index) {
    const Instance now = instance_of(index);
    if (std::exchange(set_instances_[index - first_set_], now) != now)
      instance_table_.forget(index);
  }
}

void Drawables::swap_layer_mask_indices(std::vector<std::uint8_t>& indices) {
  if (indices == layer_mask_indices_) return;
  layer_mask_indices_.swap(indices);
  const auto at = [](const std::vector<std::uint8_t>& list, std::uint32_t node) {
    return node < list.size() ? list[node] : 0;
  };
  for (std::uint32_t index = 0; index < items_.size(); ++index) {
    if (at(indices, node_of(index)) != at(layer_mask_indices_, node_of(index)))
      instance_table_.forget(index);
  }
}

Instance Drawables::instance_of(std::uint32_t node) const {
  const Drawable& item = items_[node];
  const WorldTransform& world = graph_->world(node_of(node));
  const DrawnSet* set = primitives_[item.primitive].set;
  const Vec3 position = (set != nullptr ? world.to_world(set->origin) : world.position) - origin_;
  Instance instance{.factors = primitive_of(node).factors, .uv = primitive_of(node).uv};
  if (item.deforms) instance.pose = poses_.at(node).first_texel;
  instance.factors.receives_shadows = item.receives_shadows ? 255 : 0;
  if (node_of(node) < layer_mask_indices_.size())
    instance.factors.layer_mask_index = layer_mask_indices_[node_of(node)];
  for (int row = 0; row < 3; ++row) {
    instance.rows[row] = {world.axes[0][row], world.axes[1][row], world.axes[2][row],
                          position[row]};
  }
  return instance;
}

}  // namespace gnomon::detail
