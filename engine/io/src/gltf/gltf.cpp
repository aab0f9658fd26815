// glTF 2.0, from https://registry.khronos.org/glTF/specs/2.0/glTF-2.0.html.
// It is read straight from its JSON: Assimp 5.2 misreads quantized attributes and drops
// interpolation modes, and tinygltf 2.7 refuses meshopt's fallback buffers.

#include <algorithm>

#include <fmt/format.h>

#include "gltf/animations.hpp"
#include "gltf/nodes.hpp"

namespace gnomon::io {
namespace {

using detail::Json;

constexpr std::array<std::string_view, 24> supported_extensions{
    "EXT_mesh_gpu_instancing",
    "EXT_meshopt_compression",
    "EXT_texture_webp",
    "KHR_animation_pointer",
    "KHR_draco_mesh_compression",
    "KHR_lights_punctual",
    "KHR_materials_anisotropy",
    "KHR_materials_clearcoat",
    "KHR_materials_diffuse_transmission",
    "KHR_materials_dispersion",
    "KHR_materials_emissive_strength",
    "KHR_materials_ior",
    "KHR_materials_iridescence",
    "KHR_materials_pbrSpecularGlossiness",
    "KHR_materials_sheen",
    "KHR_materials_specular",
    "KHR_materials_transmission",
    "KHR_materials_unlit",
    "KHR_materials_variants",
    "KHR_materials_volume",
    "KHR_mesh_quantization",
    "KHR_node_visibility",
    "KHR_texture_transform",
    "MSFT_texture_dds",
};

void check_version(Json root) {
  if (!root.is<detail::JsonValue::Object>() || !root["asset"]) {
    throw Error("not a glTF file: it has no \"asset\"");
  }
  const std::string_view version = root["asset"]["version"].text();
  const std::string_view least = root["asset"]["minVersion"].text("2.0");
  if (version != "2" && !version.starts_with("2.")) {
    throw Error(fmt::format("it is glTF {}, but only version 2 is supported", version));
  }
  if (least != "2.0")
    throw Error(fmt::format("it needs glTF {}, but only 2.0 is supported", least));
}

void check_extensions(Json root, Import& import) {
  const auto supported = [](Json name) {
    return std::ranges::find(supported_extensions, name.text()) != supported_extensions.end();
  };
  for (const Json name : root["extensionsRequired"].items()) {
    if (!supported(name)) {
      throw Error(fmt::format("it requires the extension {}, which is not supported", name.text()));
    }
  }
  for (const Json name : root["extensionsUsed"].items()) {
    if (!supported(name))
      import.warn(fmt::format("the extension {} is not supported", name.text()));
  }
}

}  // namespace

void plan_gltf(const LazyBytes& bytes, Import& import, const std::function<void()>& then) {
  const gltf::Container container = gltf::open_container(bytes);
  const detail::JsonValue document = detail::parse_json(container.json, import.options().limits);
  import.report(0.2F);
  const Json root(document);
  check_version(root);
  check_extensions(root, import);

  gltf::Buffers buffers(root, container.binary, import);
  gltf::import_animations(buffers, gltf::import_nodes(buffers, import), import);
  then();
}

}  // namespace gnomon::io
