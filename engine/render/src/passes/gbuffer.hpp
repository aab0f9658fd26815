#pragma once

#include "passes/pass.hpp"

namespace gnomon::detail {

/// The nearest opaque surface in each pixel. surface/gbuffer.glsl has the layout. In the forward
/// pipeline it has only depth.
struct GBuffer {
  /// For lighting/read_gbuffer.glsl.
  void bind() const;

  Lease depth;  ///< Reversed: 0 where there is no surface.
  Lease albedo_roughness;
  Lease normal_metallic;
  Lease face_occlusion;
  Lease emission;
};

GBuffer draw_gbuffer(const Frame& frame);
/// For the forward pipeline to draw into.
GBuffer depth_alone(const Frame& frame);

}  // namespace gnomon::detail
