#include "gnomon/gpu/program.hpp"

#include <algorithm>
#include <filesystem>
#include <fstream>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"

#include "context_state.hpp"
#include "shader_text.hpp"

namespace gnomon::gpu {
namespace {

std::string log_of(GLuint id, PFNGLGETSHADERIVPROC ask, PFNGLGETSHADERINFOLOGPROC read) {
  GLint length = 0;
  ask(id, GL_INFO_LOG_LENGTH, &length);
  std::string log(length, '\0');
  read(id, length, &length, log.data());
  log.resize(length);
  return log;
}

/// Writes the text into the folder that GNOMON_SHADER_DUMP names, for a validator to read.
void dump_if_asked(GLenum stage, const std::string& text) {
  const char* folder = std::getenv("GNOMON_SHADER_DUMP");
  if (folder == nullptr) return;
  const char* kind = stage == GL_VERTEX_SHADER     ? "vert"
                     : stage == GL_FRAGMENT_SHADER ? "frag"
                                                   : "comp";
  const std::string name = fmt::format("{:016x}.{}", std::hash<std::string>()(text), kind);
  std::ofstream(std::filesystem::path(folder) / name) << text;
}

}  // namespace

void set_uniform(int location, int value) { glUniform1i(location, value); }
void set_uniform(int location, unsigned value) { glUniform1ui(location, value); }
void set_uniform(int location, float value) { glUniform1f(location, value); }
void set_uniform(int location, Vec2 value) { glUniform2fv(location, 1, &value.x); }
void set_uniform(int location, Vec3 value) { glUniform3fv(location, 1, &value.x); }
void set_uniform(int location, Vec4 value) { glUniform4fv(location, 1, &value.x); }
void set_uniform(int location, glm::ivec2 value) { glUniform2iv(location, 1, &value.x); }
void set_uniform(int location, glm::ivec3 value) { glUniform3iv(location, 1, &value.x); }
void set_uniform(int location, glm::ivec4 value) { glUniform4iv(location, 1, &value.x); }
void set_uniform(int location, glm::uvec3 value) { glUniform3uiv(location, 1, &value.x); }
void set_uniform(int location, std::span<const Vec2> values) {
  glUniform2fv(location, static_cast<GLsizei>(values.size()), &values.front().x);
}
void set_uniform(int location, std::span<const Vec4> values) {
  glUniform4fv(location, static_cast<GLsizei>(values.size()), &values.front().x);
}
void set_uniform(int location, std::span<const glm::uvec4> values) {
  glUniform4uiv(location, static_cast<GLsizei>(values.size()), &values.front().x);
}
void set_uniform(int location, const Affine& value) {
  glUniformMatrix3x2fv(location, 1, GL_FALSE, &value.a);
}
void set_uniform(int location, const glm::mat4x2& value) {
  glUniformMatrix4x2fv(location, 1, GL_FALSE, &value[0].x);
}
void set_uniform(int location, const Mat4& value) {
  glUniformMatrix4fv(location, 1, GL_FALSE, &value[0].x);
}

/// What it takes to explain a failure.
struct Program::Pending {
  struct Stage {
    Object shader;
    ShaderText source;
  };
  std::string name;
  std::vector<Stage> stages;
};

Program::Program(const ShaderFiles& files, std::string_view preamble, const GuestShader* guest)
    : Object(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }),
      pending_(std::make_unique<Pending>()) {
  pending_->name =
      fmt::format("{}{}", guest != nullptr ? guest->name : files.fragment, files.compute);
  const auto attach = [&](GLenum stage, std::string_view path, const GuestShader* its_guest) {
    if (path.empty()) return;
    ShaderText source(stage == GL_VERTEX_SHADER, path, preamble, its_guest);
    dump_if_asked(stage, source.text());
    Object shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
    const char* text = source.text().c_str();
    glShaderSource(shader.id(), 1, &text, nullptr);
    glCompileShader(shader.id());
    glAttachShader(id(), shader.id());
    pending_->stages.push_back({std::move(shader), std::move(source)});
  };
  attach(GL_VERTEX_SHADER, files.vertex,
         guest != nullptr && guest->in_vertex_stage ? guest : nullptr);
  attach(GL_FRAGMENT_SHADER, files.fragment, guest);
  attach(GL_COMPUTE_SHADER, files.compute, nullptr);
  set_label(GL_PROGRAM, id(), pending_->name);
  glLinkProgram(id());
  ++counters().programs_linked;
}

