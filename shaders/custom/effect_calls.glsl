// Goes after an effect's shader, and calls it.

vec4 gnomon_effect(vec2 uv) { return effect(uv); }
