#pragma once

#include <map>
#include <memory>
#include <unordered_map>
#include <vector>

#include "gnomon/core/detail/array_state.hpp"
#include "gnomon/gpu/program.hpp"
#include "gnomon/gpu/vertex_array.hpp"

namespace gnomon::detail {

/// The GPU's side of array transitions. Each array is uploaded once. While one moves, a compute
/// pass writes its present values once a frame, for all the passes that draw it; at rest they read
/// its target.
class GpuArrays {
 public:
  GpuArrays();

  /// Off, the CPU computes the values and uploads them.
  void use_gpu(bool on) { use_gpu_ = on; }

  /// The buffer of the present values, or null if all items have `state.uniform`. It may change the
  /// program in use.
  const gpu::Buffer* values(const ArrayState& state);
  /// Makes the batch's first `count` attributes the vertex attributes from `first_location` on,
  /// which advance with each instance, or with each vertex instead.
  void bind(const gpu::VertexArray& vertices, const ItemBatch& batch, int count,
            int first_location = 0, bool per_instance = true);
  void bind(const gpu::VertexArray& vertices, const ArrayState& state, int location,
            bool per_instance = true);

  template <class Visit>
  void for_each_program(const Visit& visit) {
    for (std::uint64_t variant = 0; use_gpu_ && variant < 4; ++variant) visit(programs_, variant);
  }

  /// Frees the buffers of arrays that are gone.
  void sweep();

 private:
  using WeakFloats = std::weak_ptr<const std::vector<float>>;

  // A weak pointer keeps its array's address from being used again.
  struct Upload {
    WeakFloats floats;
    gpu::Buffer buffer;
    std::uint64_t refills = 0;
  };
  struct Result {
    WeakFloats from;
    WeakFloats to;
    gpu::Buffer buffer;
    float time = 0;
    bool valid = false;
  };

  const gpu::Buffer& uploaded(const SharedFloats& floats, std::uint64_t refills = 0);
  bool compute_on_gpu(const ArrayState& state, const gpu::Buffer& result);

  std::unordered_map<const void*, Upload> uploads_;
  std::map<std::pair<const void*, const void*>, Result> results_;
  gpu::ProgramVariants programs_;
  std::vector<float> scratch_;
  std::size_t largest_block_ = 0;
  bool use_gpu_ = true;
};

}  // namespace gnomon::detail
