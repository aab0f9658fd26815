#include "resources/custom_shader.hpp"

#include <fmt/format.h>

#include "gnomon/core/log.hpp"

namespace gnomon::detail {
namespace {

Features layers_named(const gpu::GlslNames& names) {
  const auto layer = [&](std::string_view name, Features features) {
    return when(names.members.contains(name), features);
  };
  return feature::layered | layer("clearcoat", feature::clearcoat) |
         layer("sheen", feature::sheen) | layer("iridescence", feature::iridescence) |
         layer("anisotropy", feature::anisotropy) | layer("transmission", feature::transmission) |
         layer("thickness", feature::volume) |
         layer("diffuse_transmission", feature::diffuse_transmission) |
         layer("dispersion", feature::dispersion);
}

Features material_features(const gpu::GlslNames& names) {
  const bool shades = names.globals.contains("surface");
  // A shader may have functions of its own with these names.
  const auto calls = [&](std::string_view name) {
    return names.called.contains(name) && !names.globals.contains(name) &&
           !names.macros.contains(name);
  };
  return when(shades && names.members.contains("layers"), layers_named(names)) |
         when(shades && (calls("scene_color") || calls("scene_depth")), feature::reads_backdrop) |
         when(names.globals.contains("displace"), feature::custom_displacement) |
         when(shades, feature::custom_surface) |
         when(shades && names.all.contains("discard"), feature::custom_discard) |
         when(shades && names.all.contains("emissive"), feature::emissive);
}

}  // namespace

CompiledShader::CompiledShader(std::string name, std::string text, ShaderRole role,
                               Programs& programs)
    : name_(std::move(name)), text_(std::move(text)), role_(role), names_(gpu::names_in(text_)) {
  if (role == ShaderRole::material) {
    features_ = material_features(names_);
    // The variant that most meshes need under the default settings.
    const Features usual = feature::triangles | feature::vertex_normals | feature::face_target |
                           feature::specular_aa |
                           when(has_any(features_, feature::emissive), feature::emission_target);
    program(programs.gbuffer, features_ | usual).wait();
    if (features_ == 0)
      throw Error(name_ + ": a material's shader must define `surface` or `displace`");
  } else {
    if (!declares("effect")) throw Error(name_ + ": an effect's shader must define `effect`");
    program(programs.effect, feature::normal_target | feature::to_display).wait();
  }
}

CompiledShader::Variant& CompiledShader::variant(const gpu::ProgramVariants& host,
                                                 Features features) {
  const std::pair key(&host, features);
  if (const auto found = variants_.find(key); found != variants_.end()) return found->second;
  const bool material = role_ == ShaderRole::material;
  const gpu::GuestShader guest{
      .name = name_,
      .text = text_,
      .before = !material                                     ? "custom/effect_api.glsl"
                : has_any(features_, feature::reads_backdrop) ? "custom/backdrop_api.glsl"
                                                              : "custom/material_api.glsl",
      .after = material ? "custom/material_calls.glsl" : "custom/effect_calls.glsl",
      .in_vertex_stage = material};
  return variants_.emplace(key, Variant{host.build(features, &guest)}).first->second;
}

std::span<const CompiledShader::Uniform> CompiledShader::use(const gpu::ProgramVariants& host,
                                                             Features features) {
  Variant& used = variant(host, features);
  used.program.use();
  if (used.uniforms) return *used.uniforms;
  std::set<std::string_view> names = names_.globals;
  names.insert({"scene_time", "gnomon_viewpoint", "picture_size"});
  std::vector<Uniform>& uniforms = used.uniforms.emplace();
  for (const std::string_view name : names) {
    if (const auto info = used.program.find_uniform(std::string(name)))
      uniforms.push_back({std::string(name), *info});
  }
  return uniforms;
}

void CompiledShader::warn_of(std::string_view parameter, std::string_view problem) {
  if (warned_.contains(parameter)) return;
  warned_.emplace(parameter);
  warn(fmt::format("{}: the parameter \"{}\" {}", name_, parameter, problem));
}

}  // namespace gnomon::detail
