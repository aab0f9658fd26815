#include "collada/effects.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io::collada {
namespace {

std::string_view text_in(Xml element) { return trimmed(element.child_value()); }

std::string from_hexadecimal(std::string_view digits) {
  std::string bytes;
  for (skip_blanks(digits); digits.size() >= 2; digits.remove_prefix(2), skip_blanks(digits)) {
    std::uint8_t byte = 0;
    std::from_chars(digits.data(), digits.data() + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

Wrap wrap_in(Xml element) {
  const std::string_view mode = text_in(element);
  return mode.empty() || mode == "WRAP" || mode == "NONE" ? Wrap::repeat
         : mode == "MIRROR"                               ? Wrap::mirror
                                                          : Wrap::clamp;
}

class EffectReader {
 public:
  EffectReader(Xml effect, std::string_view second_uvs, const Document& document)
      : document_(document),
        effect_(effect),
        profile_(effect.child("profile_COMMON")),
        second_uvs_(second_uvs) {}

  void run(ClassicMaterial& material) {
    const Xml technique = profile_.child("technique");
    const Xml shader = technique.find_child([](Xml child) {
      return std::ranges::count(
                 std::array<std::string_view, 4>{"constant", "lambert", "phong", "blinn"},
                 tag_of(child)) > 0;
    });
    if (!shader) {
      return document_.import().warn(
          fmt::format("material \"{}\": only the common profile is supported", material.name));
    }
    MaterialData& data = material.data;
    data.unlit = tag_of(shader) == "constant" && !shader.child("emission").empty();
    const Xml base = shader.child(data.unlit ? "emission" : "diffuse");
    if (const auto color = color_in(base)) data.color = color_from_linear(*color);
    material.color = image_in(base);
    if (!data.unlit) {
      if (const auto color = color_in(shader.child("emission")))
        data.emissive = color_from_linear(*color);
      material.emissive = image_in(shader.child("emission"));
    }
    if (const double exponent = number_in(shader.child("shininess"), 0); exponent > 0) {
      data.roughness = roughness_of_phong(exponent);
    }
    material.bump = image_in(extra_of(technique, "bump"));
    read_transparency(shader, material);
    for (const char* name : {"specular", "reflective"}) {
      if (shader.child(name).child("texture").empty()) continue;
      document_.import().warn(fmt::format("{} maps are not supported", name));
    }
  }

 private:
  Xml parameter(std::string_view sid) const {
    const std::string name(sid);
    for (const Xml scope : {profile_.child("technique"), profile_, effect_}) {
      if (const Xml found = scope.find_child_by_attribute("newparam", "sid", name.c_str()))
        return found;
    }
    return {};
  }

  /// The value that a slot holds, or that of the parameter which it refers to.
  Xml value_in(Xml slot, const char* own_tag, const char* parameter_tag) const {
    if (const Xml own = slot.child(own_tag)) return own;
    return parameter(attribute_of(slot.child("param"), "ref")).child(parameter_tag);
  }

  double number_in(Xml slot, double otherwise) const {
    return document_.number(value_in(slot, "float", "float"), otherwise);
  }

  std::optional<glm::dvec4> color_in(Xml slot) const {
    const Xml value = value_in(slot, "color", "float4");
    if (!value) return {};
    const std::vector<double> n = document_.numbers(value, 3);
    return glm::dvec4(n[0], n[1], n[2], n.size() > 3 ? n[3] : 1);
  }

  void read_transparency(Xml shader, ClassicMaterial& material) const {
    const Xml slot = shader.child("transparent");
    const std::string_view mode = attribute_of(slot, "opaque");
    const bool by_color = mode.starts_with("RGB");
    const glm::dvec4 color = color_in(slot).value_or(glm::dvec4(1));
    const double amount =
        (by_color ? glm::dot(DVec3(color), DVec3(0.212671, 0.71516, 0.072169)) : color.a) *
        number_in(shader.child("transparency"), 1);
    material.opacity = image_in(slot);
    material.set_opacity(mode.ends_with("ZERO") ? 1 - amount : amount);
    if (material.opacity.name == material.color.name) return;
    material.opacity.inverted = mode.ends_with("ZERO");
    if (mode == "A_ZERO") material.opacity.channel = 3;
  }

  /// A texture names a sampler, that a surface, and that an image. Exporters skip any of the steps.
  ImageReference image_in(Xml slot) const {
    const Xml texture = slot.child("texture");
    if (!texture) return {};
    std::string_view id = attribute_of(texture, "texture");
    const Xml sampler = parameter(id).child("sampler2D");
    if (const Xml instance = sampler.child("instance_image")) id = attribute_of(instance, "url");
    if (const Xml source = sampler.child("source")) id = text_in(source);
    if (const Xml surface = parameter(id).child("surface"))
      id = text_in(surface.child("init_from"));
    const Xml image = document_.find(id, "image");
    if (!image) {
      document_.import().warn(fmt::format("the image \"{}\" is not in the file", id));
      return {};
    }
    const Xml from = image.child("init_from");
    ImageReference reference{
        std::string(text_in(from.child("ref").empty() ? from : from.child("ref"))), {}, true};
    const Xml data = from.child("hex").empty() ? image.child("data") : from.child("hex");
    if (!data.empty() || detail::is_data_uri(reference.name)) {
      document_.import().charge(text_in(data).size() + reference.name.size());
      reference.embedded = LazyBytes::owning(data.empty() ? detail::decode_data_uri(reference.name)
                                                          : from_hexadecimal(text_in(data)));
      reference.name = attribute_of(image, "id");
    }
    reference.layout.wrap_u = wrap_in(sampler.child("wrap_s"));
    reference.layout.wrap_v = wrap_in(sampler.child("wrap_t"));
    reference.layout.uv_set =
        !second_uvs_.empty() && attribute_of(texture, "texcoord") == second_uvs_ ? 1 : 0;
    const auto extra = [&](const char* name, double otherwise) {
      return narrowed(document_.number(extra_of(texture, name), otherwise));
    };
    reference.place({extra("repeatU", 1), extra("repeatV", 1)}, degrees(extra("rotateUV", 0)),
                    {extra("offsetU", 0), extra("offsetV", 0)});
    return reference;
  }

  const Document& document_;
  Xml effect_;
  Xml profile_;
  std::string_view second_uvs_;
};

}  // namespace

ClassicMaterial read_material(Xml material, std::string_view second_uvs, const Document& document) {
  ClassicMaterial result{std::string(name_of(material))};
  if (const Xml effect = document.follow(material.child("instance_effect"), "url", "effect")) {
    EffectReader(effect, second_uvs, document).run(result);
  }
  return result;
}

}  // namespace gnomon::io::collada
