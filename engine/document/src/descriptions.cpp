#include "descriptions.hpp"

#include "gnomon/core/internal/base64.hpp"

namespace gnomon {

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
  describe_if_any(field, "layer", state.layer);
  describe_if_any(field, "sync", state.sync);
  describe_if_any(field, "fade_out", state.fade_out);
}

void describe(Fields& field, Animator& animator) {
  std::vector<Clip> clips = animator.clips();
  std::vector<ClipState> playing = animator.states();
  field("clips", clips);
  field("playing", playing);
  detail::Posing posing = detail::AnimatorAccess::posing(animator);
  std::erase_if(posing.looks, [](const LookAt& look) { return !look.bone; });  // Just removed.
  std::erase_if(posing.reaches, [](const Reach& reach) { return !reach.tip; });
  describe(field, posing);
  if (!field.loading()) return;

  std::erase(clips, Clip());  // Those that a model no longer has.
  animator = Animator(clips);
  detail::AnimatorAccess::set_posing(animator, std::move(posing));
  for (const ClipState& state : playing) {
    if (state.clip) detail::AnimatorAccess::resume(animator, state);
  }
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

void describe_property(Fields& field, Track::Property& property) {
  field("property", property,
        {"position", "rotation", "scale", "morph_weights", "visible", "color", "metallic",
         "roughness", "emissive", "emissive_strength", "alpha_cutoff", "uv_offset", "uv_scale",
         "uv_rotation", "light_color", "light_intensity", "field_of_view"});
}

void describe(Fields& field, document::PropertyValue& value) {
  describe_property(field, value.property);
  field("value", value.numbers);
}

void describe(Fields& field, Track& track) {
  field("node", track.node);
  describe_property(field, track.property);
  field("interpolation", track.interpolation, {"linear", "step", "cubic"});
  field("times", track.times);
  field("values", track.values);
}

void describe(Fields& field, ClipData& clip) {
  field("name", clip.name);
  field("tracks", clip.tracks);
}

}  // namespace gnomon
