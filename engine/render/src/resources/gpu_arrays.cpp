#include "resources/gpu_arrays.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

#include "slots.hpp"

namespace gnomon::detail {
namespace {

constexpr std::size_t vectors_per_group = array_group_size;
constexpr std::size_t most_groups = 65535;

/// The shader reads and writes four floats at a time.
std::size_t vectors_in(const std::vector<float>& floats) { return (floats.size() + 3) / 4; }

}  // namespace

GpuArrays::GpuArrays()
    : programs_({.compute = "motion/array_transition.comp.glsl"},
                std::vector<std::string_view>{"HAS_VELOCITY", "ITEM_CLOCKS"}),
      largest_block_(std::min(gpu::capabilities().storage_block_bytes,
                              most_groups * vectors_per_group * sizeof(Vec4))) {}

const gpu::Buffer& GpuArrays::uploaded(const SharedFloats& floats, std::uint64_t refills) {
  Upload& upload = uploads_[floats.get()];
  if (upload.buffer && upload.refills >= refills) return upload.buffer;
  if (!upload.buffer || upload.buffer.bytes() < vectors_in(*floats) * sizeof(Vec4)) {
    // One that is refilled gets the room to grow that its array has.
    const std::size_t room = refills > 0 ? floats->capacity() - floats->size() : 0;
    upload = {floats, {(vectors_in(*floats) + room / 4) * sizeof(Vec4), "array"}};
  } else {
    upload.buffer.discard();
  }
  upload.buffer.write(0, gpu::bytes_of(*floats));
  upload.refills = refills;
  return upload.buffer;
}

const gpu::Buffer* GpuArrays::values(const ArrayState& state) {
  if (!state.to) return nullptr;
  if (!state.moving()) return &uploaded(state.to, state.refills);
  Result& result = results_[{state.from.get(), state.to.get()}];
  if (!result.buffer)
    result = {state.from, state.to, {vectors_in(*state.to) * sizeof(Vec4), "array"}};
  if (result.valid && result.time == state.time) return &result.buffer;

  if (!use_gpu_ || !compute_on_gpu(state, result.buffer)) {
    scratch_.resize(state.to->size());
    state.evaluate(scratch_);
    result.buffer.write(0, gpu::bytes_of(scratch_));
  }
  gpu::counters().interpolated_values += state.to->size() / state.width;
  result.time = state.time;
  result.valid = true;
  return &result.buffer;
}

bool GpuArrays::compute_on_gpu(const ArrayState& state, const gpu::Buffer& result) {
  for (const SharedFloats* input : {&state.to, &state.clocks, &state.curves}) {
    if (*input && vectors_in(**input) * sizeof(Vec4) > largest_block_) return false;
  }
  const gpu::Program* program = nullptr;
  try {
    program = &programs_.use((state.velocity ? 1U : 0U) | (state.clocks ? 2U : 0U));
  } catch (const Error& error) {
    warn(fmt::format("array transitions run on the CPU: {}", error.what()));
    largest_block_ = 0;
    return false;
  }
  result.bind_as_storage(storage_values);
  for (const auto& [input, binding] :
       {std::pair(&state.from, storage_from), std::pair(&state.to, storage_to),
        std::pair(&state.velocity, storage_velocity), std::pair(&state.clocks, storage_clocks),
        std::pair(&state.curves, storage_curves)}) {
    if (*input) uploaded(*input).bind_as_storage(binding);
  }
  const std::size_t vectors = vectors_in(*state.to);
  program->set("vector_count", static_cast<unsigned>(vectors));
  if (state.clocks) {
    program->set("time", state.time)
        .set("width_items_steps",
             glm::uvec3(state.width, state.clocks->size() / 2, ArrayState::curve_steps));
  } else {
    program->set("weights", Vec2(state.weights.a, state.weights.b));
  }
  gpu::dispatch((vectors + vectors_per_group - 1) / vectors_per_group);
  return true;
}

void GpuArrays::bind(const gpu::VertexArray& vertices, const ItemBatch& batch, int count,
                     int first_location, bool per_instance) {
  for (int i = 0; i < count; ++i)
    bind(vertices, batch.attributes.at(i), first_location + i, per_instance);
}

void GpuArrays::bind(const gpu::VertexArray& vertices, const ArrayState& state, int location,
                     bool per_instance) {
  const gpu::Buffer* buffer = values(state);
  if (buffer == nullptr) {
    vertices.set_buffer(location, {}, 0, 0);  // Or the vertex array would keep the last one alive.
    vertices.disable(location);
    return gpu::set_constant(location, state.uniform);
  }
  vertices.set_buffer(location, *buffer, 0, state.width * sizeof(float));
  vertices.enable({location, location, static_cast<int>(state.width)});
  vertices.set_per_instance(location, per_instance);
}

void GpuArrays::sweep() {
  std::erase_if(uploads_, [](const auto& entry) { return entry.second.floats.expired(); });
  std::erase_if(results_, [](const auto& entry) { return entry.second.from.expired(); });
  if (results_.empty()) scratch_ = std::vector<float>();
}

}  // namespace gnomon::detail
