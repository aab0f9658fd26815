// FBX 7. Assimp builds the meshes. It drops or misplaces much of the rest, so nodes, keys, cameras,
// lights and materials come from the file's own records.

#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/require.hpp"

#include "fbx/geometry.hpp"
#include "fbx/materials.hpp"
#include "fbx/nodes.hpp"
#include "formats/formats.hpp"

namespace gnomon::io {
namespace fbx {
namespace {

/// The settings name the file's axes that point right, up and to the front.
glm::dmat3 axes_of(const Object& settings) {
  glm::dmat3 axes(0);
  int row = 0;
  for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
    const auto column = static_cast<int>(std::clamp(settings.number(name, row), 0.0, 2.0));
    axes[column][row++] = settings.number(name + "Sign", 1) < 0 ? -1 : 1;
  }
  if (glm::determinant(axes) != 0) return axes;
  return settings.number("UpAxis", 1) == 2 ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0) : glm::dmat3(1);
}

/// The tangent of half the vertical field of view, or half the height in the file's units.
double half_height_of(const Object& camera, bool by_blender, double unit) {
  const glm::dvec2 film(camera.number("FilmWidth", 0.816), camera.number("FilmHeight", 0.612));
  const double stated = camera.number("AspectWidth", 0) / camera.number("AspectHeight", 1);
  const double aspect = stated > 0 ? stated : film.x / film.y;
  if (camera.number("CameraProjectionType", 0) == 1) {
    // Blender gives metres, and Autodesk's programs thirtieths of the longer side.
    const double side = camera.number("OrthoZoom", 1) * (by_blender ? 1 / unit : 30);
    return side / 2 / std::max(aspect, 1.0);
  }
  const auto tangent = [&](const char* angle) {
    return std::tan(glm::radians(camera.number(angle, 0)) / 2);
  };
  const bool has_angle =
      camera.property("FieldOfView") && !(by_blender && camera.property("FocalLength"));
  const double mode = camera.number("ApertureMode", has_angle ? 2 : 3);
  constexpr double millimetres_per_inch = 25.4;
  glm::dvec2 half = film * millimetres_per_inch / (2 * camera.number("FocalLength", 34.89));
  if (mode == 0 && camera.property("FieldOfViewY"))
    half = {tangent("FieldOfViewX"), tangent("FieldOfViewY")};
  if (mode == 1 && has_angle) half = tangent("FieldOfView") / film.x * film;
  if (mode == 2 && has_angle) half = tangent("FieldOfView") / film.y * film;
  // How the film fits the picture: by its width, to fill it, to lie within it, or by its height.
  const double fit = camera.number("GateFit", mode == 1 ? 2 : 0);
  const double by_width = half.x / aspect;
  return fit == 2   ? by_width
         : fit == 3 ? std::min(by_width, half.y)
         : fit == 4 ? std::max(by_width, half.y)
                    : half.y;
}

/// Moves a piece by a node's geometric transform.
void transform_piece(Geometry::Piece& piece, const glm::dmat3& axes, DVec3 offset) {
  const Mat3 for_offsets(narrowed(glm::dmat4(axes)));
  const double volume = glm::determinant(axes);
  const Mat3 for_normals(
      narrowed(glm::dmat4(glm::transpose(glm::inverse(axes)) * std::cbrt(std::abs(volume)))));
  for (DVec3& position : piece.vertices.positions) position = axes * position + offset;
  for (Vec3& normal : piece.vertices.normals) normal = for_normals * normal;
  for (MorphTarget& target : piece.vertices.morph_targets) {
    for (Vec3& position : target.positions) position = for_offsets * position;
    for (Vec3& normal : target.normals) normal = for_normals * normal;
  }
  if (volume >= 0) return;
  std::ranges::reverse(piece.polygons.positions);
  std::ranges::reverse(piece.polygons.sizes);
}

class FbxReader {
 public:
  FbxReader(std::string_view bytes, Import& import)
      : import_(import), objects_(bytes, import), materials_(objects_, import) {}

