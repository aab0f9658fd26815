#include "formats/classic_materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/image_size.hpp"

namespace gnomon::io {
namespace {

/// The pixel of `image` that lies where (x, y) does in an image of `size`.
Rgba8 matching_pixel(const Image& image, Size size, int x, int y) {
  return image.at(x * image.size.width / size.width, y * image.size.height / size.height);
}

/// An opacity map holds its values in alpha or, if it has none, as grey.
Image with_opacity(Image color, const Image& opacity) {
  const bool has_alpha =
      std::ranges::any_of(opacity.pixels, [](Rgba8 pixel) { return pixel.a < 255; });
  for (int y = 0; y < color.size.height; ++y) {
    for (int x = 0; x < color.size.width; ++x) {
      const Rgba8 pixel = matching_pixel(opacity, color.size, x, y);
      color.at(x, y).a = has_alpha ? pixel.a : pixel.g;
    }
  }
  return color;
}

Image metallic_roughness(Size size, const Image& metallic, const Image& roughness) {
  Image packed(size);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      packed.at(x, y) = {0, matching_pixel(roughness, size, x, y).g,
                         matching_pixel(metallic, size, x, y).b, 255};
    }
  }
  return packed;
}

template <class Texels>
bool is_all_grey(Texels&& texels, Size size) {
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      if (const Rgba8 texel = texels.at(x, y); std::abs(texel.r - texel.b) >= 16) return false;
    }
  }
  return true;
}

/// Exporters put both normal maps and grey height maps in the bump slot.
StoredTexels as_normal_map(StoredTexels stored) {
  if (const auto* blocks = std::get_if<detail::BlockImage>(&stored)) {
    if (!is_all_grey(detail::BlockReader(*blocks), blocks->size)) return stored;
    stored = detail::decode_blocks(*blocks);
  }
  const Image& bump = std::get<Image>(stored);
  if (!is_all_grey(bump, bump.size)) return stored;
  const auto [width, height] = bump.size;
  Image normals(bump.size);
  for (int y = 0; y < height; ++y) {
    for (int x = 0; x < width; ++x) {
      const int right = bump.at((x + 1) % width, y).g - bump.at((x + width - 1) % width, y).g;
      const int down = bump.at(x, (y + 1) % height).g - bump.at(x, (y + height - 1) % height).g;
      const Vec3 bytes = glm::normalize(Vec3(-right, down, 255)) * 127.0F + 128.0F;
      normals.at(x, y) = {static_cast<std::uint8_t>(bytes.x), static_cast<std::uint8_t>(bytes.y),
                          static_cast<std::uint8_t>(bytes.z), 255};
    }
  }
  return normals;
}

Image white_pixel() { return Image({1, 1}, {255, 255, 255, 255}); }

/// An opaque grey image of one channel, or of all the same.
Image as_grey(Image image, std::optional<int> channel, bool inverted) {
  for (Rgba8& pixel : image.pixels) {
    const std::uint8_t value =
        std::array{pixel.r, pixel.g, pixel.b, pixel.a}.at(channel.value_or(1));
    const auto grey = static_cast<std::uint8_t>(inverted ? 255 - value : value);
    pixel = {grey, grey, grey, 255};
  }
  return image;
}

/// A leaf's mask is half clear only along its edges, and a veil's is all over.
bool is_mostly_half_clear(const Image& image) {
  const auto shown = std::ranges::count_if(image.pixels, [](Rgba8 pixel) { return pixel.a > 8; });
  const auto solid = std::ranges::count_if(image.pixels, [](Rgba8 pixel) { return pixel.a > 240; });
  return 4 * (shown - solid) > shown;
}

}  // namespace

float within_unit(double value) { return value > 0 ? static_cast<float>(std::min(value, 1.0)) : 0; }

Color color_from_linear(DVec3 channels) {
  const auto channel = [](double value) {
    return value > 0 ? static_cast<float>(std::min(value, 1e6)) : 0;
  };
  return {channel(channels.r), channel(channels.g), channel(channels.b)};
}

float roughness_of_phong(double exponent) {
  return exponent > 0 ? within_unit(std::pow(2 / (exponent + 2), 0.25)) : 1;
}

void ImageReference::place(Vec2 scale, Angle rotation, Vec2 offset) {
  const auto angle = static_cast<float>(rotation.radians());
  const Vec2 top_left = offset + scale.y * Vec2(-std::sin(angle), std::cos(angle));
  if (!std::isfinite(scale.x + top_left.x + top_left.y)) return;
  layout.scale = scale;
  layout.rotation = rotation;
  layout.offset = {top_left.x, 1 - top_left.y};
}

// Exporters disagree on which end is opaque, and none means a surface to be invisible.
void ClassicMaterial::set_opacity(double value) {
  const bool blends = value > 0 && value < 1;
  data.color.a = blends ? static_cast<float>(value) : 1;
  data.alpha_mode = blends ? AlphaMode::blend : AlphaMode::opaque;
}

