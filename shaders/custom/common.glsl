// What every custom shader is given. docs/shaders.md describes the public names of this folder.

uniform float scene_time;
uniform vec3 gnomon_viewpoint;  // In the world.
