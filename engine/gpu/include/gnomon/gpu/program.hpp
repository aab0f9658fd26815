#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/geometry2d.hpp"
#include "gnomon/core/math.hpp"
#include "gnomon/gpu/object.hpp"
#include "gnomon/gpu/variant.hpp"

namespace gnomon::gpu {

/// Paths below shaders/. The files have no #version line, and may `#include "path"`, which reads
/// each file once. All get shared/slots.glsl. An empty path skips a stage.
struct ShaderFiles {
  std::string_view vertex;
  std::string_view fragment;
  std::string_view compute;
};

/// A user's GLSL, which goes before a stage's own between two files below shaders/. Its names and
/// macros cannot clash with the stage's, but for names that start with "gnomon_", which both share.
struct GuestShader {
  std::string_view name;  ///< For messages. It must outlive the program.
  std::string_view text;
  std::string_view before;
  std::string_view after;
  bool in_vertex_stage = false;  ///< Too, with GNOMON_VERTEX_STAGE defined.
};

enum class UniformType { boolean, integer, scalar, vec2, vec3, vec4, sampler_2d, other };

/// A uniform outside any block.
struct UniformInfo {
  int location = -1;
  UniformType type = UniformType::other;
  Vec4 value{0};  ///< Its present numbers.
};

// These set a uniform of the program in use.
void set_uniform(int location, int value);
void set_uniform(int location, unsigned value);
void set_uniform(int location, float value);
void set_uniform(int location, Vec2 value);
void set_uniform(int location, Vec3 value);
void set_uniform(int location, Vec4 value);
void set_uniform(int location, glm::ivec2 value);
void set_uniform(int location, glm::ivec3 value);
void set_uniform(int location, glm::ivec4 value);
void set_uniform(int location, glm::uvec3 value);
void set_uniform(int location, std::span<const Vec2> values);
void set_uniform(int location, std::span<const Vec4> values);
void set_uniform(int location, std::span<const glm::uvec4> values);
void set_uniform(int location, const Affine& value);
void set_uniform(int location, const glm::mat4x2& value);
void set_uniform(int location, const Mat4& value);

class Program : public Object {
 public:
  /// Starts to compile and link, which some drivers do on threads of their own. `preamble` is GLSL,
  /// such as #defines, that goes first in each stage.
  explicit Program(const ShaderFiles& files, std::string_view preamble = {},
                   const GuestShader* guest = nullptr);
  Program(Program&&) noexcept;
  ~Program();

  /// Whether `wait` would return at once, as far as the driver can tell.
  bool ready() const;
  /// Throws if it does not compile or link, and names the file and the line.
  void wait() const;
  /// Waits for it first.
  const Program& use() const;

  /// While it is in use. A uniform that this variant lacks is skipped. The name must outlive it.
  template <class Value>
  const Program& set(std::string_view name, const Value& value) const {
    set_uniform(location_of(name), value);
    return *this;
  }
  std::optional<UniformInfo> find_uniform(const std::string& name) const;

 private:
  struct Pending;

  int location_of(std::string_view name) const;

  mutable std::unique_ptr<Pending> pending_;  // Until it has linked, and for ever if it does not.
  mutable std::vector<std::pair<std::string_view, int>> locations_;
};

/// Runs the compute program in use. Earlier draws are done with its buffers by then, and later ones
/// see what it wrote.
void dispatch(std::size_t groups);

/// The variants of one program, each compiled when first asked for.
class ProgramVariants {
 public:
  using Preamble = std::function<std::string(Variant variant)>;

  ProgramVariants(ShaderFiles files, Preamble preamble)
      : files_(files), preamble_(std::move(preamble)) {}
  /// Bit `i` of a variant's number makes `macros[i]` 1; the others are 0.
  explicit ProgramVariants(ShaderFiles files, std::vector<std::string_view> macros = {});

  bool has(Variant variant) const { return programs_.contains(variant); }
  const Program& get(Variant variant = 0);
  const Program& use(Variant variant = 0) { return get(variant).use(); }
  /// Compiles a variant for the caller to keep.
  Program build(Variant variant, const GuestShader* guest = nullptr) const;

 private:
  ShaderFiles files_;
  Preamble preamble_;
  std::map<Variant, Program> programs_;
};

}  // namespace gnomon::gpu
