#include "gnomon/gpu/context.hpp"

#include <atomic>
#include <cassert>
#include <cstdio>
#include <cstdlib>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/log.hpp"

#include "context_state.hpp"

namespace gnomon::gpu {
namespace {

thread_local ContextState* selected = nullptr;

std::string gl_string(GLenum name) { return reinterpret_cast<const char*>(glGetString(name)); }

bool is_set(const char* variable) {
  const char* value = std::getenv(variable);
  return value != nullptr && std::string_view(value) == "1";
}

void GLAD_API_PTR abort_on_error(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/,
                                 GLsizei /*length*/, const GLchar* message, const void* /*user*/) {
  if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
  // These two are no misuse, and reach the caller as an Error.
  if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
  if (std::string_view(message).starts_with("GL_OUT_OF_MEMORY")) return;
  std::fprintf(stderr, "gnomon: OpenGL error: %s\n", message);
  std::abort();
}

Capabilities ask_capabilities() {
  Capabilities device{.name = gl_string(GL_RENDERER),
                      .vendor = gl_string(GL_VENDOR),
                      .version = gl_string(GL_VERSION)};
  device.software = device.name.find("llvmpipe") != std::string::npos;
  // llvmpipe transforms and bins triangles on the calling thread, while its own threads wait for a
  // flush.
  if (device.software) device.triangles_per_flush = 1 << 14;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &device.texture_size);
  glGetIntegerv(GL_MAX_ARRAY_TEXTURE_LAYERS, &device.texture_layers);
  std::array<GLint, 2> viewport{};
  glGetIntegerv(GL_MAX_VIEWPORT_DIMS, viewport.data());
  device.viewport_size = std::min(viewport[0], viewport[1]);
  std::array<GLfloat, 2> point_sizes{};
  glGetFloatv(GL_POINT_SIZE_RANGE, point_sizes.data());
  device.point_size = point_sizes[1];
  GLint64 block_bytes = 0;
  glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &block_bytes);
  device.storage_block_bytes = block_bytes;
  // On llvmpipe, anisotropy blurs magnified textures and overrides GL_NEAREST.
  if (GLAD_GL_ARB_texture_filter_anisotropic != 0 && !device.software) {
    glGetFloatv(GL_MAX_TEXTURE_MAX_ANISOTROPY, &device.anisotropy);
  }
  GLint extensions = 0;
  glGetIntegerv(GL_NUM_EXTENSIONS, &extensions);
  for (GLint i = 0; i < extensions; ++i) {
    const std::string_view name = reinterpret_cast<const char*>(glGetStringi(GL_EXTENSIONS, i));
    if (name.ends_with("_parallel_shader_compile")) device.compiles_in_background = true;
    if (name == "GL_EXT_debug_tool") device.has_debugger = true;
  }
  return device;
}

// llvmpipe frees its bins after each pass, and glibc then gives their pages back, so that faulting
// them in again takes a seventh of a frame. Once a block of under 32 MiB has been freed, glibc
// keeps twice as much (mallopt(3), the dynamic mmap threshold). A program's own mallopt still wins.
void keep_llvmpipe_bins_mapped() {
  void* volatile block = std::malloc(31U << 20U);  // NOLINT(*-no-malloc)
  std::free(block);                                // NOLINT(*-no-malloc)
}

bool is_current(const ContextState& state) {
  // Without a current context, calls do nothing and return 0.
  if (glIsVertexArray(state.no_vertices) == GL_FALSE) return false;
  std::array<char, 32> label{};
  glGetObjectLabel(GL_VERTEX_ARRAY, state.no_vertices, label.size(), nullptr, label.data());
  return state.label == label.data();
}

/// Gives every switch that the engine relies on OpenGL's default value.
void set_defaults(ContextState& state) {
  for (const GLenum option :
       {GL_BLEND, GL_COLOR_LOGIC_OP, GL_CULL_FACE, GL_DEPTH_CLAMP, GL_DEPTH_TEST,
        GL_FRAMEBUFFER_SRGB, GL_POLYGON_OFFSET_FILL, GL_PRIMITIVE_RESTART,
        GL_PRIMITIVE_RESTART_FIXED_INDEX, GL_PROGRAM_POINT_SIZE, GL_RASTERIZER_DISCARD,
        GL_SCISSOR_TEST, GL_STENCIL_TEST}) {
    glDisable(option);
  }
  glBlendEquation(GL_FUNC_ADD);
  glBlendFunc(GL_ONE, GL_ZERO);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
  glCullFace(GL_BACK);
  glDepthFunc(GL_LESS);
  glDepthMask(GL_TRUE);
  glDepthRange(0, 1);
  glFrontFace(GL_CCW);
  glPolygonMode(GL_FRONT_AND_BACK, GL_FILL);
  for (const GLenum packing : {GL_PACK_ROW_LENGTH, GL_PACK_SKIP_PIXELS, GL_PACK_SKIP_ROWS,
                               GL_UNPACK_ROW_LENGTH, GL_UNPACK_SKIP_PIXELS, GL_UNPACK_SKIP_ROWS}) {
    glPixelStorei(packing, 0);
  }
  glPixelStorei(GL_PACK_ALIGNMENT, 4);
  glPixelStorei(GL_UNPACK_ALIGNMENT, 4);
  glBindBuffer(GL_DRAW_INDIRECT_BUFFER, 0);
  glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
  glBindBuffer(GL_PIXEL_UNPACK_BUFFER, 0);
  // What a shader reads where a mesh has no such array.
  for (GLuint attribute = 0; attribute < 16; ++attribute) glVertexAttrib4f(attribute, 0, 0, 0, 1);
  glBindVertexArray(0);
  glUseProgram(0);
  glBindTextures(0, static_cast<GLsizei>(state.units.size()), nullptr);
  glBindSamplers(0, static_cast<GLsizei>(state.units.size()), nullptr);
  glBindImageTextures(0, 1, nullptr);
  state.pipeline = {};
  state.program = state.vertex_array = state.indirect_buffer = 0;
  state.units = {};
  state.scissored = false;
}

}  // namespace

