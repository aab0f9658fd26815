#include "shading_cache.hpp"

#include <algorithm>

#include "bindings.hpp"

namespace gnomon::detail {
namespace {

bool suits(const ShaderValue& value, GLenum type) {
  const bool color = std::holds_alternative<Color>(value);
  switch (type) {
    case GL_FLOAT:
    case GL_INT:
    case GL_BOOL: return std::holds_alternative<float>(value);
    case GL_FLOAT_VEC2: return std::holds_alternative<Vec2>(value);
    case GL_FLOAT_VEC3: return color || std::holds_alternative<Vec3>(value);
    case GL_FLOAT_VEC4: return color || std::holds_alternative<Vec4>(value);
    default: return type == GL_SAMPLER_2D && std::holds_alternative<Texture>(value);
  }
}

void set_numbers(const CustomShader::Uniform& uniform, Vec4 numbers) {
  const GLint at = uniform.location;
  if (uniform.type == GL_INT) glUniform1i(at, static_cast<GLint>(std::lround(numbers.x)));
  if (uniform.type == GL_FLOAT || uniform.type == GL_BOOL) glUniform1f(at, numbers.x);
  if (uniform.type == GL_FLOAT_VEC2) glUniform2fv(at, 1, &numbers.x);
  if (uniform.type == GL_FLOAT_VEC3) glUniform3fv(at, 1, &numbers.x);
  if (uniform.type == GL_FLOAT_VEC4) glUniform4fv(at, 1, &numbers.x);
}

Vec4 unless_given(const CustomShader::Uniform& uniform, const ShaderInputs& inputs) {
  if (uniform.name == "scene_time") return Vec4(inputs.time);
  if (uniform.name == "gnomon_viewpoint") return {inputs.viewpoint, 0};
  return uniform.name == "picture_size" && inputs.picture_size.x > 0
             ? Vec4(inputs.picture_size, 0, 0)
             : uniform.initial;
}

}  // namespace

GpuShading::GpuShading(Shading shading, std::shared_ptr<CustomShader> shader,
                       TextureCache& textures)
    : shading_(std::move(shading)), shader_(std::move(shader)), sampler_(textures.sampler_for({})) {
  for (const ShaderParameter& parameter : shading_.parameters) {
    const auto* texture = std::get_if<Texture>(&parameter.value);
    textures_.push_back(texture != nullptr && *texture ? textures.get(*texture, {}) : nullptr);
  }
}

std::uint64_t GpuShading::live_version() const {
  std::uint64_t sum = 0;
  for (const auto& texture : textures_) sum += texture ? texture->live_version : 0;
  return sum;
}

void GpuShading::use(const gpu::ProgramVariants& host, Features features,
                     const ShaderInputs& inputs) const {
  const std::vector<ShaderParameter>& parameters = shading_.parameters;
  for (const ShaderParameter& parameter : parameters) {
    if (!shader_->declares(parameter.name)) shader_->warn_of(parameter.name, "is not declared");
  }

  GLuint next_unit = unit::first_custom;
  for (const CustomShader::Uniform& uniform : shader_->use(host, features)) {
    const auto found = std::ranges::find(parameters, uniform.name, &ShaderParameter::name);
    const bool given = found != parameters.end() && suits(found->value, uniform.type);
    if (found != parameters.end() && !given) shader_->warn_of(uniform.name, "has another type");
    if (uniform.type != GL_SAMPLER_2D) {
      set_numbers(uniform, given ? numbers_of(found->value) : unless_given(uniform, inputs));
      continue;
    }
    const GpuTexture* texture = given ? textures_[found - parameters.begin()].get() : nullptr;
    glBindTextureUnit(next_unit, texture != nullptr ? texture->texture.id() : 0);
    glBindSampler(next_unit, sampler_);
    glUniform1i(uniform.location, static_cast<GLint>(next_unit++));
  }
}

std::shared_ptr<CustomShader> ShadingCache::get(const Shader& shader, ShaderRole role) {
  return shaders_.get(2 * shader.id() + static_cast<int>(role), [&] {
    auto last_good = std::make_shared<std::string>();
    if (!shader->path.empty()) {
      last_good = last_good_.try_emplace({shader->path, role}, last_good).first->second;
    }
    auto made = std::make_shared<CustomShader>(shader, role, std::move(last_good));
    any_reads_time_ = any_reads_time_ || made->reads_time();
    return made;
  });
}

void ShadingCache::refresh() {
  any_reads_time_ = false;
  shaders_.sweep([&](CustomShader& shader) {
    shader.refresh();
    any_reads_time_ = any_reads_time_ || shader.reads_time();
  });
}

}  // namespace gnomon::detail