  void run() {
    std::vector<std::string_view> names;
    for (const Object* object : objects_.in_order()) {
      if (object->kind() == "Constraint")
        import_.warn("constraints are not supported; bake them into keys");
      if (object->kind() != "AnimationStack") continue;
      takes_.emplace_back(*object, objects_, import_);
      names.push_back(object->name);
    }
    unit_ = objects_.root().number("UnitScaleFactor", 1) / 100;  // It counts centimetres.
    detail::require_between("its UnitScaleFactor", unit_ * 100, 1e-20, 1e20);
    const std::uint32_t root = add_root(axes_of(objects_.root()) * unit_, DVec3(0), import_);
    nodes_.emplace(objects_, takes_, root, import_);
    if (nodes_->placed().empty()) throw Error("there is nothing in it");
    for (const Nodes::Placed& node : nodes_->placed()) attach(*node.model, node.part);
    for (std::size_t i = 0; i < takes_.size(); ++i) add_clip(takes_[i], names[i]);
  }

 private:
  /// A Geometry object under one geometric transform.
  struct Shape {
    Geometry geometry;
    std::vector<std::shared_ptr<const Vertices>> vertices;  // By piece.
    std::map<std::pair<std::size_t, bool>, std::uint32_t>
        meshes;  // By piece, and with colours or not.
  };

  void attach(const Object& model, std::uint32_t part) {
    for (const Object* attribute : model.all("NodeAttribute")) {
      if (attribute->subkind() == "Camera") add_camera(model, *attribute, part);
      if (attribute->subkind() == "Light") add_light(model, *attribute, part);
      if (attribute->subkind() != "LodGroup") continue;
      import_.warn("of a group of levels of detail, only the first is shown");
      const std::vector<const Object*> levels = model.all("Model");
      for (std::size_t i = 1; i < levels.size(); ++i)
        import_.part(nodes_->part_of(levels[i])).visible = false;
    }
    for (const Object* geometry : model.all("Geometry")) {
      if (geometry->subkind() == "Mesh") {
        add_mesh(model, *geometry, part);
      } else {
        import_.warn(
            fmt::format("geometry of the kind {:.40} is not supported", geometry->subkind()));
      }
    }
  }

  Shape& shape_of(const Object& model, const Object& object) {
    const glm::dmat4 matrix = geometric_matrix(model);
    std::array<double, 16> key{};
    std::copy_n(&matrix[0].x, key.size(), key.begin());
    const auto [entry, is_new] = shapes_.try_emplace({&object, key});
    Shape& shape = entry->second;
    if (!is_new) return shape;
    import_.charge(1U << 12U);
    shape.geometry = read_geometry(object, assimp_, import_);
    DVec3& origin = shape.geometry.origin;
    const DVec3 offset = origin == DVec3(0) ? DVec3(matrix[3]) : DVec3(0);
    if (origin != DVec3(0)) origin = matrix * glm::dvec4(origin, 1);
    for (Geometry::Piece& piece : shape.geometry.pieces) {
      if (matrix != glm::dmat4(1)) transform_piece(piece, matrix, offset);
      shape.vertices.push_back(std::make_shared<Vertices>(std::move(piece.vertices)));
    }
    return shape;
  }

  std::uint32_t add_skin(const Geometry& geometry, std::uint32_t part) {
    if (geometry.bones.empty()) return no_index;
    Blueprint::Skeleton skeleton{{}, geometry.joint_from_mesh};
    for (const Object* bone : geometry.bones) {
      if (skeleton.joints.emplace_back(nodes_->part_of(bone)) != no_index) continue;
      import_.warn(fmt::format("the bone \"{}\" has no node", bone->name));
    }
    skeleton.joints.push_back(no_index);
    return import_.add_skin(part, std::move(skeleton));
  }

