// Depth peeling: Everitt, "Interactive Order-Independent Transparency", 2001.

#if PEELING
layout(binding = unit_peel_depth) uniform sampler2D peel_z;
layout(location = uniform_peels) uniform bool peels;

// Whether this fragment is left out for not lying behind the layer before.
bool is_peeled_off() { return peels && gl_FragCoord.z >= texelFetch(peel_z, ivec2(gl_FragCoord.xy), 0).x; }
#else
bool is_peeled_off() { return false; }
#endif