void load_gl(GlLoader loader) {
  const int version = loader != nullptr ? gladLoadGL(loader) : 0;
  if (version == 0) throw Error("OpenGL 4.5 is needed, but no context is current");
  if (version < GLAD_MAKE_VERSION(4, 5)) {
    throw Error(fmt::format("OpenGL 4.5 is needed, but {} offers {}", gl_string(GL_RENDERER),
                            gl_string(GL_VERSION)));
  }
  if (is_set("GNOMON_GL_DEBUG")) {
    glDebugMessageCallback(abort_on_error, nullptr);
    glDebugMessageControl(GL_DONT_CARE, GL_DONT_CARE, GL_DONT_CARE, 0, nullptr, GL_TRUE);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);  // So that a debugger stops in the faulty call.
  }
}

Context::Context() : state_(std::make_unique<ContextState>()) {
  static std::atomic<unsigned> contexts = 0;
  state_->capabilities = ask_capabilities();
  if (state_->capabilities.software) keep_llvmpipe_bins_mapped();
  state_->poisons = is_set("GNOMON_GL_POISON");
  state_->label = fmt::format("gnomon {}", ++contexts);
  glCreateVertexArrays(1, &state_->no_vertices);
  set_label(GL_VERTEX_ARRAY, state_->no_vertices, state_->label);
  selected = state_.get();
}

Context::~Context() {
  assert(state_->counters.objects == 0);
  if (is_current(*state_)) glDeleteVertexArrays(1, &state_->no_vertices);
  if (selected == state_.get()) selected = nullptr;
}

void Context::select() {
  if (glGetGraphicsResetStatus() != GL_NO_ERROR) state_->lost = true;
  if (state_->lost) {
    throw Error(
        "the graphics device was reset and has lost all that it held: make a new context and "
        "renderer");
  }
  if (!is_current(*state_)) {
    throw Error("the renderer's OpenGL context is not current on this thread");
  }
  selected = state_.get();
}

Context::Drawing::Drawing(Context& context) : context_(context) {
  context.select();
  set_defaults(*context.state_);
  glDisable(GL_DITHER);
  glEnable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glClipControl(GL_LOWER_LEFT, GL_ZERO_TO_ONE);  // Reversed depth needs it for its precision.
}

Context::Drawing::~Drawing() {
  selected = context_.state_.get();
  set_defaults(*selected);
  glEnable(GL_DITHER);
  glDisable(GL_TEXTURE_CUBE_MAP_SEAMLESS);
  glClipControl(GL_LOWER_LEFT, GL_NEGATIVE_ONE_TO_ONE);
}

ContextState& context_state() {
  assert(selected != nullptr);
  return *selected;
}

void ContextState::forget(Id id) {
  for (TextureUnit& unit : units) {
    if (unit.texture == id) unit.texture = unknown;
    if (unit.sampler == id) unit.sampler = unknown;
  }
  if (program == id) program = unknown;
  if (vertex_array == id) vertex_array = unknown;
  if (indirect_buffer == id) indirect_buffer = unknown;
}

const Capabilities& capabilities() { return context_state().capabilities; }
Counters& counters() { return context_state().counters; }
std::size_t gl_calls() { return gnomon_gl_calls; }

void finish() { glFinish(); }

void throw_if_memory_ran_out() {
  constexpr int kinds_of_error = 8;  // A driver may keep a flag for each.
  bool ran_out = false;
  for (int flag = 0; flag < kinds_of_error; ++flag) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) break;
    ran_out = ran_out || error == GL_OUT_OF_MEMORY;
    // Asking clears the flag, so whoever raised it could not find it any more.
    if (error != GL_OUT_OF_MEMORY)
      warn(fmt::format("an earlier call raised OpenGL error {:#x}", error));
  }
  if (ran_out) throw Error("the graphics device ran out of memory while drawing");
}

void set_label(GLenum kind, Id id, std::string_view label) {
  constexpr std::size_t longest = 255;  // What every driver takes.
  if (!label.empty())
    glObjectLabel(kind, id, static_cast<GLsizei>(std::min(label.size(), longest)), label.data());
}

Object::Object(Id id, Deleter deleter) : context_(&context_state()), id_(id), deleter_(deleter) {
  ++context_->counters.objects;
}

Object::~Object() {
  if (deleter_ == nullptr) return;
  deleter_(id_);
  context_->forget(id_);
  --context_->counters.objects;
  context_->counters.bytes -= bytes_;
}

void Object::note_allocation(std::size_t bytes, bool granted) {
  if (!granted) {
    glGetError();  // The one that the refusal raised.
    constexpr std::size_t mib = 1U << 20U;
    throw Error(fmt::format("the graphics device has no room for {} MiB more, with {} MiB in use",
                            (bytes + mib - 1) / mib, context_->counters.bytes / mib));
  }
  bytes_ = bytes;
  context_->counters.bytes += bytes;
}

}  // namespace gnomon::gpu
