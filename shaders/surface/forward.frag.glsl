// Lights a surface as it is drawn: the forward pipeline, and transparency in both.

#include "lighting/shade.glsl"
#include "surface/material.glsl"

layout(location = 0) out vec4 premultiplied;

void main() {
  Surface surface = material_surface();
  premultiplied = vec4(shade(surface), 1.0) * surface.alpha;
}
