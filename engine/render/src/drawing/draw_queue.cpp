#include "drawing/draw_queue.hpp"

#include <algorithm>
#include <numeric>
#include <tuple>

#include <glm/matrix.hpp>

#include "slots.hpp"

namespace gnomon::detail {
namespace {

constexpr Features sized_in_pixels = feature::point_set | feature::line_set;

/// Whether its shadow needs no uniform and no texture of its own.
bool is_plain_caster(const Batch& batch) {
  return !has_any(batch.caster_features(), ~(feature::skinned | feature::eight_joints));
}

}  // namespace

void DrawQueue::clear() {
  calls_.clear();
  runs_.clear();
  entries_.clear();
}

bool DrawQueue::may_join(const Run& a, const Run& b, bool casting) {
  const Batch& batch = *a.of->batch;
  const Batch& other = *b.of->batch;
  const bool alike = &batch == &other || (casting && is_plain_caster(batch) &&
                                          batch.caster_features() == other.caster_features());
  return alike && (casting || a.mirrored == b.mirrored) && batch.set() == nullptr &&
         a.of->mesh->is_pooled() && &a.of->mesh->buffers() == &b.of->mesh->buffers();
}

// A counting sort, in which each run's tally is first a count and then where to write.
DrawQueue::Range DrawQueue::add_sorted(const Drawables& drawables,
                                       std::span<const std::uint32_t> nodes, bool casting) {
  drawables_ = &drawables;
  const auto run_of = [&](std::uint32_t node) {
    return Run{drawables.primitive_of(node).batched.get(), drawables[node].mirrored,
               drawables[node].level};
  };
  found_.clear();
  for (const std::uint32_t node : nodes) {
    if (const Run run = run_of(node); run.tally()++ == 0) found_.push_back(run);
  }
  auto next = static_cast<std::uint32_t>(entries_.size());
  for (Run& run : found_) {
    run.first_entry = next;
    run.count = std::exchange(run.tally(), next);
    next += run.count;
  }
  entries_.insert(entries_.end(), nodes.begin(), nodes.end());
  if (found_.size() > 1) {
    for (const std::uint32_t node : nodes) entries_[run_of(node).tally()++] = node;
  }
  for (const Run& run : found_) run.tally() = 0;

  const std::size_t begin = calls_.size();
  open_calls(casting);
  close_calls();
  return {begin, calls_.size()};
}

// Gives each run that was found a call. The calls of a batch are chained, and so are all those of
// plain casters.
void DrawQueue::open_calls(bool casting) {
  open_.clear();
  programs_.clear();
  std::uint32_t last_plain = no_index;
  for (std::uint32_t i = 0; i < found_.size(); ++i) {
    Run& run = found_[i];
    const Batch& batch = *run.of->batch;
    std::uint32_t& last = casting && is_plain_caster(batch) ? last_plain : batch.last_call;
    run.call = run.of->mesh->is_pooled() ? last : no_index;
    while (run.call != no_index && !may_join(found_[open_[run.call].first_found], run, casting))
      run.call = open_[run.call].earlier_of_batch;
    if (run.call == no_index) {
      const Features features = casting ? batch.caster_features() : batch.features();
      const auto rank =
          static_cast<std::uint32_t>(std::ranges::find(programs_, features) - programs_.begin());
      if (rank == programs_.size()) programs_.push_back(features);
      run.call = open_.size();
      open_.push_back({rank, last != no_index ? open_[last].batch_rank : run.call, i, last});
      // A mesh with buffers of its own is joined by none, and would only make the chain long.
      if (last == no_index || run.of->mesh->is_pooled()) last = run.call;
    }
    ++open_[run.call].runs;
  }
  for (const OpenCall& call : open_) found_[call.first_found].of->batch->last_call = no_index;
}

void DrawQueue::close_calls() {
  call_order_.resize(open_.size());
  std::iota(call_order_.begin(), call_order_.end(), 0);
  std::ranges::sort(call_order_, {}, [&](std::uint32_t call) {
    return std::tuple(open_[call].program_rank, open_[call].batch_rank, call);
  });
  std::uint32_t next = 0;
  for (const std::uint32_t call : call_order_) next += std::exchange(open_[call].runs, next);
  sorted_.resize(next);
  for (const Run& run : found_) sorted_[open_[run.call].runs++] = run;

  // A long call is cut up where the device wants that.
  const std::size_t most = gpu::capabilities().triangles_per_flush;
  std::size_t triangles = 0;  // Of the last call.
  std::uint32_t last_call = no_index;
  for (Run& rest : sorted_) {
    const std::size_t each = std::max(rest.of->mesh->triangle_count(rest.level), std::size_t{1});
    while (rest.count > 0) {
      if (std::exchange(last_call, rest.call) != rest.call || triangles >= most) {
        calls_.push_back({static_cast<std::uint32_t>(runs_.size())});
        triangles = 0;
      }
      ++calls_.back().run_count;
      Run& part = runs_.emplace_back(rest);
      if (each * rest.count > most) part.count = (most - triangles + each - 1) / each;
      triangles += each * part.count;
      rest.first_entry += part.count;
      rest.count -= part.count;
    }
  }
}

DrawQueue::Range DrawQueue::add_in_order(const Drawables& drawables,
                                         std::span<const std::uint32_t> nodes) {
  drawables_ = &drawables;
  const std::size_t begin = calls_.size();
  for (const std::uint32_t node : nodes) {
    const Run run{drawables.primitive_of(node).batched.get(), drawables[node].mirrored,
                  drawables[node].level, static_cast<std::uint32_t>(entries_.size())};
    const bool is_first = calls_.size() == begin;
    if (is_first || &runs_.back().tally() != &run.tally()) {
      if (is_first || !may_join(runs_.back(), run, false))
        calls_.push_back({static_cast<std::uint32_t>(runs_.size())});
      ++calls_.back().run_count;
      runs_.push_back(run);
    }
    ++runs_.back().count;
    entries_.push_back(node);
  }
  return {begin, calls_.size()};
}

void DrawQueue::upload() {
  if (calls_.empty()) return;
  InstanceTable& table = drawables_->instance_table();
  places_.resize(entries_.size());
  std::ranges::transform(entries_, places_.begin(), [&](std::uint32_t node) {
    return table.place_of(node, [&] { return drawables_->instance_of(node); });
  });
  upload_places();
}

void DrawQueue::upload_numbered(std::uint32_t first, std::uint32_t step) {
  if (calls_.empty()) return;
  places_.clear();
  for (const std::uint32_t node : entries_) {
    Instance instance = drawables_->instance_of(node);
    instance.factors.emission = std::exchange(first, first + step);
    places_.push_back(drawables_->instance_table().append(instance));
  }
  upload_places();
}

void DrawQueue::upload_places() {
  drawables_->instance_table().upload();
  places_buffer_.assign(gpu::bytes_of(places_));
  for (const Call& call : calls_) {
    if (const DrawnSet* set = runs_[call.first_run].of->batch->set()) set->interpolate();
  }
  if (runs_.size() == calls_.size()) return;
  commands_.resize(runs_.size());
  std::ranges::transform(runs_, commands_.begin(), [](const Run& run) {
    const gpu::Draw draw = run.of->mesh->draw_of(run.first_entry, run.count, run.level);
    return gpu::IndirectDraw{static_cast<std::uint32_t>(draw.count), run.count,
                             static_cast<std::uint32_t>(draw.first), draw.base_vertex,
                             run.first_entry};
  });
  commands_buffer_.assign(gpu::bytes_of(commands_));
}

void DrawQueue::use_program(const Batch& batch, const ModelPass& pass, Features features) const {
  if (has_any(features, feature::custom_shading)) {
    batch.shading()->use(pass.programs, features,
                         {drawables_->origin() + DVec3(pass.viewpoint), drawables_->time()});
  } else {
    pass.programs.use(features);
  }
  gpu::set_uniform(uniform_clip_from_relative, pass.clip_from_relative);
  gpu::set_uniform(uniform_viewpoint, pass.viewpoint);
}

std::span<const DrawQueue::Call> DrawQueue::calls_in(Range range) const {
  return std::span(calls_).subspan(range.begin, range.end - range.begin);
}

void DrawQueue::draw(Range range, const ModelPass& pass) const {
  if (range.empty()) return;
  drawables_->bind_tables();
  Bound bound;
  for (const Call& call : calls_in(range)) draw_call(call, pass, false, bound);
}

void DrawQueue::draw_opaque(Range range, const ModelPass& pass, const gpu::Texture& depth,
                            gpu::TargetPool& targets) const {
  const auto rests = [&](const Call& call) {
    return has_any(runs_[call.first_run].of->batch->features(), sized_in_pixels);
  };
  const auto resting = std::ranges::count_if(calls_in(range), rests);
  if (resting == 0 || resting == std::ssize(calls_in(range))) return draw(range, pass);
  drawables_->bind_tables();
  Bound bound;
  for (const Call& call : calls_in(range)) {
    if (!rests(call)) draw_call(call, pass, false, bound);
  }
  const Size size = depth.size();
  const auto surfaces = targets.take({gpu::Format::depth32f, size}, "surface depth");
  gpu::copy_texels(depth, glm::ivec3(0), *surfaces, glm::ivec3(0), {size.width, size.height, 1});
  surfaces->bind(unit_depth);
  for (const Call& call : calls_in(range)) {
    if (rests(call)) draw_call(call, pass, true, bound);
  }
}

void DrawQueue::draw_clouds(const Run& run, const CameraView& view) const {
  const GpuMesh& mesh = *run.of->mesh;
  const Treatment& treatment = run.of->batch->treatment();
  // Points lie anywhere in their cells, so up to two apart. A filter may hide the one that a cell
  // has.
  const float spacing = treatment.filters() ? 0 : 0.5F * view.detail_tolerance;
  const auto shows = [&](const Aabb& box) {
    return !treatment.clip || !treatment.clip->cuts_all_of(box);
  };
  for (std::uint32_t i = run.first_entry; i < run.first_entry + run.count; ++i) {
    const auto [x, y, z] = drawables_->instance_of(entries_[i]).rows;
    const Mat3 axes = glm::transpose(Mat3(Vec3(x), Vec3(y), Vec3(z)));
    mesh.use(places_buffer_.buffer(), i)
        .draw_points(mesh.cloud_levels()->choose({view, axes, {x.w, y.w, z.w}, spacing, shows}));
  }
}

void DrawQueue::draw_call(const Call& call, const ModelPass& pass, bool has_surface_depth,
                          Bound& bound) const {
  const Run& run = runs_[call.first_run];
  const Batch& batch = *run.of->batch;
  const GpuMesh& mesh = *run.of->mesh;
  const bool casting = has_any(pass.features, feature::depth_only);
  const bool shape_only = casting && !has_any(pass.features, feature::shadow_tint);
  const Features features =
      pass.features | (shape_only ? batch.caster_features() : batch.features());
  if (std::exchange(bound.batch, &batch) != &batch) {
    if (std::exchange(bound.features, features) != features ||
        has_any(features, feature::custom_shading))
      use_program(batch, pass, features);
    batch.bind_material(features);
  }
  gpu::PipelineState state = pass.state;
  // Every triangle blocks light, from either side.
  state.cull_back_faces = !casting && !has_any(features, feature::double_sided);
  state.clockwise = !casting && run.mirrored;
  state.sized_points = has_any(features, feature::point_set);
  gpu::set_state(state);
  batch.bind_treatment(features, mesh, pass.viewpoint);
  if (has_any(features, sized_in_pixels))
    gpu::set_uniform(uniform_has_surface_depth, has_surface_depth ? 1 : 0);
  if (pass.before_draw) pass.before_draw(batch);

  const gpu::Buffer& places = places_buffer_.buffer();
  if (call.run_count > 1) {
    mesh.use(places).draw_indirect(std::span(commands_).subspan(call.first_run, call.run_count),
                                   commands_buffer_.buffer(), call.first_run);
  } else if (const DrawnSet* set = batch.set()) {
    set->draw(mesh, places, run.first_entry, pass.camera,
              has_any(features, feature::picking | feature::motion));
  } else if (mesh.cloud_levels() != nullptr && pass.camera != nullptr &&
             pass.camera->detail_tolerance > 0 &&
             !has_any(features, feature::custom_displacement)) {
    draw_clouds(run, *pass.camera);
  } else {
    mesh.use(places).draw(mesh.draw_of(run.first_entry, run.count, run.level));
  }
}

}  // namespace gnomon::detail
