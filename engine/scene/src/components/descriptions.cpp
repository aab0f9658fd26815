// Scene files hold these names and words and outlive releases, so one may be added but never
// changed.

#include "gnomon/scene/detail/descriptions.hpp"

#include <cmath>

#include "gnomon/core/fields.hpp"
#include "gnomon/scene/camera.hpp"
#include "gnomon/scene/clipping.hpp"
#include "gnomon/scene/decal.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/layers.hpp"
#include "gnomon/scene/light.hpp"
#include "gnomon/scene/outline.hpp"
#include "gnomon/scene/particles.hpp"
#include "gnomon/scene/scalar_colors.hpp"

namespace gnomon {

void describe(Fields& field, Transform& transform) {
  field("position", transform.position);
  field("rotation", transform.rotation);
  field("scale", transform.scale);
}

void describe(Fields& field, Model& model) {
  field("mesh", model.mesh);
  field("material", model.material);
  field("visible", model.visible);
  field("casts_shadows", model.casts_shadows);
  field("receives_shadows", model.receives_shadows);
}

void describe(Fields& field, Light& light) {
  field("type", light.type, {"point", "spot", "directional", "headlight"});
  const bool spot = light.type == LightType::spot;
  const bool placed = spot || light.type == LightType::point;
  field("active", light.active);
  field("color", light.color, {.opaque = true});
  field("intensity", light.intensity, {.min = 0, .unit = placed ? "cd" : "lx"});
  field(
      "range", light.range,
      {.min = 0, .max = HUGE_VAL, .unit = "m", .above_min = true, .first = 10, .applies = placed});
  field("outer_cone", light.outer_cone, {.min = 0, .max = 90, .applies = spot});
  field("inner_cone", light.inner_cone,
        {.min = 0, .max = light.outer_cone.degrees(), .slider = 90, .applies = spot});

  const bool may_cast = light.type != LightType::headlight;
  field("casts_shadows", light.casts_shadows, {.applies = may_cast, .group = "shadow"});
  const auto shadow = [&](std::string_view name, auto& value, FieldOptions&& options) {
    options.applies = options.applies && may_cast && light.casts_shadows;
    options.group = "shadow";
    field(name, value, options);
  };
  shadow("bias", light.bias,
         {.min = 0,
          .help = "Scales the automatic offset towards the light. 0 shows acne; too much detaches "
                  "shadows.",
          .slider = 100});
  shadow("normal_bias", light.normal_bias,
         {.min = 0, .help = "Scales the automatic offset off the surface.", .slider = 100});
  shadow("shadow_resolution", light.shadow_resolution,
         {.min = min_shadow_resolution,
          .max = max_shadow_resolution,
          .first = 2048,
          .powers_of_two = true});
  shadow("cascades", light.cascades,
         {.min = 1, .max = max_cascades, .first = 4, .applies = !placed});
  constexpr std::string_view size = "The light's size, which soft shadows follow.";
  shadow("radius", light.radius, {.min = 0, .unit = "m", .help = size, .applies = placed});
  shadow("angular_radius", light.angular_radius,
         {.min = 0, .max = 45, .help = size, .slider = 10, .applies = !placed});
}

void describe(Fields& field, Camera& camera) {
  field("projection", camera.projection, {"perspective", "orthographic"});
  const bool perspective = camera.projection == Projection::perspective;
  field("field_of_view", camera.field_of_view, {.min = 0.001, .max = 179, .applies = perspective});
  field("height", camera.height,
        {.min = 0, .unit = "m", .above_min = true, .applies = !perspective});
  field("near_plane", camera.near_plane,
        {.min = perspective ? 0 : FieldOptions().min, .unit = "m", .above_min = perspective});
  field("far_plane", camera.far_plane,
        {.min = camera.near_plane, .max = HUGE_VAL, .unit = "m", .above_min = true, .first = 1000});
  field("layers", camera.layers);
  field("viewport", camera.viewport);
}

void describe(Fields& field, Layers& layers) { field("mask", layers.mask); }

void describe(Fields& field, Outline& outline) {
  field("color", outline.color);
  field("width", outline.width, {.min = 0, .max = 32, .unit = "px"});
}

void describe(Fields& field, LineStyle& style) {
  field("join", style.join, {"miter", "round", "bevel"});
  field("cap", style.cap, {"butt", "round", "square"});
  field("dash", style.dash, {.min = 0});
  field("gap", style.gap, {.min = 0});
  field("dash_offset", style.dash_offset);
}

void describe(Fields& field, ParticleOptions& options) {
  constexpr FieldOptions count{.min = 0, .max = detail::most_particles};
  field("rate", options.rate, count);
  field("burst", options.burst, count);
  field("lifetime", options.lifetime, {.min = 0, .above_min = true});
  field("radius", options.radius, {.min = 0, .unit = "m"});
  field("direction", options.direction);
  field("spread", options.spread, {.min = 0, .max = 180});
  field("speed", options.speed, {.unit = "m/s"});
  field("acceleration", options.acceleration);
  field("drag", options.drag, {.min = 0, .unit = "/ s"});
  field("variation", options.variation, {.min = 0, .max = 1});
  field("sizes", options.sizes, {.min = 0});
  field("colors", options.colors);
  field("model", options.model);
  field("spin", options.spin);
  field("limit", options.limit, count);
  field("seed", options.seed);
  field("removes_node", options.removes_node);
  field("sprite", options.sprite);
  field("stretch", options.stretch,
        {.min = 0, .max = 1e6, .slider = 1, .applies = options.sprite.has_value()});
  field("shape", options.shape, {"sphere", "box", "cone", "mesh"});
  field("box_size", options.box_size, {.min = 0, .applies = options.shape == EmitterShape::box});
  field("mesh", options.mesh, {.applies = options.shape == EmitterShape::mesh});
}

void describe(Fields& field, Sprite& sprite) {
  field("material", sprite.material);
  field("size", sprite.size, {.min = 0, .max = 1e9, .unit = "m"});
  field("color", sprite.color);
  field("roll", sprite.roll, {.slider = 180});
  field("upright", sprite.upright);
  field("columns", sprite.columns, {.min = 1, .max = 1024, .slider = 16});
  field("rows", sprite.rows, {.min = 1, .max = 1024, .slider = 16});
  field("frame", sprite.frame, {.min = 0, .max = 1.0 * sprite.columns * sprite.rows - 1});
  field("frame_rate", sprite.frame_rate, {.min = 0, .max = 1e6, .unit = "/ s", .slider = 60});
  field("softness", sprite.softness, {.min = 0, .slider = 1});
  field("casts_shadows", sprite.casts_shadows);
}

void describe(Fields& field, ClippingPlane& plane) {
  field("point", plane.point);
  field("normal", plane.normal);
}

void describe(Fields& field, Clipping& clipping) { field("planes", clipping.planes); }

void describe(Fields& field, ScalarRange& range) {
  field("min", range.min);
  field("max", range.max);
}

void describe(Fields& field, ScalarColors& colors) {
  field("name", colors.name);
  field("range", colors.range, {.applies = !colors.filter_only});
  field("filter", colors.filter);
  field("filter_only", colors.filter_only);
  field("map", colors.map, {.applies = !colors.filter_only});
}

void describe(Fields& field, Decal& decal) {
  field("size", decal.size, {.min = 0});
  field("color", decal.color);
  field("color_map", decal.color_map);
  field("normal_map", decal.normal_map);
  field("roughness", decal.roughness, {.min = 0, .max = 1});
  field("roughness_map", decal.roughness_map);
  field("opacity", decal.opacity, {.min = 0, .max = 1});
  field("layers", decal.layers);
  field("priority", decal.priority, {.min = -100, .max = 100});
  field("lifetime", decal.lifetime, {.min = 0, .first = 10});
  field("fade_out", decal.fade_out, {.min = 0, .applies = decal.lifetime.has_value()});
}

}  // namespace gnomon
