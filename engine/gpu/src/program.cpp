#include "gnomon/gpu/program.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/core/error.hpp"
#include "gnomon/gpu/glsl_names.hpp"

#include "embedded_shaders.hpp"

namespace gnomon::gpu {
namespace {

/// A stage's text with its includes expanded. Drivers number lines through the whole text, so it
/// also records where each line came from.
class ShaderText {
 public:
  ShaderText(GLenum stage, std::string_view path, std::string_view preamble,
             const GuestShader* guest) {
    append("preamble", "#version 450 core");
    if (stage == GL_VERTEX_SHADER) append("preamble", "#define GNOMON_VERTEX_STAGE");
    if (guest != nullptr) append_guest(*guest);
    append("preamble", preamble);
    if (guest != nullptr) {
      include(guest->after);
      // The guest's functions are called there, so an error is that one has the wrong form.
      for (Origin& origin : origins_) {
        if (origin.file == guest->after) origin = {guest->name, 0};
      }
      append("preamble", renames_for(ShaderText(stage, path, preamble, nullptr).text()));
    }
    include(path);
  }

  const std::string& text() const { return text_; }

  /// Rewrites the first place in a log, "0:12(3)" or "0(12)", as a file and a line.
  std::string explain(std::string_view log) const {
    log = log.substr(0, log.find('\n'));
    const std::size_t place = std::min(log.find("0:"), log.find("0("));
    if (place == std::string_view::npos) return std::string(log);
    const std::size_t line = std::strtoul(log.data() + place + 2, nullptr, 10);
    if (line == 0 || line > origins_.size()) return std::string(log);
    const Origin& origin = origins_[line - 1];
    const std::string_view cause = log.substr(std::min(log.find(": ", place) + 2, log.size()));
    return origin.line == 0 ? fmt::format("{}: {}", origin.file, cause)
                            : fmt::format("{}: line {}: {}", origin.file, origin.line, cause);
  }

 private:
  struct Origin {
    std::string_view file;
    int line;
  };

  void append_guest(const GuestShader& guest) {
    include(guest.before);
    append(guest.name, guest.text, false);
    for (const std::string_view macro : names_in(guest.text).macros) {
      append("preamble", fmt::format("#undef {}", macro));
    }
  }

  /// Macros that move the host's names out of the way of those declared so far.
  std::string renames_for(std::string_view host) const {
    const GlslNames taken = names_in(text_);
    std::string macros;
    for (const std::string_view name : names_in(host).globals) {
      if (taken.globals.contains(name) && name != "main" && !name.starts_with("gnomon_")) {
        macros += fmt::format("#define {0} gnomon_own_{0}\n", name);
      }
    }
    return macros;
  }

  void include(std::string_view path) {
    if (std::ranges::find(included_, path) != included_.end()) return;
    included_.push_back(path);
    const auto source = embedded_shader(path);
    if (!source) throw Error(fmt::format("{}: there is no such shader", path));
    append(path, *source);
  }

  void append(std::string_view file, std::string_view source, bool own = true) {
    constexpr std::string_view directive = "#include \"";
    for (int number = 1; !source.empty(); ++number) {
      const std::string_view line = source.substr(0, source.find('\n'));
      source.remove_prefix(std::min(line.size() + 1, source.size()));
      if (!own && line.starts_with("#version")) continue;
      if (own && line.starts_with(directive)) {
        const std::string_view rest = line.substr(directive.size());
        include(rest.substr(0, rest.find('"')));
      } else {
        text_.append(line).push_back('\n');
        origins_.push_back({file, number});
      }
    }
  }

  std::string text_;
  std::vector<Origin> origins_;
  std::vector<std::string_view> included_;
};

constexpr GLsizei log_capacity = 2048;

void attach_stage(GLuint program, GLenum stage, std::string_view path, std::string_view preamble,
                  const GuestShader* guest) {
  if (path.empty()) return;
  const ShaderText source(stage, path, preamble, guest);
  const Object shader(glCreateShader(stage), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.text().c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = 0;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (compiled == 0) {
    std::string log(log_capacity, '\0');
    glGetShaderInfoLog(shader.id(), log_capacity, nullptr, log.data());
    throw Error(source.explain(log.c_str()));
  }
  glAttachShader(program, shader.id());
}

}  // namespace

Program::Program(const ShaderFiles& files, std::string_view preamble, const GuestShader* guest)
    : Object(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }) {
  attach_stage(id(), GL_VERTEX_SHADER, files.vertex, preamble,
               guest != nullptr && guest->in_vertex_stage ? guest : nullptr);
  attach_stage(id(), GL_FRAGMENT_SHADER, files.fragment, preamble, guest);
  attach_stage(id(), GL_COMPUTE_SHADER, files.compute, preamble, nullptr);
  glLinkProgram(id());
  GLint linked = 0;
  glGetProgramiv(id(), GL_LINK_STATUS, &linked);
  if (linked == 0) {
    std::string log(log_capacity, '\0');
    glGetProgramInfoLog(id(), log_capacity, nullptr, log.data());
    throw Error(fmt::format("{}{}: cannot link: {}",
                            guest != nullptr ? guest->name : files.fragment, files.compute,
                            log.substr(0, log.find('\n')).c_str()));
  }
}

void ProgramVariants::use(std::uint64_t variant) {
  auto found = programs_.find(variant);
  if (found == programs_.end()) found = programs_.emplace(variant, build(variant)).first;
  found->second.use();
}

Program ProgramVariants::build(std::uint64_t variant, const GuestShader* guest) const {
  std::string preamble;
  for (std::size_t bit = 0; bit < features_.size(); ++bit) {
    preamble += fmt::format("#define {} {}\n", features_[bit], variant >> bit & 1);
  }
  return Program(files_, preamble, guest);
}

}  // namespace gnomon::gpu
