#pragma once

#include <array>
#include <span>

#include "gnomon/core/pixels.hpp"
#include "gnomon/gpu/texture.hpp"

namespace gnomon::gpu {

/// Pixels, counted from the bottom left.
struct Region {
  glm::ivec2 corner{0};
  Size size;
};

/// What a pass draws into: colour textures for the shader's outputs in order, and depth. Null ones
/// are skipped.
struct Attachments {
  std::array<const Texture*, 6> colors{};
  const Texture* depth = nullptr;
  int level = 0;
  int layer = 0;  ///< Of arrays, or a cube's face.
};

/// A framebuffer, the engine's or another's, without owning it.
struct Surface {
  Id framebuffer = 0;
  Size size;
  std::array<Id, 7> textures{};  ///< Those that are attached, as far as they are known.
};

class Framebuffer : public Object {
 public:
  Framebuffer() = default;
  explicit Framebuffer(const Attachments& attachments);
  /// Around somebody else's 2D texture.
  Framebuffer(Id texture, Size size);

  /// Replaces all attachments, and keeps its name.
  void attach(const Attachments& attachments);
  const Surface& surface() const { return surface_; }

 private:
  void check_complete() const;

  Surface surface_;
};

/// One colour texture that lasts beyond a frame, and the framebuffer that draws into it.
struct RenderTarget {
  Texture texture;
  Framebuffer framebuffer;

  /// Remakes the texture unless its layout is already this, and returns whether it did.
  bool ensure(const TextureLayout& layout, std::string_view label);
  const Surface& surface() const { return framebuffer.surface(); }
};

/// Directs draws and clears to all of a surface. Its textures are unbound from every unit: a
/// driver that finds one there must treat it as both read and written.
void begin_pass(const Surface& surface);
void set_viewport(const Region& region);
const Region& viewport();
/// Until the next pass.
void set_scissor(const Region& region);

void clear_color(Vec4 color, int attachment = 0);
void clear_color(glm::uvec4 color);
void clear_depth(float depth);
/// Lets the pass read the depth that earlier ones wrote, while it tests against it.
void texture_barrier();

/// Copies all of a surface to one of the same size.
void blit(const Surface& from, const Surface& to, bool upside_down = false);
/// Copies a part of the pass's surface to a texture's corner.
void copy_to_texture(const Region& region, const Texture& texture);
/// These wait for the GPU, and give the bottom row first.
void read_pixels(const Surface& surface, std::span<Rgba8> pixels);
void read_pixels(const Surface& surface, std::span<glm::uvec4> pixels);

}  // namespace gnomon::gpu
