#include "gltf/materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/image_size.hpp"

namespace gnomon::io::gltf {
namespace {

float unit_factor(Json json, double otherwise) {
  return static_cast<float>(std::clamp(json.number(otherwise), 0.0, 1.0));
}

Color read_color(Json json, Color color) {
  if (!json) return color;
  std::array channels{color.r, color.g, color.b, 1.0F};
  json.read(std::span(channels).first(json.size() == 3 ? 3 : 4));
  for (float& channel : channels) channel = std::max(channel, 0.0F);
  return {channels[0], channels[1], channels[2], std::min(channels[3], 1.0F)};
}

Wrap read_wrap(Json json) {
  const std::uint64_t code = json.whole(0);
  return code == 33071 ? Wrap::clamp : code == 33648 ? Wrap::mirror : Wrap::repeat;
}

/// The codes are OpenGL's: 9728 and 9729 without mipmaps, and 9984 to 9987 with them.
void read_min_filter(Json json, TextureMap& map) {
  const std::uint64_t code = json.whole(0);
  if (code == 9728 || code == 9984 || code == 9986) map.min_filter = Filter::nearest;
  if (code == 9984 || code == 9985) map.mip_filter = Filter::nearest;
  if (code == 9728 || code == 9729) map.mip_filter.reset();
}

AlphaMode read_alpha_mode(Json json) {
  const std::string_view mode = json.text("OPAQUE");
  if (mode == "MASK") return AlphaMode::cut_out;
  if (mode == "BLEND") return AlphaMode::blend;
  if (mode != "OPAQUE") json.fail("must be OPAQUE, MASK or BLEND");
  return AlphaMode::opaque;
}

/// Chooses the two UV sets that a material's maps need most, and renumbers the maps' to 0 and 1.
UvSets assign_uv_sets(MaterialData& data, Import& import) {
  std::vector<std::uint64_t> used;
  const auto want = [&](std::uint64_t set) {
    if (used.size() < 2 && std::ranges::find(used, set) == used.end()) used.push_back(set);
  };
  for (const auto map : detail::material_maps) {
    if ((data.*map).texture) want((data.*map).uv_set);
  }
  want(0);
  want(1);
  std::ranges::sort(used);
  for (const auto member : detail::material_maps) {
    TextureMap& map = data.*member;
    const auto place = std::ranges::find(used, static_cast<std::uint64_t>(map.uv_set));
    if (place != used.end()) {
      map.uv_set = static_cast<int>(place - used.begin());
    } else if (std::exchange(map, {}).texture) {
      import.warn("a material uses more than two UV sets, so some of its maps are left out");
    }
  }
  return {used[0], used[1]};
}

}  // namespace

Materials::Imported Materials::get(Json index) {
  const Json materials = buffers_.root()["materials"];
  const std::size_t number = index ? index.index_into(materials) : SIZE_MAX;
  const auto [entry, is_new] = materials_.try_emplace(number);
  Imported& imported = entry->second;
  if (is_new && index) {
    const Json material = materials.item(number);
    imported.index =
        import_.add_material(material["name"].text(""), read(material, imported.uv_sets));
  }
  return imported;
}

MaterialData Materials::read(Json material, UvSets& uv_sets) {
  const Json extensions = material["extensions"];
  MaterialData data;
  if (const Json old_model = extensions["KHR_materials_pbrSpecularGlossiness"]) {
    read_specular_glossiness(old_model, data);
  } else {
    const Json pbr = material["pbrMetallicRoughness"];
    data.color = read_color(pbr["baseColorFactor"], {1, 1, 1});
    data.metallic = unit_factor(pbr["metallicFactor"], 1);
    data.roughness = unit_factor(pbr["roughnessFactor"], 1);
    data.color_map = read_map(pbr["baseColorTexture"]);
    data.metallic_roughness_map = read_map(pbr["metallicRoughnessTexture"]);
  }
  data.normal_map = read_map(material["normalTexture"]);
  data.normal_scale = static_cast<float>(material["normalTexture"]["scale"].number(1));
  data.occlusion_map = read_map(material["occlusionTexture"]);
  data.occlusion_strength = unit_factor(material["occlusionTexture"]["strength"], 1);
  data.emissive_map = read_map(material["emissiveTexture"]);
  data.emissive = read_color(material["emissiveFactor"], {0, 0, 0});
  data.emissive_strength = static_cast<float>(
      std::max(extensions["KHR_materials_emissive_strength"]["emissiveStrength"].number(1), 0.0));
  data.alpha_mode = read_alpha_mode(material["alphaMode"]);
  data.alpha_cutoff = static_cast<float>(std::max(material["alphaCutoff"].number(0.5), 0.0));
  data.double_sided = material["doubleSided"].flag(false);
  data.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
  read_layers(extensions, data);

  if (material["pbrMetallicRoughness"]["metallicRoughnessTexture"] &&
      !data.metallic_roughness_map.texture) {
    drop_map(data, &MaterialData::metallic_roughness_map);
  }
  if (material["emissiveTexture"] && !data.emissive_map.texture) {
    drop_map(data, &MaterialData::emissive_map);
  }
  uv_sets = assign_uv_sets(data, import_);
  return data;
}

void Materials::read_specular_glossiness(Json extension, MaterialData& data) {
  data.color = read_color(extension["diffuseFactor"], {1, 1, 1});
  data.color_map = read_map(extension["diffuseTexture"]);
  const float glossiness = unit_factor(extension["glossinessFactor"], 1);
  data.metallic_roughness_map = read_map(extension["specularGlossinessTexture"], glossiness);
  data.roughness = data.metallic_roughness_map.texture ? 1 : 1 - glossiness;

  // With an infinite index, the specular colour is the whole reflectance, as it is in this model.
  data.ior = 0;
  data.specular_color = read_color(extension["specularFactor"], {1, 1, 1});
  data.specular_color_map = read_map(extension["specularGlossinessTexture"]);
  if (extension["specularGlossinessTexture"] && !data.specular_color_map.texture)
    drop_map(data, &MaterialData::specular_color_map);
}

void Materials::read_layers(Json extensions, MaterialData& data) {
  const auto at_least = [](float least, Json json, float otherwise) {
    return static_cast<float>(std::clamp<double>(json.number(otherwise), least, 1e30));
  };
  // A map that is named and cannot be read takes its layer with it.
  const auto map = [&](TextureMap MaterialData::*member, Json reference) {
    data.*member = read_map(reference);
    if (reference && !(data.*member).texture) drop_map(data, member);
  };
  using M = MaterialData;
  data.ior = at_least(0, extensions["KHR_materials_ior"]["ior"], data.ior);
  data.dispersion = at_least(0, extensions["KHR_materials_dispersion"]["dispersion"], 0);
  if (const Json specular = extensions["KHR_materials_specular"]) {
    data.specular = unit_factor(specular["specularFactor"], 1);
    data.specular_color = read_color(specular["specularColorFactor"], {1, 1, 1});
    map(&M::specular_map, specular["specularTexture"]);
    map(&M::specular_color_map, specular["specularColorTexture"]);
  }
  if (const Json coat = extensions["KHR_materials_clearcoat"]) {
    data.clearcoat = unit_factor(coat["clearcoatFactor"], 0);
    data.clearcoat_roughness = unit_factor(coat["clearcoatRoughnessFactor"], 0);
    data.clearcoat_normal_scale =
        static_cast<float>(coat["clearcoatNormalTexture"]["scale"].number(1));
    map(&M::clearcoat_map, coat["clearcoatTexture"]);
    map(&M::clearcoat_roughness_map, coat["clearcoatRoughnessTexture"]);
    map(&M::clearcoat_normal_map, coat["clearcoatNormalTexture"]);
  }
  if (const Json sheen = extensions["KHR_materials_sheen"]) {
    data.sheen = read_color(sheen["sheenColorFactor"], {0, 0, 0});
    data.sheen_roughness = unit_factor(sheen["sheenRoughnessFactor"], 0);
    map(&M::sheen_map, sheen["sheenColorTexture"]);
    map(&M::sheen_roughness_map, sheen["sheenRoughnessTexture"]);
  }
  if (const Json film = extensions["KHR_materials_iridescence"]) {
    data.iridescence = unit_factor(film["iridescenceFactor"], 0);
    data.iridescence_ior = at_least(1, film["iridescenceIor"], data.iridescence_ior);
    data.iridescence_thickness =
        at_least(0, film["iridescenceThicknessMaximum"], data.iridescence_thickness);
    data.iridescence_thickness_min =
        at_least(0, film["iridescenceThicknessMinimum"], data.iridescence_thickness_min);
    map(&M::iridescence_map, film["iridescenceTexture"]);
    map(&M::iridescence_thickness_map, film["iridescenceThicknessTexture"]);
  }
  if (const Json grain = extensions["KHR_materials_anisotropy"]) {
    data.anisotropy = unit_factor(grain["anisotropyStrength"], 0);
    data.anisotropy_rotation = radians(grain["anisotropyRotation"].number(0));
    map(&M::anisotropy_map, grain["anisotropyTexture"]);
  }
  if (const Json clear = extensions["KHR_materials_transmission"]) {
    data.transmission = unit_factor(clear["transmissionFactor"], 0);
    map(&M::transmission_map, clear["transmissionTexture"]);
  }
  if (const Json cloudy = extensions["KHR_materials_diffuse_transmission"]) {
    data.diffuse_transmission = unit_factor(cloudy["diffuseTransmissionFactor"], 0);
    data.diffuse_transmission_color =
        read_color(cloudy["diffuseTransmissionColorFactor"], {1, 1, 1});
    map(&M::diffuse_transmission_map, cloudy["diffuseTransmissionTexture"]);
    map(&M::diffuse_transmission_color_map, cloudy["diffuseTransmissionColorTexture"]);
  }
  if (const Json volume = extensions["KHR_materials_volume"]) {
    data.thickness = at_least(0, volume["thicknessFactor"], 0);
    data.attenuation_color = read_color(volume["attenuationColor"], {1, 1, 1});
    if (const float distance = at_least(0, volume["attenuationDistance"], 0); distance > 0)
      data.attenuation_distance = distance;
    map(&M::thickness_map, volume["thicknessTexture"]);
  }
}

TextureMap Materials::read_map(Json reference, std::optional<float> glossiness) {
  if (!reference) return {};
  const Json root = buffers_.root();
  const Json texture = root["textures"].item(reference["index"].index_into(root["textures"]));
  const Json dds = texture["extensions"]["MSFT_texture_dds"]["source"];
  const Json webp = texture["extensions"]["EXT_texture_webp"]["source"];
  const Json plain = webp ? webp : texture["source"];
  if (!dds && !plain) import_.warn("a texture has no image in a supported format");
  TextureMap map;
  if (dds) map.texture = image(dds, glossiness);
  if (plain && !map.texture) map.texture = image(plain, glossiness);
  if (!map.texture) return {};

  if (texture["sampler"]) {
    const Json sampler = root["samplers"].item(texture["sampler"].index_into(root["samplers"]));
    map.wrap_u = read_wrap(sampler["wrapS"]);
    map.wrap_v = read_wrap(sampler["wrapT"]);
    map.filter = sampler["magFilter"].whole(0) == 9728 ? Filter::nearest : Filter::linear;
    read_min_filter(sampler["minFilter"], map);
  }
  const Json transform = reference["extensions"]["KHR_texture_transform"];
  transform["offset"].read(std::span(&map.offset.x, 2));
  transform["scale"].read(std::span(&map.scale.x, 2));
  map.rotation = radians(transform["rotation"].number(0));
  const std::uint64_t set = transform["texCoord"].whole(reference["texCoord"].whole(0));
  map.uv_set = static_cast<int>(std::min<std::uint64_t>(set, INT32_MAX));
  return map;
}

const Materials::Source& Materials::source(std::size_t number) {
  const auto [entry, is_new] = sources_.try_emplace(number);
  Source& found = entry->second;
  if (!is_new) return found;

  const Json json = buffers_.root()["images"].item(number);
  const std::string_view uri = json["uri"].text("");
  const bool external = !uri.empty() && !uri.starts_with("data:");
  found.name = external ? percent_decoded(uri)
                        : std::string(json["name"].text(fmt::format("images[{}]", number)));
  if (uri.empty()) found.bytes = buffers_.view(json["bufferView"]).bytes();
  try {
    if (!uri.empty()) found.bytes = buffers_.open_uri(uri, Use::image);
    found.size = detail::stored_image_size(found.bytes, found.name);
  } catch (const Error& error) {
    import_.warn_of_texture(error);
  }
  return found;
}

Texture Materials::image(Json index, std::optional<float> glossiness) {
  const std::size_t number = index.index_into(buffers_.root()["images"]);
  const auto [entry, is_new] = images_.try_emplace({number, glossiness});
  const Source& found = source(number);
  if (!is_new || found.size.empty()) return entry->second;

  return entry->second = import_.add_texture(found.name, found.size, [found, glossiness] {
    if (!glossiness) return read_texels(found.bytes, found.name);
    Image image = detail::parse_stored_image(found.bytes, found.name);
    for (Rgba8& pixel : image.pixels) {
      pixel = {0, static_cast<std::uint8_t>(255 - pixel.a * *glossiness), 0, 255};
    }
    return StoredTexels(std::move(image));
  });
}

}  // namespace gnomon::io::gltf
