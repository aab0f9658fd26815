// The members of the frame's uniform block. This file is both C++ and GLSL, so they are ordered to
// leave no gap under std140.

vec3 forward;
float perspective;      // 1, or 0 when orthographic.
vec3 right;             // To the picture's edge: at depth 1 in perspective.
float pixel_size;       // Metres, likewise.
vec3 up;
float scene_depth;      // Of the farthest object.
vec4 depth_from_z;      // depth = (x·z + y) / (z·z + w), for z from the depth buffer.
vec4 cascade_plane;     // The depth that cascades split is dot(xyz, position) + w.
vec2 pixel_to_ndc;
int decal_tiles_across;
int sun_count;
vec4 background;        // Premultiplied and linear.
vec4 background_srgb;   // Premultiplied sRGB, as it is stored.
vec3 zenith;
float exposure;
vec3 horizon;
float ambient;          // Scales the light of the sky or the panorama.
vec3 ground;
float fog_density;
vec3 fog_color;
float unlit_exposure;   // The manual part of the exposure.
mat3x4 sky_irradiance;  // A quadratic in the normal's y, over π.
vec2 panorama_turn;     // Cosine and sine.
float panorama_scale;
int view;
float depth_error;      // Metres that an orthographic depth may be off by.
float probe_sky;        // The environment's mean radiance, for weighing probes.
vec2 ndc_origin;        // Of the pixel grid's corner: −1, less the jitter.
mat4 previous_clip;     // From this view's last eye space, with this frame's jitter.
vec4 eye_step;          // From where the eye was then.
vec3 probe_eye;         // In the space of the probes.
float probe_scale;      // From their atlas to exposed radiance.
vec2 probe_spacing;     // At the eye, and its growth by the metre.
ivec2 probe_levels;     // The finest and the coarsest.
vec2 probe_texel;       // Of the atlas, in UVs.
int probe_hash_size;
float probe_openness;   // The share of the environment where no probe serves.
