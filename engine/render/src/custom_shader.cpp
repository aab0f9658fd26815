#include "custom_shader.hpp"

#include <fmt/core.h>

#include "gnomon/core/log.hpp"

namespace gnomon::detail {
namespace {

Features material_features(const gpu::GlslNames& names) {
  const bool shades = names.globals.contains("surface");
  return when(names.globals.contains("displace"), feature::custom_displacement) |
         when(shades, feature::custom_surface) |
         when(shades && names.all.contains("discard"), feature::custom_discard) |
         when(shades && names.all.contains("emissive"), feature::emissive);
}

void add_uniform(GLuint program, std::string name, std::vector<CustomShader::Uniform>& uniforms) {
  const GLuint index = glGetProgramResourceIndex(program, GL_UNIFORM, name.c_str());
  if (index == GL_INVALID_INDEX) return;
  constexpr std::array<GLenum, 2> questions{GL_LOCATION, GL_TYPE};
  std::array<GLint, 2> answers{};
  glGetProgramResourceiv(program, GL_UNIFORM, index, 2, questions.data(), 2, nullptr,
                         answers.data());
  if (answers[0] < 0) return;   // It lies in a block.
  std::array<Vec4, 4> value{};  // Room for a matrix.
  glGetUniformfv(program, answers[0], &value[0].x);
  uniforms.push_back({std::move(name), answers[0], static_cast<GLenum>(answers[1]), value[0]});
}

}  // namespace

CustomShader::CustomShader(Shader source, ShaderRole role, std::shared_ptr<std::string> last_good)
    : source_(std::move(source)), role_(role), last_good_(std::move(last_good)) {
  refresh();
}

void CustomShader::refresh() {
  if (std::exchange(revision_, source_.revision()) == source_.revision()) return;
  try {
    adopt(source_->source);
  } catch (const Error& error) {
    if (last_good_->empty()) throw;
    if (!version_) adopt(*last_good_);
    warn(fmt::format("{}; keeping the last shader that compiled", error.what()));
  }
}

void CustomShader::adopt(std::string text) {
  auto version = std::make_unique<Version>();
  version->name = source_->path.empty() ? "shader" : source_->path.string();
  version->text = std::move(text);
  version->names = gpu::names_in(version->text);

  // One variant is built for a trial, so that no error can surface in the middle of a frame.
  bool has_entry = false;
  if (role_ == ShaderRole::material) {
    version->features = material_features(version->names);
    link(*version, make_variants("surface/surface.vert.glsl", "surface/gbuffer.frag.glsl"),
         version->features | feature::triangles);
    has_entry = version->features != 0;
  } else if (version->names.globals.contains("effect")) {
    link(*version, make_variants("common/screen.vert.glsl", "custom/effect.frag.glsl"), 0);
    has_entry = true;
  }
  if (!has_entry) {
    throw Error(fmt::format("{}: {}", version->name,
                            role_ == ShaderRole::material
                                ? "a material's shader must define `surface` or `displace`"
                                : "an effect's shader must define `effect`"));
  }
  *last_good_ = version->text;
  version_ = std::move(version);
}

CustomShader::Linked CustomShader::link(const Version& version, const gpu::ProgramVariants& host,
                                        Features features) const {
  const bool material = role_ == ShaderRole::material;
  const gpu::GuestShader guest{
      .name = version.name,
      .text = version.text,
      .before = material ? "custom/material_api.glsl" : "custom/effect_api.glsl",
      .after = material ? "custom/material_calls.glsl" : "custom/effect_calls.glsl",
      .in_vertex_stage = material};
  Linked linked{host.build(features, &guest)};
  for (const char* name : {"scene_time", "gnomon_viewpoint", "picture_size"}) {
    if (!version.names.globals.contains(name))
      add_uniform(linked.program.id(), name, linked.uniforms);
  }
  for (const std::string_view name : version.names.globals) {
    add_uniform(linked.program.id(), std::string(name), linked.uniforms);
  }
  return linked;
}

std::span<const CustomShader::Uniform> CustomShader::use(const gpu::ProgramVariants& host,
                                                         Features features) {
  const std::pair key(&host, features);
  auto found = version_->programs.find(key);
  if (found == version_->programs.end()) {
    found = version_->programs.emplace(key, link(*version_, host, features)).first;
  }
  found->second.program.use();
  return found->second.uniforms;
}

void CustomShader::warn_of(std::string_view parameter, std::string_view problem) {
  if (version_->warned.contains(parameter)) return;
  version_->warned.emplace(parameter);
  warn(fmt::format("{}: the parameter \"{}\" {}", version_->name, parameter, problem));
}

}  // namespace gnomon::detail
