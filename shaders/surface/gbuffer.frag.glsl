#include "surface/gbuffer.glsl"
#include "surface/material.glsl"

layout(location = 0) out vec4 albedo_roughness;
layout(location = 1) out uint normal_metallic;
#if FACE_TARGET
layout(location = 2) out uint face_occlusion;
#endif
#if EMISSION_TARGET
layout(location = 3) out vec3 emission;
#endif

void main() {
  Surface surface = material_surface();
  albedo_roughness = vec4(sqrt(surface.albedo), surface.roughness);
  normal_metallic = pack_normal(surface.normal) | uint(int(surface.metallic * 63.0 + 0.5)) << 24 |
                    (surface.unlit ? unlit_bit : 0u) |
                    (surface.receives_shadows ? receives_shadows_bit : 0u);
#if FACE_TARGET
  face_occlusion = pack_normal(surface.face_normal) | uint(int(surface.occlusion * 255.0 + 0.5)) << 24;
#endif
#if EMISSION_TARGET
  emission = min(surface.emission, 6e4);
#endif
}
