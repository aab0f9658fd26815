#include "gnomon/gpu/texture.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/block_image.hpp"

#include "context_state.hpp"
#include "formats.hpp"

namespace gnomon::gpu {
namespace {

GLenum target_of(TextureKind kind) {
  if (kind == TextureKind::flat) return GL_TEXTURE_2D;
  return kind == TextureKind::array ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_CUBE_MAP;
}

GLint min_filter(bool linear, std::optional<bool> mip_linear) {
  if (!mip_linear) return linear ? GL_LINEAR : GL_NEAREST;
  if (*mip_linear) return linear ? GL_LINEAR_MIPMAP_LINEAR : GL_NEAREST_MIPMAP_LINEAR;
  return linear ? GL_LINEAR_MIPMAP_NEAREST : GL_NEAREST_MIPMAP_NEAREST;
}

Object create_texture(const TextureLayout& layout) {
  const int limit = capabilities().texture_size;
  if (layout.size.empty() || std::max(layout.size.width, layout.size.height) > limit) {
    throw Error(fmt::format("a picture of {}x{} is asked for, but each side must be 1 to {} pixels",
                            layout.size.width, layout.size.height, limit));
  }
  GLuint id = 0;
  glCreateTextures(target_of(layout.kind), 1, &id);
  return {id, [](GLuint texture) { glDeleteTextures(1, &texture); }};
}

Object create_sampler() {
  GLuint id = 0;
  glCreateSamplers(1, &id);
  return {id, [](GLuint sampler) { glDeleteSamplers(1, &sampler); }};
}

std::size_t bytes_of(Format format, Size size) {
  return (is_compressed(format) ? detail::size_in_blocks(size) : size).area() *
         info_of(format).bytes;
}

}  // namespace

bool is_supported(Format format) {
  GLint supported = GL_FALSE;
  glGetInternalformativ(GL_TEXTURE_2D, info_of(format).internal, GL_INTERNALFORMAT_SUPPORTED, 1,
                        &supported);
  return supported == GL_TRUE;
}

int full_mip_count(Size size) {
  return static_cast<int>(std::bit_width(static_cast<unsigned>(std::max(size.width, size.height))));
}

Sampler::Sampler(const SamplerState& state) : Object(create_sampler()) {
  constexpr std::array<GLint, 4> wraps{GL_REPEAT, GL_MIRRORED_REPEAT, GL_CLAMP_TO_EDGE,
                                       GL_CLAMP_TO_BORDER};
  glSamplerParameteri(id(), GL_TEXTURE_WRAP_S, wraps.at(static_cast<std::size_t>(state.wrap_u)));
  glSamplerParameteri(id(), GL_TEXTURE_WRAP_T, wraps.at(static_cast<std::size_t>(state.wrap_v)));
  glSamplerParameteri(id(), GL_TEXTURE_MAG_FILTER, state.magnify_linear ? GL_LINEAR : GL_NEAREST);
  glSamplerParameteri(id(), GL_TEXTURE_MIN_FILTER,
                      min_filter(state.minify_linear, state.mip_linear));
  if (state.magnify_linear && state.mip_linear && capabilities().anisotropy > 1) {
    glSamplerParameterf(id(), GL_TEXTURE_MAX_ANISOTROPY, std::min(capabilities().anisotropy, 8.0F));
  }
}

Texture::Texture(const TextureLayout& layout, std::string_view label)
    : Object(create_texture(layout)), layout_(layout) {
  const auto [width, height] = layout.size;
  const FormatInfo format = info_of(layout.format);
  if (layout.kind == TextureKind::array) {
    glTextureStorage3D(id(), layout.levels, format.internal, width, height, layout.layers);
  } else {
    glTextureStorage2D(id(), layout.levels, format.internal, width, height);
  }
  std::size_t bytes = 0;
  for (int level = 0; level < layout.levels; ++level) bytes += bytes_of(layout.format, size(level));
  // Asked of the texture, since glGetError would also take an error that other code has raised.
  GLint stored_width = 0;
  glGetTextureLevelParameteriv(id(), 0, GL_TEXTURE_WIDTH, &stored_width);
  note_allocation(bytes * (layout.kind == TextureKind::cube ? 6 : layout.layers),
                  stored_width == width);

  const auto mip_linear = layout.levels > 1 && layout.linear ? std::optional(true) : std::nullopt;
  glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER, min_filter(layout.linear, mip_linear));
  glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, layout.linear ? GL_LINEAR : GL_NEAREST);
  glTextureParameteri(id(), GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
  glTextureParameteri(id(), GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
  if (layout.format == Format::bc4) {
    constexpr std::array<GLint, 4> grey{GL_RED, GL_RED, GL_RED, GL_ONE};
    glTextureParameteriv(id(), GL_TEXTURE_SWIZZLE_RGBA, grey.data());
  }
  set_label(GL_TEXTURE, id(), label);
  discard();
}

Size Texture::size(int level) const {
  return {std::max(1, layout_.size.width >> level), std::max(1, layout_.size.height >> level)};
}

void Texture::upload(const void* rgba8, int stride) {
  glPixelStorei(GL_UNPACK_ROW_LENGTH, stride);
  glTextureSubImage2D(id(), 0, 0, 0, size().width, size().height, GL_RGBA, GL_UNSIGNED_BYTE, rgba8);
  glPixelStorei(GL_UNPACK_ROW_LENGTH, 0);
  counters().uploaded_bytes += size().area() * 4;
}

void Texture::upload(const Vec4* texels) {
  glTextureSubImage2D(id(), 0, 0, 0, size().width, size().height, GL_RGBA, GL_FLOAT, texels);
  counters().uploaded_bytes += size().area() * sizeof(Vec4);
}

void Texture::upload_halves(const std::uint64_t* texels) {
  glTextureSubImage2D(id(), 0, 0, 0, size().width, size().height, GL_RGBA, GL_HALF_FLOAT, texels);
  counters().uploaded_bytes += size().area() * sizeof(std::uint64_t);
}

void Texture::upload_blocks(int level, const void* blocks) {
  const Size area = size(level);
  const std::size_t bytes = bytes_of(layout_.format, area);
  glCompressedTextureSubImage2D(id(), level, 0, 0, area.width, area.height,
                                info_of(layout_.format).internal, static_cast<GLsizei>(bytes),
                                blocks);
  counters().uploaded_bytes += bytes;
}

void Texture::clear() {
  glClearTexImage(id(), 0, info_of(layout_.format).channels, GL_UNSIGNED_BYTE, nullptr);
}

void Texture::clear(glm::ivec2 corner, Size area) const {
  glClearTexSubImage(id(), 0, corner.x, corner.y, 0, area.width, area.height, layout_.layers,
                     info_of(layout_.format).channels, GL_UNSIGNED_BYTE, nullptr);
}

void Texture::generate_mipmaps() const { glGenerateTextureMipmap(id()); }

void Texture::limit_levels(int first, int last) {
  glTextureParameteri(id(), GL_TEXTURE_BASE_LEVEL, first);
  glTextureParameteri(id(), GL_TEXTURE_MAX_LEVEL, last);
}

void Texture::discard() {
  if (!context_state().poisons || is_compressed(layout_.format)) return;
  constexpr std::array<std::uint8_t, 4> magenta{0xF1, 0x13, 0xE7, 0xB5};
  for (int level = 0; level < layout_.levels; ++level) {
    glClearTexImage(id(), level, info_of(layout_.format).channels, GL_UNSIGNED_BYTE,
                    magenta.data());
  }
}

void Texture::bind(int unit, const Sampler* sampler) const {
  bind_texture(unit, id(), sampler != nullptr ? sampler->id() : 0);
}

void Texture::bind_as_image(int unit) const {
  glMemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT | GL_TEXTURE_UPDATE_BARRIER_BIT);
  glBindImageTexture(unit, id(), 0, GL_TRUE, 0, GL_READ_WRITE, info_of(layout_.format).internal);
}

void bind_texture(int unit, Id texture, Id sampler) {
  ContextState::TextureUnit& bound = context_state().units.at(unit);
  if (std::exchange(bound.texture, texture) != texture) glBindTextureUnit(unit, texture);
  if (std::exchange(bound.sampler, sampler) != sampler) glBindSampler(unit, sampler);
}

void copy_texels(const Texture& from, glm::ivec3 corner, const Texture& to, glm::ivec3 into,
                 glm::ivec3 size) {
  glCopyImageSubData(from.id(), target_of(from.layout().kind), 0, corner.x, corner.y, corner.z,
                     to.id(), target_of(to.layout().kind), 0, into.x, into.y, into.z, size.x,
                     size.y, size.z);
}

Size size_of_texture(Id id) {
  if (glIsTexture(id) == GL_FALSE) return {};
  GLint target = 0;
  glGetTextureParameteriv(id, GL_TEXTURE_TARGET, &target);
  if (target != GL_TEXTURE_2D) return {};
  Size size;
  glGetTextureLevelParameteriv(id, 0, GL_TEXTURE_WIDTH, &size.width);
  glGetTextureLevelParameteriv(id, 0, GL_TEXTURE_HEIGHT, &size.height);
  return size;
}

}  // namespace gnomon::gpu
