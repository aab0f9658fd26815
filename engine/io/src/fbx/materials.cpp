#include "fbx/materials.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/base64.hpp"

#include "geometry/polygons.hpp"

namespace gnomon::io::fbx {
namespace {

/// "Maya|baseColor", "3dsMax|Parameters|base_color_map" and "Maya|TEX_color_map" give "basecolor",
/// "basecolor" and "color".
std::string plain_name(std::string_view property) {
  std::string name = lower_case(std::string(property.substr(property.rfind('|') + 1)));
  if (name.starts_with("tex_")) name.erase(0, 4);
  if (name.ends_with("_map")) name.resize(name.size() - 4);
  std::erase(name, '_');
  return name;
}

ImageReference ClassicMaterial::*slot_of(std::string_view name, bool by_blender) {
  using M = ClassicMaterial;
  static const std::map<std::string_view, ImageReference M::*> slots{
      {"diffusecolor", &M::color},
      {"diffuse", &M::color},
      {"basecolor", &M::color},
      {"color", &M::color},
      {"transparentcolor", &M::opacity},
      {"transparencyfactor", &M::opacity},
      {"opacity", &M::opacity},
      {"cutout", &M::opacity},
      {"metalness", &M::metallic},
      {"metallic", &M::metallic},
      {"roughness", &M::roughness},
      {"specularroughness", &M::roughness},
      {"glossiness", &M::roughness},
      {"shininessexponent", &M::roughness},
      {"shininess", &M::roughness},
      {"normalmap", &M::bump},
      {"normal", &M::bump},
      {"normalcamera", &M::bump},
      {"norm", &M::bump},
      {"bump", &M::bump},
      {"ao", &M::occlusion},
      {"emissivecolor", &M::emissive},
      {"emissivefactor", &M::emissive},
      {"emissive", &M::emissive},
      {"emissioncolor", &M::emissive},
      {"emitcolor", &M::emissive}};
  if (by_blender && name == "reflectionfactor") return &M::metallic;
  const auto slot = slots.find(name);
  return slot == slots.end() ? nullptr : slot->second;
}

std::string_view file_name_of(const Record& record) {
  for (const char* key : {"RelativeFilename", "FileName", "Filename"}) {
    if (!record[key].text().empty()) return record[key].text();
  }
  return "";
}

bool has_content(const Object& video) {
  return std::ranges::any_of((*video.record)["Content"].values,
                             [](const Value& value) { return !value.bytes.empty(); });
}

}  // namespace

Materials::Materials(const Objects& objects, Import& import)
    : by_blender_(objects.by_blender()), import_(import), materials_(import) {
  for (const Object* object : objects.in_order()) {
    if (object->kind() == "Video" && has_content(*object))
      videos_.try_emplace(file_name_of(*object->record), object);
  }
}

ClassicMaterials::Imported Materials::get(const Object* material, std::string_view second_uvs,
                                          bool has_vertex_colors) {
  if (material == nullptr) return materials_.plain(has_vertex_colors);
  const auto [entry, is_new] = read_.try_emplace({material, second_uvs});
  if (is_new) {
    import_.charge(sizeof(ClassicMaterial) * (1 + material->sources.size()) +
                   material->properties.size());
    entry->second.name = material->name;
    read_factors(*material, entry->second);
    read_maps(*material, second_uvs, entry->second);
  }
  return materials_.get(entry->second, has_vertex_colors);
}

void Materials::read_factors(const Object& from, ClassicMaterial& material) const {
  MaterialData& data = material.data;
  data.color = color_from_linear(from.vector("DiffuseColor", from.vector("Diffuse", DVec3(0.8))) *
                                 from.number("DiffuseFactor", 1));
  data.emissive =
      color_from_linear(from.vector("EmissiveColor") * from.number("EmissiveFactor", 1));
  const double exponent =
      from.number(from.properties.contains("Shininess") ? "Shininess" : "ShininessExponent", -1);
  if (by_blender_) {  // The inverse of what its exporter does.
    if (exponent >= 0) data.roughness = within_unit(1 - std::sqrt(exponent) / 10);
    data.metallic = within_unit(from.number("ReflectionFactor", 0));
    data.normal_scale = narrowed(from.number("BumpFactor", 1));
  } else if (exponent > 0) {
    data.roughness = roughness_of_phong(exponent);
  }
  const double clear = glm::dot(from.vector("TransparentColor"), DVec3(1.0 / 3)) *
                       from.number("TransparencyFactor", 0);
  double opacity = from.number("Opacity", 1 - clear);

  // A PBR material's own numbers come beside those, under the name of its program.
  std::map<std::string, std::string_view, std::less<>> own;
  for (const auto& [key, record] : from.properties) {
    if (key.find('|') != std::string_view::npos && !key.ends_with("_map") && record->number(4))
      own[plain_name(key)] = key;
  }
  const auto number = [&](std::initializer_list<const char*> names, double otherwise) {
    for (const char* name : names) {
      if (own.contains(name)) return from.number(own[name], otherwise);
    }
    return otherwise;
  };
  if (own.contains("basecolor")) {
    data.color =
        color_from_linear(from.vector(own["basecolor"]) * number({"base", "baseweight"}, 1));
    data.metallic = within_unit(number({"metalness", "metallic", "basemetalness"}, 0));
    const float roughness =
        within_unit(number({"specularroughness", "roughness"}, 1 - number({"glossiness"}, 0.4)));
    data.roughness = number({"roughnessinv"}, 0) != 0 ? 1 - roughness : roughness;
    for (const char* name : {"emissive", "emissioncolor", "emitcolor"}) {
      if (own.contains(name))
        data.emissive = color_from_linear(from.vector(own[name]) *
                                          number({"emission", "emissiveintensity"}, 1));
    }
    opacity = number({"opacity"}, opacity);
    data.clearcoat = within_unit(number({"coat", "coating", "coatweight"}, 0));
    data.clearcoat_roughness = within_unit(number({"coatroughness"}, 0));
    data.transmission =
        within_unit(number({"transmission", "transparency", "transmissionweight"}, 0));
    if (data.transmission > 0) opacity = number({"opacity"}, 1);  // The classic numbers imitate it.
  }
  material.set_opacity(opacity);
}

void Materials::read_maps(const Object& from, std::string_view second_uvs,
                          ClassicMaterial& material) {
  for (const auto& [source, property] : from.sources) {
    if (property.empty()) continue;
    const Object* texture = source;
    if (source->kind() == "LayeredTexture") {
      if (source->sources.size() > 1)
        import_.warn("of a layered texture only the first layer is used");
      texture = source->first("Texture");
    }
    if (texture == nullptr || texture->kind() != "Texture") continue;
    // 3ds Max puts a node with a strength between a material and its normal map.
    if (file_name_of(*texture->record).empty()) {
      const auto inner =
          std::ranges::find(texture->sources, "Texture",
                            [](const Object::Link& link) { return link.object->kind(); });
      if (inner != texture->sources.end()) texture = inner->object;
    }
    const std::string name = plain_name(property);
    const auto slot = slot_of(name, by_blender_);
    if (slot == nullptr) {
      // The first repeats the colour, and the others are lighting that Maya's viewport uses.
      const bool is_idle =
          name == "ambientcolor" || name.starts_with("global") || name == "brdflut";
      if (!is_idle) import_.warn(fmt::format("a texture for {:.60} is not supported", property));
    } else if ((material.*slot).name.empty() || property.find('|') != std::string_view::npos ||
               name == "normalmap") {
      material.*slot = image_of(*texture, second_uvs);
      (material.*slot).inverted =
          name == "glossiness" || (name.starts_with("shininess") && !by_blender_);
    }
  }
}

ImageReference Materials::image_of(const Object& texture, std::string_view second_uvs) {
  const Record& record = *texture.record;
  ImageReference image{std::string(file_name_of(record))};
  const Object* video = texture.first("Video");
  if (video != nullptr && image.name.empty()) image.name = file_name_of(*video->record);
  if ((video == nullptr || !has_content(*video)) && videos_.contains(image.name))
    video = videos_[image.name];
  if (video != nullptr) image.embedded = content_of(*video);
  if (image.name.empty() && image.embedded.size() > 0)
    image.name = fmt::format("image {}", video->id);
  if (image.name.empty())
    import_.warn(fmt::format("the texture \"{}\" has no image", texture.name));

  image.layout.wrap_u = texture.number("WrapModeU", 0) == 1 ? Wrap::clamp : Wrap::repeat;
  image.layout.wrap_v = texture.number("WrapModeV", 0) == 1 ? Wrap::clamp : Wrap::repeat;
  image.layout.uv_set =
      !second_uvs.empty() && texture.property("UVSet").text(4) == second_uvs ? 1 : 0;
  const auto pair_of = [&](const char* property, const char* older, double otherwise) {
    const DVec3 given(record[older].number(0).value_or(otherwise),
                      record[older].number(1).value_or(otherwise), 0);
    return Vec2(texture.properties.contains(property) ? texture.vector(property, given) : given);
  };
  const Vec2 scale = pair_of("Scaling", "ModelUVScaling", 1);
  const Vec2 offset = pair_of("Translation", "ModelUVTranslation", 0);
  const double turn = texture.vector("Rotation").z;
  // Blender writes the inverse of its mapping node's scale and angle, and the angle in radians.
  image.place(by_blender_ ? 1.0F / scale : scale, by_blender_ ? radians(-turn) : degrees(turn),
              offset);
  if ((turn != 0 && texture.vector("TextureRotationPivot") != DVec3(0)) ||
      (scale != Vec2(1) && texture.vector("TextureScalingPivot") != DVec3(0))) {
    import_.warn("a texture's rotation and scaling pivots are not supported");
  }
  if (texture.number("UVSwap", 0) != 0)
    import_.warn("swapping a texture's U and V is not supported");
  return image;
}

LazyBytes Materials::content_of(const Object& video) {
  const auto [entry, is_new] = contents_.try_emplace(&video);
  const Record& content = (*video.record)["Content"];
  if (!is_new) return entry->second;
  if (content.is_binary) return entry->second = LazyBytes(content.text());
  std::string bytes;
  for (const Value& piece : content.values)
    bytes += detail::decode_base64(piece.bytes).value_or("");
  return entry->second = LazyBytes::owning(std::move(bytes));
}

}  // namespace gnomon::io::fbx
