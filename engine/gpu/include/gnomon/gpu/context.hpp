#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <string>

#include "gnomon/core/gl_loader.hpp"

namespace gnomon::gpu {

/// The name of an OpenGL object.
using Id = std::uint32_t;

/// What a device is, and what it can do.
struct Capabilities {
  std::string name;
  std::string vendor;
  std::string version;
  bool software = false;
  int texture_size = 0;
  int texture_layers = 0;
  int viewport_size = 0;
  float anisotropy = 1;  ///< The most that is safe to use.
  float point_size = 1;
  std::size_t storage_block_bytes = 0;
  /// Draws are handed to the device whenever they add up to so many triangles.
  std::size_t triangles_per_flush = SIZE_MAX;
  bool compiles_in_background = false;
  bool has_debugger = false;  ///< Such as RenderDoc, which shows the names of passes.
};

/// Running totals of one Context.
struct Counters {
  int objects = 0;
  std::size_t bytes = 0;
  std::size_t uploaded_bytes = 0;
  std::size_t draw_calls = 0;
  std::size_t triangles = 0;
  std::size_t interpolated_values = 0;
  std::size_t programs_linked = 0;
};

/// Loads OpenGL's functions for the current context. Throws if it is older than 4.5.
void load_gl(GlLoader loader);

struct ContextState;

/// One user's side of the current OpenGL context: its counters, and what it has bound. The
/// functions of this module act on the Context that the calling thread last selected, and objects
/// must not outlive theirs.
class Context {
 public:
  /// Selects itself.
  Context();
  Context(const Context&) = delete;
  Context& operator=(const Context&) = delete;
  ~Context();

  /// Enough for making objects. Throws if the OpenGL context is not current on this thread, or was
  /// lost in a reset of the GPU.
  void select();

  /// Drawing happens within one of these. It selects the Context and sets all the state that the
  /// engine relies on, and in the end leaves OpenGL's defaults.
  class Drawing {
   public:
    explicit Drawing(Context& context);
    Drawing(const Drawing&) = delete;
    Drawing& operator=(const Drawing&) = delete;
    ~Drawing();

   private:
    Context& context_;
  };

 private:
  std::unique_ptr<ContextState> state_;
};

const Capabilities& capabilities();
Counters& counters();
/// How many OpenGL functions the engine has called on this thread.
std::size_t gl_calls();

/// Waits until all commands are done.
void finish();
/// Throws if an earlier command ran out of memory, which some drivers find out only as they draw.
void throw_if_memory_ran_out();

}  // namespace gnomon::gpu
