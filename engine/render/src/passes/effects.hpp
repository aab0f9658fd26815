#pragma once

#include "passes/gbuffer.hpp"

namespace gnomon::detail {

/// The settings' custom effects, ready to draw with.
class Effects {
 public:
  /// Compiles what is new, so it may throw.
  void prepare(const RenderSettings& settings, ResourceCache& resources);
  void request(ProgramRequests& requests, Programs& programs, const FramePlan& plan) const;

  std::span<const GpuShading> hdr() const { return hdr_; }
  std::span<const GpuShading> display() const { return display_; }

 private:
  std::vector<GpuShading> hdr_;
  std::vector<GpuShading> display_;
};

/// Runs each effect on the picture that the one before made, which may be radiance. The last draws
/// into `target`, unless that is null.
ColorTarget apply_effects(const Frame& frame, std::span<const GpuShading> effects,
                          const ShaderInputs& inputs, ColorTarget picture, const GBuffer& gbuffer,
                          const ColorTarget* target);

}  // namespace gnomon::detail
