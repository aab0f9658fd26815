#include "gpu_arrays.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

namespace gnomon::detail {
namespace {

constexpr std::size_t vectors_per_group = 256;
constexpr std::size_t most_groups = 65535;

/// The shader reads and writes four floats at a time.
std::size_t vectors_in(const std::vector<float>& floats) { return (floats.size() + 3) / 4; }

gpu::Buffer buffer_for(const std::vector<float>& floats) {
  return {vectors_in(floats) * sizeof(Vec4), GL_DYNAMIC_STORAGE_BIT};
}

}  // namespace

GpuArrays::GpuArrays()
    : programs_({.compute = "motion/array_transition.comp.glsl"}, {"HAS_VELOCITY", "ITEM_CLOCKS"}) {
  GLint64 bytes = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
  largest_block_ = std::min<std::size_t>(bytes, most_groups * vectors_per_group * sizeof(Vec4));
}

GLuint GpuArrays::uploaded(const SharedFloats& floats) {
  Upload& upload = uploads_[floats.get()];
  if (!upload.buffer) {
    upload = {floats, buffer_for(*floats)};
    upload.buffer.write(0, gpu::bytes_of(*floats));
  }
  return upload.buffer.id();
}

GLuint GpuArrays::values(const ArrayState& state) {
  if (!state.to) return 0;
  if (!state.moving()) return uploaded(state.to);
  Result& result = results_[{state.from.get(), state.to.get()}];
  if (!result.buffer) result = {state.from, state.to, buffer_for(*state.to)};
  if (result.valid && result.time == state.time) return result.buffer.id();

  if (!use_gpu_ || !compute_on_gpu(state, result.buffer)) {
    scratch_.resize(state.to->size());
    state.evaluate(scratch_);
    result.buffer.write(0, gpu::bytes_of(scratch_));
  }
  gpu::counters().interpolated_values += state.to->size() / state.width;
  result.time = state.time;
  result.valid = true;
  return result.buffer.id();
}

bool GpuArrays::compute_on_gpu(const ArrayState& state, const gpu::Buffer& result) {
  for (const SharedFloats* input : {&state.to, &state.clocks, &state.curves}) {
    if (*input && vectors_in(**input) * sizeof(Vec4) > largest_block_) return false;
  }
  try {
    programs_.use((state.velocity ? 1U : 0U) | (state.clocks ? 2U : 0U));
  } catch (const Error& error) {
    warn(fmt::format("array transitions run on the CPU: {}", error.what()));
    largest_block_ = 0;
    return false;
  }
  GLuint binding = 0;
  glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, result.id());
  for (const SharedFloats* input :
       {&state.from, &state.to, &state.velocity, &state.clocks, &state.curves}) {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding++, *input ? uploaded(*input) : 0);
  }
  const std::size_t vectors = vectors_in(*state.to);
  glUniform1ui(0, static_cast<GLuint>(vectors));
  if (state.clocks) {
    glUniform1f(1, state.time);
    glUniform3ui(2, state.width, static_cast<GLuint>(state.clocks->size() / 2),
                 ArrayState::curve_steps);
  } else {
    glUniform2f(1, state.weights.a, state.weights.b);
  }
  glDispatchCompute(static_cast<GLuint>((vectors + vectors_per_group - 1) / vectors_per_group), 1,
                    1);
  glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                  GL_BUFFER_UPDATE_BARRIER_BIT);
  return true;
}

void GpuArrays::bind(GLuint vertex_array, const ItemBatch& batch, int count, GLuint first_location,
                     GLuint divisor) {
  for (int i = 0; i < count; ++i) {
    const ArrayState& state = batch.attributes.at(i);
    const GLuint location = first_location + i;
    const GLuint buffer = values(state);
    const auto stride = static_cast<GLsizei>(state.width * sizeof(float));
    glVertexArrayVertexBuffer(vertex_array, location, buffer, 0, stride);
    if (buffer == 0) {
      glDisableVertexArrayAttrib(vertex_array, location);
      glVertexAttrib4fv(location, &state.uniform.x);
      continue;
    }
    glEnableVertexArrayAttrib(vertex_array, location);
    glVertexArrayAttribFormat(vertex_array, location, state.width, GL_FLOAT, GL_FALSE, 0);
    glVertexArrayAttribBinding(vertex_array, location, location);
    glVertexArrayBindingDivisor(vertex_array, location, divisor);
  }
}

void GpuArrays::sweep() {
  std::erase_if(uploads_, [](const auto& entry) { return entry.second.floats.expired(); });
  std::erase_if(results_, [](const auto& entry) { return entry.second.from.expired(); });
  if (results_.empty()) scratch_ = std::vector<float>();
}

}  // namespace gnomon::detail
