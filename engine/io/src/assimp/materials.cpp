#include "assimp/materials.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "gnomon/core/internal/image_size.hpp"

namespace gnomon::io::assimp {
namespace {

float within_unit(float value) { return value > 0 ? std::min(value, 1.0F) : 0; }

std::optional<float> number_of(const aiMaterial& material, const char* key, unsigned type,
                               unsigned index) {
  float value = 0;
  if (material.Get(key, type, index, value) != AI_SUCCESS || !std::isfinite(value)) return {};
  return value;
}

std::optional<Color> color_of(const aiMaterial& material, const char* key, unsigned type,
                              unsigned index) {
  aiColor3D color;
  if (material.Get(key, type, index, color) != AI_SUCCESS) return {};
  const auto channel = [](float value) { return value > 0 ? std::min(value, 1e6F) : 0; };
  return Color{channel(color.r), channel(color.g), channel(color.b)};
}

Wrap wrap_of(aiTextureMapMode mode) {
  return mode == aiTextureMapMode_Wrap     ? Wrap::repeat
         : mode == aiTextureMapMode_Mirror ? Wrap::mirror
                                           : Wrap::clamp;
}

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

/// Exporters put both normal maps and grey height maps in the bump slot.
Image as_normal_map(Image bump) {
  const auto is_grey = [](Rgba8 pixel) { return std::abs(pixel.r - pixel.b) < 16; };
  if (!std::ranges::all_of(bump.pixels, is_grey)) return bump;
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

}  // namespace

std::uint32_t Materials::get(const aiMesh& mesh) {
  const auto [entry, is_new] =
      materials_.try_emplace({mesh.mMaterialIndex, mesh.HasVertexColors(0)});
  if (!is_new) return entry->second;
  const aiMaterial& material = *scene_.mMaterials[mesh.mMaterialIndex];
  const aiString name = material.GetName();
  const bool made_up = text_of(name) == AI_DEFAULT_MATERIAL_NAME || format_ == Format::stl;
  MaterialData data = made_up ? MaterialData() : read(material);
  if (mesh.HasVertexColors(0)) data.color = {1, 1, 1, data.color.a};
  // These formats do not say which side counts, so their modellers drew both.
  data.double_sided = true;
  return entry->second = import_.add_material(text_of(name), std::move(data));
}

MaterialData Materials::read(const aiMaterial& material) {
  MaterialData data;
  data.color = color_of(material, AI_MATKEY_BASE_COLOR)
                   .value_or(color_of(material, AI_MATKEY_COLOR_DIFFUSE).value_or(data.color));
  data.emissive = color_of(material, AI_MATKEY_COLOR_EMISSIVE).value_or(data.emissive);
  data.metallic = within_unit(number_of(material, AI_MATKEY_METALLIC_FACTOR).value_or(0));
  if (const auto roughness = number_of(material, AI_MATKEY_ROUGHNESS_FACTOR)) {
    data.roughness = within_unit(*roughness);
  } else if (const float exponent = number_of(material, AI_MATKEY_SHININESS).value_or(0);
             exponent > 0) {
    // For OBJ, the inverse of what Blender writes. Otherwise Walter et al., "Microfacet Models for
    // Refraction through Rough Surfaces", 2007, section 5.2.
    data.roughness = format_ == Format::obj ? within_unit(1 - std::sqrt(exponent / 1000))
                                            : std::pow(2 / (exponent + 2), 0.25F);
  }
  // Exporters disagree on which end is opaque, and none means a surface to be invisible.
  if (const float opacity = number_of(material, AI_MATKEY_OPACITY).value_or(1);
      opacity > 0 && opacity < 1) {
    data.color.a = opacity;
    data.alpha_mode = AlphaMode::blend;
  }
  read_maps(material, data);
  return data;
}

void Materials::read_maps(const aiMaterial& material, MaterialData& data) {
  const auto decoder = [](const Source& source) { return source ? source.decode : white_pixel; };

  const Source opacity = find(material, {aiTextureType_OPACITY}, data.color_map);
  Source color = find(material, {aiTextureType_BASE_COLOR, aiTextureType_DIFFUSE}, data.color_map);
  if (color) data.color = {1, 1, 1, data.color.a};  // Here a map replaces its colour.
  if (opacity) {
    const Size size = color ? color.size : opacity.size;
    const auto plain = [size] { return Image(size, {255, 255, 255, 255}); };
    color = {fmt::format("{} + opacity {}", color.name, opacity.name), size,
             [base = color ? color.decode : plain, opacity] {
               return with_opacity(base(), opacity.decode());
             }};
    if (data.alpha_mode == AlphaMode::opaque) data.alpha_mode = AlphaMode::cut_out;
  }
  data.color_map.texture = texture(color);

  TextureMap& packed = data.metallic_roughness_map;
  const Source metallic = find(material, {aiTextureType_METALNESS}, packed);
  const Source roughness = find(material, {aiTextureType_DIFFUSE_ROUGHNESS}, packed);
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

  if (const Source bump =
          find(material, {aiTextureType_NORMALS, aiTextureType_NORMAL_CAMERA, aiTextureType_HEIGHT},
               data.normal_map)) {
    data.normal_map.texture = texture(
        {"normals " + bump.name, bump.size, [bump] { return as_normal_map(bump.decode()); }});
  }
  data.occlusion_map.texture =
      texture(find(material, {aiTextureType_AMBIENT_OCCLUSION}, data.occlusion_map));
  data.emissive_map.texture = texture(
      find(material, {aiTextureType_EMISSION_COLOR, aiTextureType_EMISSIVE}, data.emissive_map));
  if (data.emissive_map.texture) data.emissive = {1, 1, 1};
}

/// The first of the material's images of these types that can be read. Sets how `map` lays it on.
Materials::Source Materials::find(const aiMaterial& material,
                                  std::initializer_list<aiTextureType> types, TextureMap& map) {
  for (const aiTextureType type : types) {
    aiString name;
    unsigned uv_set = 0;
    std::array modes{aiTextureMapMode_Wrap, aiTextureMapMode_Wrap, aiTextureMapMode_Wrap};
    if (material.GetTexture(type, 0, &name, nullptr, &uv_set, nullptr, nullptr, modes.data()) !=
        AI_SUCCESS) {
      continue;
    }
    Source source = open(name);
    if (!source) continue;
    map = {.uv_set = uv_set == 1 ? 1 : 0, .wrap_u = wrap_of(modes[0]), .wrap_v = wrap_of(modes[1])};
    if (aiUVTransform uv; material.Get(AI_MATKEY_UVTRANSFORM(type, 0), uv) == AI_SUCCESS) {
      // Assimp's V points up, and Gnomon's down.
      map.scale = {uv.mScaling.x, uv.mScaling.y};
      map.offset = {uv.mTranslation.x, 1 - uv.mScaling.y - uv.mTranslation.y};
    }
    return source;
  }
  return {};
}

Materials::Source Materials::open(const aiString& written) {
  const std::string name(text_of(written));
  if (name.empty()) return {};
  const aiTexture* embedded = scene_.GetEmbeddedTexture(written.C_Str());
  LazyBytes bytes;
  if (embedded != nullptr && embedded->mHeight == 0) {  // None of these formats embeds raw pixels.
    bytes = LazyBytes({reinterpret_cast<const char*>(embedded->pcData), embedded->mWidth});
  }
  try {
    if (bytes.size() == 0)
      bytes = import_.sources().open(name, Use::image, format_ == Format::collada);
    return {name, detail::stored_image_size(bytes, name),
            [bytes, name] { return detail::parse_stored_image(bytes, name); }};
  } catch (const Error& error) {
    import_.warn_of_texture(error);
    return {};
  }
}

Texture Materials::texture(const Source& source) {
  if (!source) return {};
  Texture& texture = textures_[source.name];
  if (!texture) texture = import_.add_texture(source.name, source.size, source.decode);
  return texture;
}

}  // namespace gnomon::io::assimp
