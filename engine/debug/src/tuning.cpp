#include "tuning.hpp"

#include <algorithm>
#include <cctype>
#include <cmath>

#include <fmt/format.h>

#include "enum_names.hpp"

namespace gnomon::debug {
namespace {

std::string literal(bool value) { return value ? "true" : "false"; }
std::string literal(int value) { return std::to_string(value); }
std::string literal(Angle value) { return fmt::format("gnomon::degrees({:g})", value.degrees()); }

std::string literal(float value) {
  if (std::isinf(value)) return "std::numeric_limits<float>::infinity()";
  const std::string digits = fmt::format("{}", value);
  return digits + (digits.find_first_of(".e") == std::string::npos ? ".0F" : "F");
}

std::string literal(std::span<const float> values) {
  std::string list;
  for (const float value : values) list += (list.empty() ? "" : ", ") + literal(value);
  return "{" + list + "}";
}

std::string literal(Vec3 v) { return literal(std::array{v.x, v.y, v.z}); }
std::string literal(DVec3 v) { return fmt::format("{{{}, {}, {}}}", v.x, v.y, v.z); }
std::string literal(Quat q) { return literal(std::array{q.w, q.x, q.y, q.z}); }

std::string literal(Color color) {
  const Rgba8 bytes = to_rgba8(color);
  if (to_color(bytes).with_alpha(color.a) != color) {
    return literal(std::array{color.r, color.g, color.b, color.a});
  }
  return fmt::format("gnomon::rgb(0x{:02X}{:02X}{:02X}){}", bytes.r, bytes.g, bytes.b,
                     color.a == 1 ? "" : ".with_alpha(" + literal(color.a) + ")");
}

template <class Enum>
std::string literal(Enum value) requires std::is_enum_v<Enum> {
  const EnumNames& names = enum_names<Enum>;
  return fmt::format("gnomon::{}::{}", names.type, names.values()[static_cast<int>(value)]);
}

template <class Value>
std::string literal(const std::optional<Value>& value) {
  return value ? literal(*value) : "std::nullopt";
}

void assign(Assignments& fields, std::string_view name, std::string value) {
  const auto known = std::ranges::find(fields, name, &Assignments::value_type::first);
  if (known == fields.end()) {
    fields.emplace_back(name, std::move(value));
  } else {
    known->second = std::move(value);
  }
}

// Only a macro can name a field and read it in one go.
#define GNOMON_NOTE(field) \
  if (before.field != after.field) assign(fields, #field, literal(after.field))

void note_settings(Assignments& fields, const RenderSettings& before, const RenderSettings& after) {
  GNOMON_NOTE(pipeline);
  GNOMON_NOTE(background);
  GNOMON_NOTE(environment.intensity);
  GNOMON_NOTE(environment.sky.zenith);
  GNOMON_NOTE(environment.sky.horizon);
  GNOMON_NOTE(environment.sky.ground);
  GNOMON_NOTE(environment.rotation);
  GNOMON_NOTE(environment.visible);
  GNOMON_NOTE(fog.density);
  GNOMON_NOTE(fog.color);
  GNOMON_NOTE(shadows.enabled);
  GNOMON_NOTE(shadows.resolution);
  GNOMON_NOTE(shadows.cascades);
  GNOMON_NOTE(shadows.fit);
  GNOMON_NOTE(shadows.filter);
  GNOMON_NOTE(shadows.lambda);
  GNOMON_NOTE(shadows.distance);
  GNOMON_NOTE(shadows.splits);
  GNOMON_NOTE(shadows.budget_mib);
  GNOMON_NOTE(ambient_occlusion);
  GNOMON_NOTE(exposure.metering);
  GNOMON_NOTE(exposure.stops);
  GNOMON_NOTE(tone_mapper);
  GNOMON_NOTE(bloom);
  GNOMON_NOTE(dither);
  GNOMON_NOTE(anti_aliasing);
}

/// `call([](gnomon::Type& type) { type.field = value; … });`
std::string edit_statement(std::string_view call, std::string_view type,
                           const Assignments& fields) {
  if (fields.empty()) return {};
  std::string name = type == "RenderSettings" ? "settings" : std::string(type);
  if (type == "MaterialData") name = "material";
  name[0] = static_cast<char>(std::tolower(name[0]));
  std::string code = fmt::format("{}([](gnomon::{}& {}) {{\n", call, type, name);
  for (const auto& [field, value] : fields) {
    code += fmt::format("  {}.{} = {};\n", name, field, value);
  }
  return code + "});\n";
}

}  // namespace

void Tuning::note(const RenderSettings& before, const RenderSettings& after) {
  note_settings(settings_, before, after);
}

void Tuning::note(Node node, const Transform& before, const Transform& after) {
  Assignments& fields = fields_of(node, "Transform");
  GNOMON_NOTE(position);
  GNOMON_NOTE(rotation);
  GNOMON_NOTE(scale);
}

void Tuning::note(Node node, const Light& before, const Light& after) {
  Assignments& fields = fields_of(node, "Light");
  GNOMON_NOTE(type);
  GNOMON_NOTE(active);
  GNOMON_NOTE(color);
  GNOMON_NOTE(intensity);
  GNOMON_NOTE(range);
  GNOMON_NOTE(inner_cone);
  GNOMON_NOTE(outer_cone);
  GNOMON_NOTE(casts_shadows);
  GNOMON_NOTE(bias);
  GNOMON_NOTE(normal_bias);
  GNOMON_NOTE(shadow_resolution);
  GNOMON_NOTE(cascades);
  GNOMON_NOTE(radius);
  GNOMON_NOTE(angular_radius);
}

void Tuning::note(Node node, const Camera& before, const Camera& after) {
  Assignments& fields = fields_of(node, "Camera");
  GNOMON_NOTE(projection);
  GNOMON_NOTE(field_of_view);
  GNOMON_NOTE(height);
  GNOMON_NOTE(near_plane);
  GNOMON_NOTE(far_plane);
}

void Tuning::note(Node node, const Model& before, const Model& after) {
  Assignments& fields = fields_of(node, "Model");
  GNOMON_NOTE(visible);
  GNOMON_NOTE(casts_shadows);
  GNOMON_NOTE(receives_shadows);
  if (!before.material && after.material) assign(fields, "material", "gnomon::material()");
}

void Tuning::note(Node node, const MaterialData& before, const MaterialData& after) {
  Assignments& fields = fields_of(node, "MaterialData");
  GNOMON_NOTE(color);
  GNOMON_NOTE(metallic);
  GNOMON_NOTE(roughness);
  GNOMON_NOTE(emissive);
  GNOMON_NOTE(emissive_strength);
  GNOMON_NOTE(normal_scale);
  GNOMON_NOTE(occlusion_strength);
  GNOMON_NOTE(alpha_mode);
  GNOMON_NOTE(alpha_cutoff);
  GNOMON_NOTE(double_sided);
  GNOMON_NOTE(unlit);
}

#undef GNOMON_NOTE

Assignments& Tuning::fields_of(Node node, std::string_view type) {
  for (Entry& entry : entries_) {
    if (entry.node == node && entry.type == type) return entry.fields;
  }
  entries_.push_back({node, type});
  return entries_.back().fields;
}

std::string Tuning::as_cpp(const RenderSettings& settings) const {
  Assignments fields = settings_;
  note_settings(fields, {}, settings);
  std::string code = edit_statement("renderer.edit", "RenderSettings", fields);
  for (const Entry& entry : entries_) {
    if (!entry.node) continue;
    const std::string node = fmt::format("scene.at({:?})", entry.node.path());
    const std::string call =
        entry.type == "MaterialData"
            ? fmt::format("gnomon::Material({}.get<gnomon::Model>().material).edit", node)
            : fmt::format("{}.edit<gnomon::{}>", node, entry.type);
    code += edit_statement(call, entry.type, entry.fields);
  }
  return code.empty() ? "// Every setting has its default.\n" : code;
}

}  // namespace gnomon::debug
