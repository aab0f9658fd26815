// Goes after a material's shader, and calls it. The engine's side knows none of its types.

#if defined(GNOMON_VERTEX_STAGE) && CUSTOM_DISPLACEMENT
void gnomon_displace(inout vec3 position, inout vec3 normal, inout vec2 uv, inout vec4 color,
                     inout vec4 custom, vec3 relative) {
  Vertex gnomon_vertex = Vertex(position, normal, uv, color, custom, relative + gnomon_viewpoint);
  displace(gnomon_vertex);
  position = gnomon_vertex.position;
  normal = gnomon_vertex.normal;
  uv = gnomon_vertex.uv;
  color = gnomon_vertex.color;
  custom = gnomon_vertex.custom;
}
#endif

#if !defined(GNOMON_VERTEX_STAGE) && CUSTOM_SURFACE
void gnomon_surface(inout vec4 color, inout vec3 normal, inout float metallic, inout float roughness,
                    inout float occlusion, inout vec3 emission, inout gnomon_Layers layers,
                    vec3 position, vec3 relative, vec3 to_eye, vec2 uv, vec4 custom, vec3 place) {
  Surface gnomon_point = Surface(color.rgb, color.a, normal, metallic, roughness, occlusion, emission,
                                 position, relative + gnomon_viewpoint, to_eye, uv, custom, layers,
                                 place.xy, place.z);
  surface(gnomon_point);
  layers = gnomon_point.layers;
  color = max(vec4(gnomon_point.color, gnomon_point.alpha), 0.0);
  normal = gnomon_point.normal;
  metallic = clamp(gnomon_point.metallic, 0.0, 1.0);
  roughness = clamp(gnomon_point.roughness, 0.0, 1.0);
  occlusion = clamp(gnomon_point.occlusion, 0.0, 1.0);
  emission = max(gnomon_point.emissive, 0.0);
}
#endif
