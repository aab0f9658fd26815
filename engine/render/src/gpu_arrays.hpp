#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "gnomon/core/detail/array_state.hpp"
#include "gnomon/gpu/buffer.hpp"
#include "gnomon/gpu/program.hpp"

namespace gnomon::detail {

/// The GPU's side of array transitions. Each array is uploaded once. While one moves, a compute
/// pass writes its present values once a frame, for all the passes that draw it; at rest they read
/// its target.
class GpuArrays {
 public:
  GpuArrays();

  /// Off, the CPU computes the values and uploads them.
  void use_gpu(bool on) { use_gpu_ = on; }

  /// The buffer of the present values, or 0 if all items have `state.uniform`. It may change the
  /// program in use.
  GLuint values(const ArrayState& state);
  /// Makes the batch's first `count` attributes the vertex attributes from `first_location` on,
  /// which advance with each instance, or with each vertex for a `divisor` of 0.
  void bind(GLuint vertex_array, const ItemBatch& batch, int count, GLuint first_location = 0,
            GLuint divisor = 1);

  /// Frees the buffers of arrays that are gone.
  void sweep();

 private:
  using WeakFloats = std::weak_ptr<const std::vector<float>>;

  // A weak pointer keeps its array's address from being used again.
  struct Upload {
    WeakFloats floats;
    gpu::Buffer buffer;
  };
  struct Result {
    WeakFloats from;
    WeakFloats to;
    gpu::Buffer buffer;
    float time = 0;
    bool valid = false;
  };

  GLuint uploaded(const SharedFloats& floats);
  bool compute_on_gpu(const ArrayState& state, const gpu::Buffer& result);

  std::unordered_map<const void*, Upload> uploads_;
  std::map<std::pair<const void*, const void*>, Result> results_;
  gpu::ProgramVariants programs_;
  std::vector<float> scratch_;
  std::size_t largest_block_ = 0;
  bool use_gpu_ = true;
};

}  // namespace gnomon::detail