  void add_mesh(const Object& model, const Object& object, std::uint32_t part) {
    Shape& shape = shape_of(model, object);
    const Geometry& geometry = shape.geometry;
    if (geometry.pieces.empty()) return;
    if (geometry.origin != DVec3(0) || import_.part(part).mesh != no_index) {
      part = import_.add_part(part, "mesh", {.position = geometry.origin});
    }
    if (!geometry.shapes.empty()) {
      Morph morph;
      for (const double weight : weights_of(geometry, {}, {}))
        morph.weights.push_back(narrowed(weight));
      import_.add_morph(part, std::move(morph));
      morphed_.emplace_back(&geometry, part);
    }
    const std::uint32_t skin = add_skin(geometry, part);
    const std::vector<const Object*> slots = model.all("Material");
    std::vector<Surface> surfaces;
    for (std::size_t i = 0; i < geometry.pieces.size(); ++i) {
      const Geometry::Piece& piece = geometry.pieces[i];
      const auto [material, colors] =
          materials_.get(piece.slot < slots.size() ? slots[piece.slot] : nullptr,
                         geometry.uv_sets.size() > 1 && geometry.uv_sets[1] != geometry.uv_sets[0]
                             ? geometry.uv_sets[1]
                             : "",
                         !shape.vertices[i]->colors.empty());
      const auto [mesh, is_new] = shape.meshes.try_emplace({i, colors});
      const MeshRecipe recipe{object.name.empty() ? model.name : object.name, DVec3(0), colors,
                              true};
      if (is_new) mesh->second = add_polygons(shape.vertices[i], piece.polygons, recipe, import_);
      surfaces.push_back({mesh->second, material, skin});
    }
    import_.add_surfaces(part, surfaces);
  }

  static std::vector<double> weights_of(const Geometry& geometry, const Take& take, Moment moment) {
    std::vector<double> weights;
    for (const ShapeKey& key : geometry.shapes) {
      const Object& channel = *key.channel;
      const double rest = channel.properties.contains("DeformPercent")
                              ? channel.number("DeformPercent", 0)
                              : (*channel.record)["DeformPercent"].number().value_or(0);
      weights.push_back(key.weight_at(take.value(channel, "DeformPercent", DVec3(rest), moment).x));
    }
    return weights;
  }

  /// The rotation that points +Z along `ahead` or, if the node has a target, at that.
  Quat aim(const Object& model, std::uint32_t part, Vec3 ahead, Vec3 up, float side) {
    const std::uint32_t target = nodes_->part_of(model.first("Model", "LookAtProperty"));
    if (target != no_index) {
      const glm::dmat4 part_from_file = glm::inverse(import_.file_from_part(part));
      const DVec3 way = glm::normalize(DVec3(part_from_file * import_.file_from_part(target)[3]));
      const DVec3 sky =
          glm::normalize(glm::dmat3(part_from_file) * glm::transpose(axes_of(objects_.root()))[1]);
      if (!takes_.empty())
        import_.warn("a camera or a light does not follow its target through clips");
      if (std::abs(glm::length(way) + glm::length(sky) - 2) < 0.1)
        return rotation_towards(side * Vec3(way), Vec3(sky));
    }
    return rotation_towards(side * ahead, up);
  }

  void add_camera(const Object& model, const Object& camera, std::uint32_t parent) {
    const bool is_flat = camera.number("CameraProjectionType", 0) == 1;
    const double half =
        half_height_of(camera, objects_.by_blender(), unit_) * (is_flat ? unit_ : 1);
    const std::uint32_t part =
        import_.add_camera(parent, aim(model, parent, {1, 0, 0}, {0, 1, 0}, -1), is_flat, half,
                           camera.number("NearPlane", 0) * unit_);
    if (part != no_index && !is_flat) attributes_.emplace_back(&camera, part);
  }

  void add_light(const Object& model, const Object& light, std::uint32_t parent) {
    const double type = light.number("LightType", 0);
    if (type != 0 && type != 1 && type != 2)
      return import_.warn("ambient and area lights are not supported");
    const double outer = light.number("OuterAngle", 45);
    const std::uint32_t part = import_.add_light(
        parent, aim(model, parent, {0, -1, 0}, {0, 0, -1}, 1),
        type == 0   ? LightType::point
        : type == 1 ? LightType::directional
                    : LightType::spot,
        color_from_linear(light.vector("Color", DVec3(1)) * light.number("Intensity", 100) / 100.0),
        light.number("InnerAngle", 0), outer);
    import_.part(part).visible = light.number("CastLightOnObject", 1) != 0;
    attributes_.emplace_back(&light, part);
  }

