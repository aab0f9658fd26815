#include "descriptions.hpp"

#include "gnomon/core/internal/base64.hpp"

namespace gnomon {

void describe(Fields& field, Model& model) {
  field("mesh", model.mesh);
  field("material", model.material);
  field("visible", model.visible);
  field("casts_shadows", model.casts_shadows);
  field("receives_shadows", model.receives_shadows);
}

void describe(Fields& field, Light& light) {
  field("type", light.type, {"point", "spot", "directional", "headlight"});
  field("active", light.active);
  field("color", light.color);
  field("intensity", light.intensity);
  field("range", light.range);
  field("inner_cone", light.inner_cone);
  field("outer_cone", light.outer_cone);
  field("casts_shadows", light.casts_shadows);
  field("bias", light.bias);
  field("normal_bias", light.normal_bias);
  field("shadow_resolution", light.shadow_resolution);
  field("cascades", light.cascades);
  field("radius", light.radius);
  field("angular_radius", light.angular_radius);
}

void describe(Fields& field, Camera& camera) {
  field("projection", camera.projection, {"perspective", "orthographic"});
  field("field_of_view", camera.field_of_view);
  field("height", camera.height);
  field("near_plane", camera.near_plane);
  field("far_plane", camera.far_plane);
  field("layers", camera.layers);
  Vec4 area(camera.viewport.min(), camera.viewport.size());
  field("viewport", area);
  if (field.loading()) camera.viewport = {area[0], area[1], area[2], area[3]};
}

void describe(Fields& field, Layers& layers) { field("mask", layers.mask); }

void describe(Fields& field, Outline& outline) {
  field("color", outline.color);
  field("width", outline.width);
}

void describe(Fields& field, Skin& skin) {
  field("joints", skin.joints);
  field("joint_from_mesh", skin.joint_from_mesh);
}

void describe(Fields& field, Morph& morph) { field("weights", morph.weights); }

void describe(Fields& field, ClipState& state) {
  if (field.loading()) state.weight = 1;
  field("clip", state.clip);
  field("time", state.time);
  field("speed", state.speed);
  field("loop", state.loop);
  field("weight", state.weight);
  if (field.loading()) state.final_weight = state.weight;
  if (field.loading() || state.fade_left > 0s) {
    field("final_weight", state.final_weight);
    field("fade_left", state.fade_left);
  }
}

void describe(Fields& field, Animator& animator) {
  std::vector<Clip> clips = animator.clips();
  std::vector<ClipState> playing = animator.states();
  field("clips", clips);
  field("playing", playing);
  if (!field.loading()) return;

  std::erase(clips, Clip());  // Those that a model no longer has.
  animator = Animator(clips);
  for (const ClipState& state : playing) {
    if (state.clip) detail::AnimatorAccess::resume(animator, state);
  }
}

void describe(Fields& field, ParticleOptions& options) {
  field("rate", options.rate);
  field("burst", options.burst);
  field("lifetime", options.lifetime);
  field("radius", options.radius);
  field("direction", options.direction);
  field("spread", options.spread);
  field("speed", options.speed);
  field("acceleration", options.acceleration);
  field("drag", options.drag);
  field("variation", options.variation);
  field("sizes", options.sizes);
  field("colors", options.colors);
  field("model", options.model);
  field("spin", options.spin);
  field("limit", options.limit);
  field("seed", options.seed);
  field("removes_node", options.removes_node);
}

void describe(Fields& field, Particles& particles) {
  ParticleOptions options = particles.options();
  describe(field, options);
  if (field.loading()) particles = Particles(std::move(options));
}

void describe(Fields& field, MorphTarget& target) {
  describe_if_any(field, "positions", target.positions);
  describe_if_any(field, "normals", target.normals);
  describe_if_any(field, "uvs", target.uvs);
  describe_if_any(field, "colors", target.colors);
}

void describe(Fields& field, VertexScalars& scalars) {
  // As bytes, because a scan's numbers may be undefined and JSON's may not.
  std::size_t type = scalars.values.index();
  field("name", scalars.name);
  field("type", type, {"double", "float", "uint8", "int8", "uint16", "int16"});
  using Values = decltype(scalars.values);
  static const std::array<Values, std::variant_size_v<Values>> blanks{
      std::vector<double>(),      std::vector<float>(),         std::vector<std::uint8_t>(),
      std::vector<std::int8_t>(), std::vector<std::uint16_t>(), std::vector<std::int16_t>()};
  if (field.loading()) scalars.values = blanks.at(type);
  std::visit(
      [&](auto& values) {
        std::string text = detail::encode_base64(
            {reinterpret_cast<const char*>(values.data()), values.size() * sizeof values[0]});
        field("base64", text);
        if (!field.loading()) return;
        const std::optional<std::string> bytes = detail::decode_base64(text);
        if (!bytes) throw Error("its numbers are not valid base64");
        values.resize(bytes->size() / sizeof values[0]);
        bytes->copy(reinterpret_cast<char*>(values.data()), values.size() * sizeof values[0]);
      },
      scalars.values);
}

void describe(Fields& field, DetailLevel& level) {
  field("error", level.error);
  field("indices", level.indices);
}

void describe(Fields& field, MeshData& mesh) {
  field("topology", mesh.topology, {"triangles", "lines", "points"});
  field("positions", mesh.positions);
  describe_if_any(field, "indices", mesh.indices);
  describe_if_any(field, "normals", mesh.normals);
  describe_if_any(field, "uvs", mesh.uvs);
  describe_if_any(field, "second_uvs", mesh.second_uvs);
  describe_if_any(field, "tangents", mesh.tangents);
  describe_if_any(field, "colors", mesh.colors);
  describe_if_any(field, "joints", mesh.joints);
  describe_if_any(field, "joint_weights", mesh.joint_weights);
  describe_if_any(field, "morph_targets", mesh.morph_targets);
  describe_if_any(field, "levels", mesh.levels);
  describe_if_any(field, "more_joints", mesh.more_joints);
  describe_if_any(field, "more_joint_weights", mesh.more_joint_weights);
  describe_if_any(field, "scalars", mesh.scalars);
}

void describe(Fields& field, TextureMap& map) {
  field("texture", map.texture);
  field("scale", map.scale);
  field("rotation", map.rotation);
  field("offset", map.offset);
  field("uv_set", map.uv_set);
  field("wrap_u", map.wrap_u, {"repeat", "mirror", "clamp"});
  field("wrap_v", map.wrap_v, {"repeat", "mirror", "clamp"});
  field("filter", map.filter, {"linear", "nearest"});
  if (!field.loading() && map.min_filter == Filter::linear && map.mip_filter == Filter::linear)
    return;
  field("min_filter", map.min_filter, {"linear", "nearest"});
  std::size_t mip_filter = map.mip_filter ? static_cast<std::size_t>(*map.mip_filter) : 2;
  field("mip_filter", mip_filter, {"linear", "nearest", "none"});
  if (!field.loading()) return;
  map.mip_filter = mip_filter < 2 ? std::optional(static_cast<Filter>(mip_filter)) : std::nullopt;
}

void describe(Fields& field, ShaderParameter& parameter) {
  static const std::array<ShaderValue, std::variant_size_v<ShaderValue>> blanks{
      0.0F, Vec2(0), Vec3(0), Vec4(0), Color(), Texture()};
  std::size_t type = parameter.value.index();
  field("name", parameter.name);
  field("type", type, {"float", "vec2", "vec3", "vec4", "color", "texture"});
  if (field.loading()) parameter.value = blanks.at(type);
  std::visit([&](auto& value) { field("value", value); }, parameter.value);
}

void describe(Fields& field, Shading& shading) {
  field("shader", shading.shader);
  describe_if_any(field, "parameters", shading.parameters);
}

void describe(Fields& field, MaterialData& material) {
  const auto map = [&](std::string_view name, TextureMap& value) {
    auto used = value.texture ? std::optional(value) : std::nullopt;
    field(name, used);
    if (field.loading()) value = used.value_or(TextureMap());
  };
  field("color", material.color);
  field("metallic", material.metallic);
  field("roughness", material.roughness);
  field("emissive", material.emissive);
  field("emissive_strength", material.emissive_strength);
  map("color_map", material.color_map);
  map("metallic_roughness_map", material.metallic_roughness_map);
  map("normal_map", material.normal_map);
  map("occlusion_map", material.occlusion_map);
  map("emissive_map", material.emissive_map);
  field("normal_scale", material.normal_scale);
  field("occlusion_strength", material.occlusion_strength);
  field("alpha_mode", material.alpha_mode, {"opaque", "cut_out", "blend"});
  field("alpha_cutoff", material.alpha_cutoff);
  field("double_sided", material.double_sided);
  field("unlit", material.unlit);
  field("shading", material.shading);
  field("max_displacement", material.max_displacement);
}

void describe(Fields& field, Track& track) {
  field("node", track.node);
  field("property", track.property,
        {"position", "rotation", "scale", "morph_weights", "visible", "color", "metallic",
         "roughness", "emissive", "emissive_strength", "alpha_cutoff", "uv_offset", "uv_scale",
         "uv_rotation", "light_color", "light_intensity", "field_of_view"});
  field("interpolation", track.interpolation, {"linear", "step", "cubic"});
  field("times", track.times);
  field("values", track.values);
}

void describe(Fields& field, ClipData& clip) {
  field("name", clip.name);
  field("tracks", clip.tracks);
}

void describe(Fields& field, Sky& sky) {
  field("zenith", sky.zenith);
  field("horizon", sky.horizon);
  field("ground", sky.ground);
}

void describe(Fields& field, Environment& environment) {
  field("intensity", environment.intensity);
  field("sky", environment.sky);
  field("rotation", environment.rotation);
  field("visible", environment.visible);
}

void describe(Fields& field, Fog& fog) {
  field("density", fog.density);
  field("color", fog.color);
}

void describe(Fields& field, ShadowSettings& shadows) {
  field("enabled", shadows.enabled);
  field("resolution", shadows.resolution);
  field("cascades", shadows.cascades);
  field("fit", shadows.fit, {"stable", "tight"});
  field("filter", shadows.filter, {"hard", "filtered", "soft"});
  field("lambda", shadows.lambda);
  field("distance", shadows.distance);
  field("splits", shadows.splits);
  field("budget_mib", shadows.budget_mib);
}

void describe(Fields& field, Exposure& exposure) {
  field("metering", exposure.metering, {"manual", "lights", "picture"});
  field("stops", exposure.stops);
}

void describe(Fields& field, RenderSettings& settings) {
  field("pipeline", settings.pipeline, {"deferred", "forward"});
  field("background", settings.background);
  field("environment", settings.environment);
  field("fog", settings.fog);
  field("shadows", settings.shadows);
  field("ambient_occlusion", settings.ambient_occlusion);
  field("exposure", settings.exposure);
  field("tone_mapper", settings.tone_mapper, {"none", "neutral", "aces", "reinhard"});
  field("bloom", settings.bloom);
  field("dither", settings.dither);
  field("anti_aliasing", settings.anti_aliasing, {"none", "fxaa", "ssaa"});
  field("view", settings.view, {"lit", "albedo", "normal", "depth", "cascades", "lights"});
  field("gpu_transitions", settings.gpu_transitions);
  field("detail_tolerance", settings.detail_tolerance);
  field("effects", settings.effects);
}

}  // namespace gnomon
