#pragma once

#include <functional>
#include <span>
#include <vector>

#include "gnomon/gpu/target_pool.hpp"

#include "camera_view.hpp"
#include "scene/drawables.hpp"

namespace gnomon::detail {

/// How a pass sees and shades the models.
struct ModelPass {
  gpu::ProgramVariants& programs;
  Features features;
  gpu::PipelineState state;  ///< Each model adds its culling and winding.
  Mat4 clip_from_relative;
  Vec3 viewpoint;                      ///< In scene space.
  const CameraView* camera = nullptr;  ///< Null for shadow maps.
  /// Sets the pass's own uniforms, before each draw call.
  std::function<void(const Batch&)> before_draw;

  static ModelPass from(const CameraView& camera, gpu::ProgramVariants& programs, Features features,
                        const gpu::PipelineState& state) {
    return {programs, features, state, camera.clip_from_eye(), camera.eye, &camera};
  }
};

/// Turns lists of nodes into draw calls. One call draws all instances of all the pooled meshes that
/// a batch has.
class DrawQueue {
 public:
  /// Some of the queue's draw calls.
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin == end; }
  };

  void clear();
  /// Calls are grouped by program, and then by batch. Programs, batches and meshes come in the
  /// order of their first node, and a mesh's nodes keep their order.
  Range add_batched(const Drawables& drawables, std::span<const std::uint32_t> nodes) {
    return add_sorted(drawables, nodes, false);
  }
  /// The same for a shadow map, where most materials are alike.
  Range add_casters(const Drawables& drawables, std::span<const std::uint32_t> nodes) {
    return add_sorted(drawables, nodes, true);
  }
  /// Keeps the order, and joins only neighbours.
  Range add_in_order(const Drawables& drawables, std::span<const std::uint32_t> nodes);
  void upload();
  /// Also makes each instance carry a number instead of its emission, in the order of the queue.
  void upload_numbered(std::uint32_t first, std::uint32_t step);

  void draw(Range range, const ModelPass& pass) const;
  /// For a pass that writes `depth`. Points and lines come last, and read a copy of it to find the
  /// surfaces that they lie on.
  void draw_opaque(Range range, const ModelPass& pass, const gpu::Texture& depth,
                   gpu::TargetPool& targets) const;

 private:
  /// Instances of one mesh at one level of detail.
  struct Run {
    const BatchedMesh* of;
    bool mirrored;
    std::uint8_t level;
    std::uint32_t first_entry;
    std::uint32_t count;
    std::uint32_t call;  // While they are sorted.

    std::uint32_t& tally() const { return of->tally[level][mirrored ? 1 : 0]; }
  };
  struct Call {
    std::uint32_t first_run;
    std::uint32_t run_count;
  };
  /// A call while the runs are sorted.
  struct OpenCall {
    std::uint32_t program_rank;
    std::uint32_t batch_rank;
    std::uint32_t first_found;
    std::uint32_t earlier_of_batch;
    std::uint32_t runs;  // Their count, and then where the next goes.
  };
  /// What the last call has set.
  struct Bound {
    Features features = ~Features{0};
    const Batch* batch = nullptr;
  };

  static bool may_join(const Run& a, const Run& b, bool casting);
  Range add_sorted(const Drawables& drawables, std::span<const std::uint32_t> nodes, bool casting);
  void open_calls(bool casting);
  void close_calls();
  void upload_places();

  std::span<const Call> calls_in(Range range) const;
  void draw_call(const Call& call, const ModelPass& pass, bool has_surface_depth,
                 Bound& bound) const;
  void draw_clouds(const Run& run, const CameraView& view) const;
  void use_program(const Batch& batch, const ModelPass& pass, Features features) const;

  std::vector<Call> calls_;
  std::vector<Run> runs_;
  std::vector<std::uint32_t> entries_;       // Drawables.
  std::vector<std::uint32_t> places_;        // Of each entry in the InstanceTable.
  std::vector<gpu::IndirectDraw> commands_;  // For each run. None if no call has two.
  gpu::StreamBuffer places_buffer_{"instance places"};
  gpu::StreamBuffer commands_buffer_{"draw commands"};
  const Drawables* drawables_ = nullptr;

  // Scratch.
  std::vector<Run> found_;
  std::vector<Run> sorted_;
  std::vector<OpenCall> open_;
  std::vector<std::uint32_t> call_order_;
  std::vector<Features> programs_;
};

}  // namespace gnomon::detail
