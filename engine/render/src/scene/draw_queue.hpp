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
  float depth_scale = 0;               ///< With feature::linear_depth.
  const CameraView* camera = nullptr;  ///< Null for shadow maps.
  /// Sets the pass's own uniforms, before each draw call.
  std::function<void(const Batch&)> before_draw;

  static ModelPass from(const CameraView& camera, gpu::ProgramVariants& programs, Features features,
                        const gpu::PipelineState& state) {
    return {programs, features, state, camera.clip_from_eye(), camera.eye, 0, &camera};
  }
};

/// Turns lists of nodes into instanced draw calls, with all their instances in one buffer.
class DrawQueue {
 public:
  /// Some of the queue's draw calls.
  struct Range {
    std::size_t begin = 0;
    std::size_t end = 0;

    bool empty() const { return begin == end; }
  };

  void clear();
  /// One call for each batch. Batches come in the order of their first node, and nodes keep their
  /// order within a batch.
  Range add_batched(const Drawables& drawables, std::span<const std::uint32_t> nodes);
  /// Keeps the order, and joins only neighbours.
  Range add_in_order(const Drawables& drawables, std::span<const std::uint32_t> nodes);
  /// Makes each instance carry a number instead of its emission, in the order of the queue.
  void number_instances(std::uint32_t first, std::uint32_t step);
  void upload();

  void draw(Range range, const ModelPass& pass) const;
  /// For a pass that writes `depth`. Points and lines come last, and read a copy of it to find the
  /// surfaces that they lie on.
  void draw_opaque(Range range, const ModelPass& pass, const gpu::Texture& depth,
                   gpu::TargetPool& targets) const;

 private:
  struct Call {
    const Batch* batch;
    bool mirrored;
    std::uint8_t level;
    std::uint32_t first_instance;
    std::uint32_t count;
  };

  Range calls_since(std::size_t begin, const Drawables& drawables);
  std::span<const Call> calls_in(Range range) const;
  /// `in_use` is the variant of the program in use.
  void draw_call(const Call& call, const ModelPass& pass, bool has_surface_depth,
                 Features& in_use) const;
  void draw_clouds(const Call& call, const CameraView& view) const;
  void use_program(const Call& call, const ModelPass& pass, Features features) const;

  std::vector<Call> calls_;
  std::vector<Instance> instances_;
  gpu::StreamBuffer buffer_{"instances"};
  const Drawables* drawables_ = nullptr;
};

}  // namespace gnomon::detail