Program::Program(Program&&) noexcept = default;
Program::~Program() = default;

bool Program::ready() const {
  constexpr GLenum completion_status = 0x91B1;  // Of KHR_parallel_shader_compile.
  GLint done = GL_TRUE;
  if (pending_ && capabilities().compiles_in_background)
    glGetProgramiv(id(), completion_status, &done);
  return done != GL_FALSE;
}

void Program::wait() const {
  if (!pending_) return;
  GLint linked = GL_FALSE;
  glGetProgramiv(id(), GL_LINK_STATUS, &linked);
  if (linked != GL_FALSE) {
    for (const Pending::Stage& stage : pending_->stages) glDetachShader(id(), stage.shader.id());
    return pending_.reset();
  }
  for (const Pending::Stage& stage : pending_->stages) {
    GLint compiled = GL_FALSE;
    glGetShaderiv(stage.shader.id(), GL_COMPILE_STATUS, &compiled);
    if (compiled != GL_FALSE) continue;
    throw Error(stage.source.explain(log_of(stage.shader.id(), glGetShaderiv, glGetShaderInfoLog)));
  }
  throw Error(fmt::format("{}: cannot link: {}", pending_->name,
                          first_error(log_of(id(), glGetProgramiv, glGetProgramInfoLog))));
}

const Program& Program::use() const {
  wait();
  if (std::exchange(context_state().program, id()) != id()) glUseProgram(id());
  return *this;
}

int Program::location_of(std::string_view name) const {
  const auto found = std::ranges::find(locations_, name, &std::pair<std::string_view, int>::first);
  if (found != locations_.end()) return found->second;
  return locations_.emplace_back(name, glGetUniformLocation(id(), std::string(name).c_str()))
      .second;
}

std::optional<UniformInfo> Program::find_uniform(const std::string& name) const {
  wait();
  const GLuint index = glGetProgramResourceIndex(id(), GL_UNIFORM, name.c_str());
  if (index == GL_INVALID_INDEX) return {};
  constexpr std::array<GLenum, 2> questions{GL_LOCATION, GL_TYPE};
  std::array<GLint, 2> answers{};
  glGetProgramResourceiv(id(), GL_UNIFORM, index, 2, questions.data(), 2, nullptr, answers.data());
  if (answers[0] < 0) return {};  // It lies in a block.
  std::array<Vec4, 4> value{};    // Room for a matrix.
  glGetUniformfv(id(), answers[0], &value[0].x);
  constexpr std::array<GLint, 7> types{GL_BOOL,       GL_INT,        GL_FLOAT,     GL_FLOAT_VEC2,
                                       GL_FLOAT_VEC3, GL_FLOAT_VEC4, GL_SAMPLER_2D};
  return UniformInfo{answers[0],
                     static_cast<UniformType>(std::ranges::find(types, answers[1]) - types.begin()),
                     value[0]};
}

void dispatch(std::size_t groups) {
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
  glDispatchCompute(static_cast<GLuint>(groups), 1, 1);
  glMemoryBarrier(GL_VERTEX_ATTRIB_ARRAY_BARRIER_BIT | GL_TEXTURE_FETCH_BARRIER_BIT |
                  GL_BUFFER_UPDATE_BARRIER_BIT);
}

ProgramVariants::ProgramVariants(ShaderFiles files, std::vector<std::string_view> macros)
    : files_(files), preamble_([macros = std::move(macros)](Variant variant) {
        std::string text;
        for (std::size_t bit = 0; bit < macros.size(); ++bit) {
          text += fmt::format("#define {} {:d}\n", macros[bit], variant.test(bit));
        }
        return text;
      }) {}

const Program& ProgramVariants::get(Variant variant) {
  const auto found = programs_.find(variant);
  return found != programs_.end() ? found->second
                                  : programs_.emplace(variant, build(variant)).first->second;
}

Program ProgramVariants::build(Variant variant, const GuestShader* guest) const {
  return Program(files_, preamble_(variant), guest);
}

}  // namespace gnomon::gpu
