// A point or a line faces the viewer, so a surface that it lies on would hide half of it. Where that
// surface is all that covers a fragment, the fragment is lifted to just before it. Other depths stay.

#include "common/frame.glsl"

// The depth buffer with the opaque surfaces. Passes that have a backdrop always bind it.
layout(binding = unit_depth) uniform sampler2D surface_depths;
layout(location = uniform_has_surface_depth) uniform bool has_surface_depth;

float surface_z(ivec2 pixel) {
  return texelFetch(surface_depths, clamp(pixel, ivec2(0), textureSize(surface_depths, 0) - 1), 0).x;
}

// For each pixel of the way. Of the two sides it takes the gentler, since the other may cross an edge.
float surface_slope(ivec2 pixel, float z, ivec2 way) {
  vec2 sides = vec2(surface_z(pixel + way) - z, z - surface_z(pixel - way));
  return abs(sides.x) < abs(sides.y) ? sides.x : sides.y;
}

// Its slopes, and its z at `origin`.
vec3 surface_plane(ivec2 pixel, vec2 origin) {
  float z = surface_z(pixel);
  vec2 slope = vec2(surface_slope(pixel, z, ivec2(1, 0)), surface_slope(pixel, z, ivec2(0, 1)));
  // Steeper than this, at under a degree to the view, it is no surface but a sliver or a cloud.
  float steepest = 64.0 * frame.pixel_size * (frame.perspective > 0.0 ? z : -1.0 / frame.depth_from_z.x);
  if (length(slope) > steepest) slope = vec2(0.0);
  return vec3(slope, z + dot(slope, origin - vec2(pixel) - 0.5));
}

// `offset` is this fragment's way from the middle of its point or line, in pixels, and `middle_z` is
// the depth there. Returns the fragment's depth, or −1 if it is hidden.
float resting_z(vec2 offset, float middle_z) {
#ifndef HAS_BACKDROP
  if (!has_surface_depth) return gl_FragCoord.z;
#endif
  ivec2 pixel = ivec2(gl_FragCoord.xy);
  float cover = surface_z(pixel);
  if (gl_FragCoord.z > cover || cover == 0.0) return gl_FragCoord.z;

  vec2 middle = gl_FragCoord.xy - offset;
  float rounding = 2e-6 * (frame.perspective > 0.0 ? middle_z : 0.25);
  // The surface is looked at beside the middle, which may lie on its edge.
  float reach = length(offset);
  ivec2 beside = ivec2(floor(middle + offset * min(1.5 / max(reach, 1e-3), 1.0)));
  vec3 plane = surface_plane(beside, middle);
  float slack = rounding + 0.75 * length(plane.xy);
  bool rests;
  bool in_view = clamp(beside, ivec2(1), textureSize(surface_depths, 0) - 2) == beside;
  if (in_view && plane.z <= middle_z + slack) {
    // The cover must be that same surface, which may bend a little.
    rests = cover <= plane.z + dot(plane.xy, offset) + slack + 0.5 * length(plane.xy) * reach;
  } else {
    // The middle is hidden or out of view, so the cover's own plane must pass through it. What hides it
    // must be nearer than the cover too, or a dot would show from under the wall before it.
    plane = surface_plane(pixel, middle);
    rests = abs(plane.z - middle_z) <= rounding + 0.75 * length(plane.xy) &&
            (!in_view || surface_z(beside) > cover);
  }
  if (!rests && cover > gl_FragCoord.z + rounding) return -1.0;
  // Where two are lifted, the one that needs less of it stays in front.
  float pixels_deep = max(cover - middle_z, 0.0) / max(length(plane.xy), 16.0 * rounding);
  return uintBitsToFloat(floatBitsToUint(cover) + 2u + uint(256.0 / (1.0 + pixels_deep / 16.0)));
}

// From the axes of a point or a line to those of the picture.
mat2 pixels_from(vec2 place) { return transpose(mat2(dFdx(place), dFdy(place))); }