  /// A lens's zoom or a light's brightness, as a multiple of what it is at rest.
  void add_attribute_tracks(const Object& attribute, std::uint32_t part, const Take& take,
                            ClipBaker& baker) {
    const Blueprint& blueprint = import_.blueprint();
    const bool is_lens = import_.part(part).camera != no_index;
    for (const std::string_view property : {"FocalLength", "FieldOfView", "Intensity"}) {
      std::vector<const Curve*> curves;
      take.add_curves(attribute, property, curves);
      if (std::ranges::all_of(curves, &Curve::is_constant) || is_lens == (property == "Intensity"))
        continue;
      const double rest = attribute.number(property, is_lens ? 35 : 100);
      if (is_lens && !(rest > 0 && (property == "FocalLength" || rest < 180))) continue;
      const auto number = [&](Moment moment) -> std::vector<double> {
        const double now = take.value(attribute, property, DVec3(rest), moment).x;
        const DVec3 color = attribute.vector("Color", DVec3(1));
        if (!is_lens) return {now / 100 * std::max({color.r, color.g, color.b})};
        const double zoom = property == "FocalLength" ? rest / std::max(now, 1e-3)
                                                      : std::tan(glm::radians(now) / 2) /
                                                            std::tan(glm::radians(rest) / 2);
        return {2 * std::atan(zoom * std::tan(blueprint.cameras[import_.part(part).camera]
                                                  .field_of_view.radians() /
                                              2))};
      };
      return baker.add_numbers(
          part, is_lens ? Track::Property::field_of_view : Track::Property::light_intensity, curves,
          number);
    }
  }

  void warn_of_other_curves(const Take& take) {
    constexpr std::array<std::string_view, 5> known{"Visibility", "DeformPercent", "FocalLength",
                                                    "FieldOfView", "Intensity"};
    for (const auto& [object, property] : take.targets()) {
      if (std::ranges::count(transform_properties, property) + std::ranges::count(known, property) >
          0)
        continue;
      // A user's own attribute changes nothing that can be seen.
      if (object->property(property).text(3).find('U') != std::string_view::npos) continue;
      std::vector<const Curve*> curves;
      take.add_curves(*object, property, curves);
      if (!std::ranges::all_of(curves, &Curve::is_constant))
        import_.warn(fmt::format("animating {:.60} is not supported", property));
    }
  }

  void add_clip(const Take& take, std::string_view name) {
    warn_of_other_curves(take);
    ClipBaker baker(take.start(), take.end(), import_);
    nodes_->add_tracks(take, baker);
    for (const auto& [attribute, part] : attributes_)
      add_attribute_tracks(*attribute, part, take, baker);
    for (const auto& entry : morphed_) {
      const Geometry& geometry = *entry.first;
      std::vector<const Curve*> curves;
      import_.charge_steps(geometry.shapes.size());
      for (const ShapeKey& key : geometry.shapes)
        take.add_curves(*key.channel, "DeformPercent", curves);
      if (curves.empty()) continue;
      baker.add_numbers(entry.second, Track::Property::morph_weights, curves,
                        [&](Moment at) { return weights_of(geometry, take, at); });
    }
    baker.finish(name);
  }

  Import& import_;
  Objects objects_;
  Materials materials_;
  Assimp::Importer assimp_;
  double unit_ = 1;
  std::vector<Take> takes_;
  std::optional<Nodes> nodes_;
  std::map<std::pair<const Object*, std::array<double, 16>>, Shape> shapes_;
  std::vector<std::pair<const Geometry*, std::uint32_t>>
      morphed_;  // With the part, as is the next.
  std::vector<std::pair<const Object*, std::uint32_t>> attributes_;
};

}  // namespace
}  // namespace fbx

void plan_fbx(const LazyBytes& file, Import& import) {
  fbx::FbxReader(detail::utf8_text(file).read(), import).run();
}

}  // namespace gnomon::io
