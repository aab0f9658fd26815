#pragma once

#include <optional>
#include <string_view>

#include "gnomon/core/math.hpp"
#include "gnomon/core/size.hpp"
#include "gnomon/gpu/object.hpp"

namespace gnomon::gpu {

enum class Format {
  r8,
  r16,
  r32f,
  r32ui,
  rg32f,
  rgb32f,
  rgb32ui,
  r11g11b10f,
  rgba8,
  srgb8_alpha8,
  rgba16,
  rgba16f,
  rgba32f,
  rgba32ui,
  depth16,
  depth32f,
  // Blocks of 4×4 texels, which can only be uploaded and sampled.
  bc1_rgb,
  bc1_rgb_srgb,
  bc1,
  bc1_srgb,
  bc2,
  bc2_srgb,
  bc3,
  bc3_srgb,
  bc4,  ///< Reads as grey.
  bc5,
  bc6h,
  bc6h_signed,
  bc7,
  bc7_srgb,
};

/// BC1 to BC3 (S3TC) are an extension, which a driver may lack.
bool is_supported(Format format);

enum class TextureKind { flat, array, cube };

struct TextureLayout {
  Format format = Format::rgba8;
  Size size;
  int levels = 1;
  TextureKind kind = TextureKind::flat;
  int layers = 1;       ///< Of an array.
  bool linear = false;  ///< Its own filter, which also blends between levels.

  friend bool operator==(const TextureLayout&, const TextureLayout&) = default;
};

/// The number of levels down to one pixel.
int full_mip_count(Size size);

enum class Wrap { repeat, mirror, clamp, clear_border };

struct SamplerState {
  Wrap wrap_u = Wrap::repeat;
  Wrap wrap_v = Wrap::repeat;
  bool magnify_linear = true;
  bool minify_linear = true;
  std::optional<bool> mip_linear = true;  ///< Unset: level 0 alone.

  friend bool operator==(const SamplerState&, const SamplerState&) = default;
};

class Sampler : public Object {
 public:
  /// With smooth mipmaps it is also anisotropic, where the device can be.
  explicit Sampler(const SamplerState& state);
};

/// A texture of fixed layout, clamped at its edges. Its contents start undefined.
class Texture : public Object {
 public:
  Texture() = default;
  Texture(const TextureLayout& layout, std::string_view label);

  const TextureLayout& layout() const { return layout_; }
  Size size() const { return layout_.size; }
  Size size(int level) const;

  /// Fills level 0 with RGBA bytes. `stride` is in pixels, and 0 for packed rows.
  void upload(const void* rgba8, int stride = 0);
  void upload(const Vec4* texels);
  /// Four half floats a texel.
  void upload_halves(const std::uint64_t* texels);
  /// Fills a level of a block-compressed texture.
  void upload_blocks(int level, const void* blocks);
  /// To zeros: level 0, or a part of it in every layer.
  void clear();
  void clear(glm::ivec2 corner, Size area) const;
  void generate_mipmaps() const;
  /// Shaders then see these levels alone, the first as level 0, and others may be drawn into.
  void limit_levels(int first, int last);
  /// Says that its contents are no longer needed.
  void discard();

  /// Without a sampler, the texture's own filter applies.
  void bind(int unit, const Sampler* sampler = nullptr) const;
  /// Lets shaders write all its layers. They see what earlier draws wrote.
  void bind_as_image(int unit) const;

 private:
  TextureLayout layout_;
};

/// 0 binds nothing.
void bind_texture(int unit, Id texture, Id sampler = 0);

/// Copies a box of texels between textures of one format. The third coordinate is the layer.
void copy_texels(const Texture& from, glm::ivec3 corner, const Texture& to, glm::ivec3 into,
                 glm::ivec3 size);

/// The size of somebody else's texture; empty unless `id` names a 2D one with a level 0.
Size size_of_texture(Id id);

}  // namespace gnomon::gpu
