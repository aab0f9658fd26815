#include "track_properties.hpp"

#include <algorithm>

#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/internal/material_maps.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/model.hpp"

namespace gnomon::detail {
namespace {

using TrackProperty = Track::Property;

Vec4 material_value(const MaterialData& data, TrackProperty property) {
  const auto used =
      std::ranges::find_if(material_maps, [&](auto map) { return !!(data.*map).texture; });
  const TextureMap& map = used == material_maps.end() ? data.color_map : data.**used;
  switch (property) {
    case TrackProperty::color: return {data.color.r, data.color.g, data.color.b, data.color.a};
    case TrackProperty::metallic: return Vec4(data.metallic);
    case TrackProperty::roughness: return Vec4(data.roughness);
    case TrackProperty::emissive: return {data.emissive.r, data.emissive.g, data.emissive.b, 1};
    case TrackProperty::emissive_strength: return Vec4(data.emissive_strength);
    case TrackProperty::alpha_cutoff: return Vec4(data.alpha_cutoff);
    case TrackProperty::uv_offset: return {map.offset, 0, 0};
    case TrackProperty::uv_scale: return {map.scale, 0, 0};
    default: return Vec4(map.rotation.radians());
  }
}

void set_material_value(MaterialData& data, TrackProperty property, Vec4 value) {
  const Vec4 positive = glm::max(value, 0.0F);
  const Vec4 unit = glm::min(positive, 1.0F);
  if (property == TrackProperty::color) data.color = {positive.r, positive.g, positive.b, unit.a};
  if (property == TrackProperty::metallic) data.metallic = unit.x;
  if (property == TrackProperty::roughness) data.roughness = unit.x;
  if (property == TrackProperty::emissive) data.emissive = {positive.r, positive.g, positive.b};
  if (property == TrackProperty::emissive_strength) data.emissive_strength = positive.x;
  if (property == TrackProperty::alpha_cutoff) data.alpha_cutoff = positive.x;
  for (const auto member : material_maps) {
    TextureMap& map = data.*member;
    if (!map.texture) continue;
    if (property == TrackProperty::uv_offset) map.offset = value;
    if (property == TrackProperty::uv_scale) map.scale = value;
    if (property == TrackProperty::uv_rotation) map.rotation = radians(value.x);
  }
}

void write_material(Node node, TrackProperty property, Vec4 value, std::uint64_t& own_material) {
  const Model* model = node.try_get<Model>();
  if (model == nullptr || !model->material) return;
  MaterialData data = *model->material;
  set_material_value(data, property, value);
  if (data == *model->material) return;
  if (model->material.id() == own_material) return model->material.set(std::move(data));
  const Material copy(std::move(data));
  own_material = copy.id();
  node.edit<Model>([&](Model& changed) { changed.material = copy; });
}

/// Writes only a change, since each one costs the renderer some work.
template <class Component, class Value>
void write_member(Node node, Value Component::*member, const Value& value) {
  const Component* component = node.try_get<Component>();
  if (component == nullptr || component->*member == value) return;
  node.edit<Component>([&](Component& changed) { changed.*member = value; });
}

}  // namespace

std::size_t width_of(TrackProperty property) {
  switch (property) {
    case TrackProperty::rotation:
    case TrackProperty::color: return 4;
    case TrackProperty::position:
    case TrackProperty::scale:
    case TrackProperty::emissive:
    case TrackProperty::light_color: return 3;
    case TrackProperty::uv_offset:
    case TrackProperty::uv_scale: return 2;
    default: return 1;
  }
}

void read_component(Node node, TrackProperty property, std::span<double> value) {
  const Model* model = node.try_get<Model>();
  const Light light = node.has<Light>() ? node.get<Light>() : Light();
  Vec4 numbers(0);
  if (property == TrackProperty::visible) {
    numbers.x = (model != nullptr ? model->visible : light.active) ? 1 : 0;
  } else if (property == TrackProperty::light_color) {
    numbers = {light.color.r, light.color.g, light.color.b, 1};
  } else if (property == TrackProperty::light_intensity) {
    numbers.x = light.intensity;
  } else if (property == TrackProperty::field_of_view) {
    if (const Camera* camera = node.try_get<Camera>()) numbers.x = camera->field_of_view.radians();
  } else if (model != nullptr && model->material) {
    numbers = material_value(*model->material, property);
  }
  std::copy_n(&numbers.x, value.size(), value.begin());
}

void write_component(Node node, TrackProperty property, std::span<const double> value,
                     std::uint64_t& own_material) {
  Vec4 numbers(0);
  std::ranges::copy(value, &numbers.x);
  const Vec4 positive = glm::max(numbers, 0.0F);
  if (property == TrackProperty::visible) {
    write_member(node, &Model::visible, numbers.x >= 0.5F);
    write_member(node, &Light::active, numbers.x >= 0.5F);
  } else if (property == TrackProperty::light_color) {
    write_member(node, &Light::color, Color{positive.r, positive.g, positive.b});
  } else if (property == TrackProperty::light_intensity) {
    write_member(node, &Light::intensity, positive.x);
  } else if (property == TrackProperty::field_of_view) {
    write_member(node, &Camera::field_of_view,
                 std::clamp(radians(numbers.x), degrees(0.01), degrees(179)));
  } else {
    write_material(node, property, numbers, own_material);
  }
}

}  // namespace gnomon::detail
