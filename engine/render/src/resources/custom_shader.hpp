#pragma once

#include <map>
#include <set>

#include "gnomon/gpu/glsl_names.hpp"

#include "programs.hpp"
#include "resources/copy_cache.hpp"

namespace gnomon::detail {

enum class ShaderRole { material, effect };

/// One text of a user's shader, built into each program that draws with it.
class CompiledShader {
 public:
  struct Uniform {
    std::string name;
    gpu::UniformInfo info;  ///< With its initial value.
  };

  /// Builds one variant for a trial, so that no error can surface in the middle of a frame.
  CompiledShader(std::string name, std::string text, ShaderRole role, Programs& programs);
  CompiledShader(const CompiledShader&) = delete;
  CompiledShader& operator=(const CompiledShader&) = delete;

  ShaderRole role() const { return role_; }
  /// What it adds to a material's features.
  Features features() const { return features_; }
  bool reads_time() const { return names_.all.contains("scene_time"); }
  bool declares(std::string_view name) const { return names_.globals.contains(name); }

  bool has(const gpu::ProgramVariants& host, Features features) const {
    return variants_.contains({&host, features});
  }
  /// A variant of `host` with this shader in it.
  const gpu::Program& program(const gpu::ProgramVariants& host, Features features) {
    return variant(host, features).program;
  }
  /// Uses that, and returns the shader's uniforms that it has.
  std::span<const Uniform> use(const gpu::ProgramVariants& host, Features features);

  /// Once for each parameter.
  void warn_of(std::string_view parameter, std::string_view problem);

 private:
  struct Variant {
    gpu::Program program;
    std::optional<std::vector<Uniform>> uniforms;  // Known once it has linked.
  };

  Variant& variant(const gpu::ProgramVariants& host, Features features);

  std::string name_;
  std::string text_;
  ShaderRole role_;
  gpu::GlslNames names_;
  Features features_ = 0;
  std::map<std::pair<const gpu::ProgramVariants*, Features>, Variant> variants_;
  std::set<std::string, std::less<>> warned_;
};

/// The last version of one Shader that compiled.
struct CustomShader final : GpuCopy {
  /// A guess, since drivers do not say how large their programs are.
  std::size_t bytes() const override { return std::size_t{256} << 10U; }

  /// A caster without holes or displacement needs none of a material's shader.
  bool belongs_in(Features variant) const {
    return compiled->role() == ShaderRole::effect || has_any(variant, feature::custom_shading);
  }
  bool has(const gpu::ProgramVariants& host, Features features) const {
    return compiled->has(host, features);
  }
  const gpu::Program& program(const gpu::ProgramVariants& host, Features features) const {
    return compiled->program(host, features);
  }

  std::shared_ptr<CompiledShader> compiled;
  std::uint64_t revision = 0;  ///< Of the last attempt.
};

}  // namespace gnomon::detail
