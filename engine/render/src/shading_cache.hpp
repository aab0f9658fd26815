#pragma once

#include "gnomon/core/time.hpp"

#include "custom_shader.hpp"
#include "texture_cache.hpp"

namespace gnomon::detail {

/// The shaders' `scene_time`. From four hours on it repeats its last two, since a float would
/// otherwise get too coarse. The period is 1,130 turns of 2π to 0.0006 s, so that waves and scrolls
/// with round rates go on unbroken.
inline float shader_time(Seconds time) {
  constexpr double period = 7100;
  const double seconds = time.count();
  return static_cast<float>(seconds < period ? seconds : period + std::fmod(seconds, period));
}

/// What a pass tells custom shaders.
struct ShaderInputs {
  Vec3 viewpoint{0};  ///< In the world.
  float time = 0;
  Vec2 picture_size{0};
};

/// A Shading, ready to draw with.
class GpuShading {
 public:
  GpuShading(Shading shading, std::shared_ptr<CustomShader> shader, TextureCache& textures);

  const Shading& shading() const { return shading_; }
  const CustomShader& shader() const { return *shader_; }
  /// Changes with each picture of a live texture among the parameters; 0 without one.
  std::uint64_t live_version() const;

  /// Uses a variant of `host` with the shader in it, and sets all the shader's uniforms.
  void use(const gpu::ProgramVariants& host, Features features, const ShaderInputs& inputs) const;

 private:
  Shading shading_;
  std::shared_ptr<CustomShader> shader_;
  std::vector<std::shared_ptr<GpuTexture>> textures_;  // For each parameter; most are null.
  GLuint sampler_;
};

/// The custom shaders in use, each compiled once for all that use it.
class ShadingCache {
 public:
  std::shared_ptr<CustomShader> get(const Shader& shader, ShaderRole role);
  /// Follows edits, and forgets the shaders that nobody holds.
  void refresh();
  bool any_reads_time() const { return any_reads_time_; }

 private:
  WeakCache<CustomShader> shaders_;
  // By file, so that a typing error is survived also while nothing draws with the shader.
  std::map<std::pair<std::filesystem::path, ShaderRole>, std::shared_ptr<std::string>> last_good_;
  bool any_reads_time_ = false;
};

}  // namespace gnomon::detail
