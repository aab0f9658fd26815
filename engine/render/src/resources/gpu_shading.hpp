#pragma once

#include "gnomon/core/time.hpp"

#include "resources/resource_cache.hpp"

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
  GpuShading(Shading shading, ShaderRole role) : shading_(std::move(shading)), role_(role) {}

  /// Brings the shader and the textures up to date. It comes before any other call.
  void refresh(ResourceCache& resources);

  const Shading& shading() const { return shading_; }
  CustomShader& shader() const { return *shader_; }
  /// Changes with each picture of a live texture among the parameters; 0 without one.
  std::uint64_t live_version() const;
  bool has_live_texture() const;

  /// Uses a variant of `host` with the shader in it, and sets all the shader's uniforms.
  void use(const gpu::ProgramVariants& host, Features features, const ShaderInputs& inputs) const;

 private:
  Shading shading_;
  ShaderRole role_;
  std::shared_ptr<CustomShader> shader_;
  std::vector<std::shared_ptr<GpuTexture>> textures_;  // For each parameter; most are null.
  const gpu::Sampler* sampler_ = nullptr;
};

}  // namespace gnomon::detail