ClassicMaterials::Imported ClassicMaterials::get(const ClassicMaterial& material,
                                                 bool has_vertex_colors) {
  const auto [entry, is_new] = materials_.try_emplace({&material, has_vertex_colors});
  Imported& imported = entry->second;
  if (!is_new) return imported;
  MaterialData data = material.data;
  add_color_map(material, data);
  add_other_maps(material, data);
  imported.takes_colors =
      has_vertex_colors && (!data.color_map.texture || material.color.name.empty());
  if (imported.takes_colors) data.color = {1, 1, 1, data.color.a};
  // These formats do not say which side counts, so their modellers drew both.
  data.double_sided = true;
  const Texture mask = data.alpha_mode == AlphaMode::cut_out ? data.color_map.texture : Texture();
  imported.index = import_.add_material(material.name, std::move(data));
  if (!mask) return imported;

  auto& answer = is_translucent_[mask.id()];
  if (!answer) answer = std::make_shared<std::optional<bool>>();
  import_.after_decoding([mask, answer, handle = import_.blueprint().materials.back().handle] {
    if (!*answer)
      *answer = mask->blocks ? is_mostly_half_clear(detail::decode_blocks(*mask->blocks))
                             : is_mostly_half_clear(mask->image);
    if (**answer) handle.edit([](MaterialData& changed) { changed.alpha_mode = AlphaMode::blend; });
  });
  return imported;
}

void ClassicMaterials::add_color_map(const ClassicMaterial& material, MaterialData& data) {
  const Source opacity = open(material.opacity, data.color_map);
  Source color = open(material.color, data.color_map);
  if (color) data.color = {1, 1, 1, data.color.a};
  if (opacity) {
    const Size size = color ? color.size : opacity.size;
    const auto plain = [size] { return Image(size, {255, 255, 255, 255}); };
    // If the colour's own image has no alpha, its greys are no opacity.
    const bool is_own = color && color.name == opacity.name;
    color = {fmt::format("{} + opacity {}", color.name, opacity.name), size,
             [base = color ? color.decode : plain, opacity, is_own] {
               return is_own ? base() : with_opacity(base(), opacity.decode());
             },
             is_own ? color.read : nullptr};
    if (data.alpha_mode == AlphaMode::opaque) data.alpha_mode = AlphaMode::cut_out;
  }
  data.color_map.texture = texture(color);
}

void ClassicMaterials::add_other_maps(const ClassicMaterial& material, MaterialData& data) {
  const auto decoder = [](const Source& source) { return source ? source.decode : white_pixel; };
  TextureMap& packed = data.metallic_roughness_map;
  const Source metallic = open(material.metallic, packed);
  const Source roughness = open(material.roughness, packed);
  if (metallic) data.metallic = 1;
  if (roughness) data.roughness = 1;
  if (metallic || roughness) {
    const Size size = roughness ? roughness.size : metallic.size;
    packed.texture =
        texture({fmt::format("metallic {} + roughness {}", metallic.name, roughness.name), size,
                 [size, metal = decoder(metallic), rough = decoder(roughness)] {
                   return metallic_roughness(size, metal(), rough());
                 }});
  }
  if (const Source bump = open(material.bump, data.normal_map)) {
    data.normal_map.texture = texture({"normals " + bump.name, bump.size, nullptr,
                                       [bump] { return as_normal_map(bump.texels()); }});
  }
  data.occlusion_map.texture = texture(open(material.occlusion, data.occlusion_map));
  data.emissive_map.texture = texture(open(material.emissive, data.emissive_map));
  if (data.emissive_map.texture) data.emissive = {1, 1, 1};
}

ClassicMaterials::Source ClassicMaterials::open(const ImageReference& image, TextureMap& map) {
  if (image.name.empty()) return {};
  try {
    const LazyBytes bytes = image.embedded.size() > 0
                                ? image.embedded
                                : import_.sources().open(image.name, Use::image, image.is_uri);
    Source source{image.name, detail::stored_image_size(bytes, image.name),
                  [bytes, name = image.name] { return detail::parse_stored_image(bytes, name); },
                  [bytes, name = image.name] { return read_texels(bytes, name); }};
    if (image.channel || image.inverted) {
      source.name +=
          fmt::format(" {}{}", image.inverted ? "1 - " : "", "rgba"[image.channel.value_or(1)]);
      source.decode = [whole = source.decode, channel = image.channel, inverted = image.inverted] {
        return as_grey(whole(), channel, inverted);
      };
      source.read = nullptr;
    }
    map = image.layout;
    return source;
  } catch (const Error& error) {
    import_.warn_of_texture(error);
    return {};
  }
}

Texture ClassicMaterials::texture(const Source& source) {
  if (!source) return {};
  Texture& texture = textures_[source.name];
  if (!texture)
    texture = import_.add_texture(source.name, source.size, [source] { return source.texels(); });
  return texture;
}

}  // namespace gnomon::io
