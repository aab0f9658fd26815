#include <algorithm>

#include <fmt/format.h>

#include "gnomon/core/internal/require.hpp"

#include "collada/effects.hpp"
#include "collada/geometry.hpp"
#include "collada/motion.hpp"
#include "formats/formats.hpp"
#include "formats/node_graph.hpp"
#include "formats/text.hpp"

namespace gnomon::io {
namespace collada {
namespace {

class SceneReader {
 public:
  SceneReader(const LazyBytes& file, Import& import)
      : import_(import), document_(file, import), materials_(import) {}

  void run() {
    const Xml root = document_.root();
    Xml scene =
        document_.follow(root.child("scene").child("instance_visual_scene"), "url", "visual_scene");
    if (!scene) scene = root.child("library_visual_scenes").child("visual_scene");
    if (!scene.child("node")) throw Error("there is nothing in it");
    check_expansion(scene);
    for (const Xml library : root.children("library_controllers")) {
      for (const Xml controller : library.children("controller")) {
        const Xml morph = controller.child("morph");
        morphs_.try_emplace(document_.find(attribute_of(morph, "source"), "geometry"), morph);
      }
    }
    place_nodes(scene);
    for (std::size_t i = 1; i < placed_.size(); ++i) attach(placed_[i].first, placed_[i].second);
    import_clips(targets_, document_);
  }

 private:
  /// Its own, and those that it instances.
  const std::vector<Xml>& children_of(Xml node) {
    const auto [entry, is_new] = children_.try_emplace(node);
    for (Xml child = node.first_child(); is_new && !child.empty(); child = child.next_sibling()) {
      if (tag_of(child) == "node") entry->second.push_back(child);
      if (tag_of(child) != "instance_node") continue;
      if (const Xml found = document_.follow(child, "url", "node")) entry->second.push_back(found);
    }
    return entry->second;
  }

  void check_expansion(Xml scene) {
    NodeGraph graph(import_);
    std::map<Xml, std::size_t> numbers{{scene, 0}};
    for (std::vector<Xml> pending{scene}; !pending.empty();) {
      const Xml node = pending.back();
      pending.pop_back();
      for (const Xml child : children_of(node)) {
        if (!numbers.contains(child)) {
          numbers[child] = graph.add(std::string(name_of(child)));
          pending.push_back(child);
        }
        graph.link(numbers[node], numbers[child]);
      }
    }
    graph.expand();
  }

  glm::dmat3 metres_from_file() {
    const Xml asset = document_.root().child("asset");
    unit_ = number_in(trimmed(attribute_of(asset.child("unit"), "meter"))).value_or(1);
    detail::require_between("its unit", unit_, 1e-20, 1e20);
    const std::string_view up = trimmed(asset.child_value("up_axis"));
    return unit_ * (up == "Z_UP"   ? glm::dmat3(1, 0, 0, 0, 0, -1, 0, 1, 0)
                    : up == "X_UP" ? glm::dmat3(0, 1, 0, -1, 0, 0, 0, 0, 1)
                                   : glm::dmat3(1));
  }

  void place_nodes(Xml scene) {
    placed_.emplace_back(scene, add_root(metres_from_file(), DVec3(0), import_));
    for (std::size_t i = 0; i < placed_.size(); ++i) {
      const auto [parent, parent_part] = placed_[i];
      for (const Xml node : children_of(parent)) {
        import_.charge_steps(
            std::distance(node.begin(), node.end()));  // Each instance reads them anew.
        const TransformStack stack(node, document_);
        const std::string_view id = attribute_of(node, "id");
        const std::string_view sid = attribute_of(node, "sid");
        import_.charge_planning(name_of(node).size() + id.size() + sid.size());
        const std::uint32_t part =
            import_.add_part(parent_part, name_of(node).empty() ? sid : name_of(node),
                             decompose(stack.matrix(stack.numbers), import_));
        import_.part(part).alias = id.empty() ? sid : id;
        const std::string_view shown = trimmed(extra_of(node, "visibility").child_value());
        import_.part(part).visible = shown != "0" && shown != "false";
        placed_.emplace_back(node, part);
        targets_.nodes[node].push_back(part);
        for (const std::string_view name : {sid, id, attribute_of(node, "name")}) {
          if (!name.empty()) by_name_[name].emplace_back(node, part);
        }
      }
    }
  }

  void attach(Xml node, std::uint32_t part) {
    std::vector<Surface> surfaces;
    for (const Xml instance : node.children()) {
      const std::string_view tag = tag_of(instance);
      if (tag == "instance_camera") add_camera(document_.follow(instance, "url", "camera"), part);
      if (tag == "instance_light") add_light(document_.follow(instance, "url", "light"), part);
      if (tag != "instance_geometry" && tag != "instance_controller") continue;
      Shape* const shape = shape_of(instance);
      if (shape == nullptr) continue;
      const std::vector<Surface> more = surfaces_of(*shape, instance, part);
      const bool has_morph = !shape->morph_weights.empty();
      const bool is_apart =
          shape->origin != DVec3(0) || (has_morph && import_.part(part).morph != no_index);
      const std::uint32_t holder =
          is_apart ? import_.add_part(part, "mesh", {.position = shape->origin}) : part;
      if (has_morph) {
        import_.add_morph(holder, {shape->morph_weights});
        targets_.morphs[shape->morph_weights_id].push_back(holder);
      }
      if (is_apart) import_.add_surfaces(holder, more);
      if (!is_apart) surfaces.insert(surfaces.end(), more.begin(), more.end());
      import_.expect_parts(surfaces.size());
    }
    import_.add_surfaces(part, surfaces);
  }

  Shape* shape_of(Xml instance) {
    const bool is_plain = tag_of(instance) == "instance_geometry";
    const Xml target = document_.follow(instance, "url", is_plain ? "geometry" : "controller");
    if (!target) return nullptr;
    if (const auto known = shapes_.find(target); known != shapes_.end()) return &known->second;
    const Xml skin = target.child("skin");
    Xml morph = (skin.empty() ? target : document_.find(attribute_of(skin, "source"), "controller"))
                    .child("morph");
    const Xml geometry =
        is_plain ? target : document_.follow(morph.empty() ? skin : morph, "source", "geometry");
    if (!geometry) return nullptr;
    // Blender writes a mesh's morph, and instances the mesh without it.
    if (!morph && morphs_.contains(geometry)) morph = morphs_[geometry];
    return &(shapes_[target] = read_shape(geometry, skin, morph, document_));
  }

  ClassicMaterials::Imported material_of(const Shape::Piece& piece, Xml binding) {
    const bool colored = !piece.polygons.colors.empty();
    const Xml material = binding.empty() ? document_.find(piece.material, "material")
                                         : document_.follow(binding, "target", "material");
    if (!material) return materials_.plain(colored);
    std::string_view second_uvs;
    for (const Xml input : binding.children("bind_vertex_input")) {
      if (!piece.second_uv_set.empty() && attribute_of(input, "input_set") == piece.second_uv_set)
        second_uvs = attribute_of(input, "semantic");
    }
    const auto [entry, is_new] = effects_.try_emplace({material, second_uvs});
    if (is_new) entry->second = read_material(material, second_uvs, document_);
    return materials_.get(entry->second, colored);
  }

  std::vector<Surface> surfaces_of(Shape& shape, Xml instance, std::uint32_t part) {
    std::map<std::string_view, Xml> bindings;
    for (const Xml binding : instance.child("bind_material").child("technique_common").children()) {
      import_.charge(sizeof(Surface));
      bindings.try_emplace(attribute_of(binding, "symbol"), binding);
    }
    const std::uint32_t skin = !shape.bind_shape ? no_index : add_skin(shape, instance, part);
    std::vector<Surface> surfaces;
    for (Shape::Piece& piece : shape.pieces) {
      const auto [material, colors] = material_of(piece, bindings[piece.material]);
      const auto [mesh, is_new] = piece.meshes.try_emplace(colors);
      if (is_new)
        mesh->second = add_polygons(shape.vertices, piece.polygons,
                                    {shape.name, shape.origin, colors}, import_);
      surfaces.push_back({mesh->second, material, skin});
    }
    return surfaces;
  }

  /// A joint's name is a sid within the instance's skeletons, so two characters may share it.
  std::uint32_t joint_named(std::string_view name, const std::set<Xml>& skeletons) {
    std::pair best(0, no_index);
    for (const auto& [node, part] : by_name_[name]) {
      int fit = attribute_of(node, "sid") == name ? 2 : 1;
      for (Xml above = node; !above.empty() && fit < 3; above = above.parent()) {
        import_.charge_steps(1);
        if (skeletons.contains(above)) fit += 2;
      }
      if (fit > best.first) best = {fit, part};
    }
    if (best.second == no_index) import_.warn(fmt::format("the bone \"{}\" has no node", name));
    return best.second;
  }

  std::uint32_t add_skin(const Shape& shape, Xml instance, std::uint32_t part) {
    std::set<Xml> skeletons;
    for (const Xml url : instance.children("skeleton"))
      skeletons.insert(document_.find(url.child_value(), "node"));
    glm::dmat4 bound = *shape.bind_shape;
    // Blender writes the mesh's place below its parent, where its place in the world belongs.
    const std::string_view tool =
        document_.root().child("asset").child("contributor").child_value("authoring_tool");
    if (tool.starts_with("Blender")) {
      const glm::dmat4 above = import_.file_from_part(import_.part(part).parent);
      const glm::dmat4 gap = above * bound - import_.file_from_part(part);
      const auto is_small = [&](int column) {
        return glm::length(gap[column]) < 1e-3 * (1 + glm::length(above[column]));
      };
      if (std::ranges::all_of(std::array{0, 1, 2, 3}, is_small)) bound = above * bound;
    }
    Blueprint::Skeleton skeleton;
    for (const glm::dmat4& inverse : shape.inverse_binds)
      skeleton.joint_from_mesh.push_back(narrowed(inverse * bound));
    skeleton.joint_from_mesh.emplace_back(1);
    for (const std::string_view name : shape.joints)
      skeleton.joints.push_back(joint_named(name, skeletons));
    skeleton.joints.push_back(no_index);
    return import_.add_skin(part, std::move(skeleton));
  }

  void add_camera(Xml element, std::uint32_t parent) {
    if (!element) return;
    const Xml optics = element.child("optics").child("technique_common");
    const bool is_flat = !optics.child("orthographic").empty();
    const Xml lens = optics.child(is_flat ? "orthographic" : "perspective");
    // Half the view's extent, at a distance of 1 in perspective.
    const auto half = [&](const char* magnitude, const char* angle) {
      return is_flat ? std::abs(document_.number(lens.child(magnitude), 0)) * unit_
                     : std::tan(glm::radians(document_.number(lens.child(angle), 0)) / 2);
    };
    const double aspect = document_.number(lens.child("aspect_ratio"), 0);
    const double up = half("ymag", "yfov") > 0
                          ? half("ymag", "yfov")
                          : half("xmag", "xfov") / (aspect > 0 ? aspect : 16.0 / 9);
    import_.add_camera(parent, Transform().rotation, is_flat, up,
                       document_.number(lens.child("znear"), 0) * unit_);
  }

  void add_light(Xml element, std::uint32_t parent) {
    if (!element) return;
    const Xml kind = element.child("technique_common").first_child();
    const std::string_view tag = tag_of(kind);
    if (tag != "point" && tag != "spot" && tag != "directional")
      return import_.warn("ambient and area lights are not supported");
    const std::vector<double> rgb = kind.child("color").empty()
                                        ? std::vector<double>(3, 1)
                                        : document_.numbers(kind.child("color"), 3);
    const double cone = document_.number(kind.child("falloff_angle"), 180);
    const double intensity = document_.number(extra_of(element, "intensity"), 1);
    const bool is_soft = document_.number(kind.child("falloff_exponent"), 0) > 0;
    import_.add_light(parent, rotation_towards({0, 0, -1}, {0, 1, 0}),
                      tag == "point"  ? LightType::point
                      : tag == "spot" ? LightType::spot
                                      : LightType::directional,
                      color_from_linear(DVec3(rgb[0], rgb[1], rgb[2]) * intensity),
                      is_soft ? 0.85 * cone : cone, cone);
  }

  Import& import_;
  Document document_;
  ClassicMaterials materials_;
  double unit_ = 1;
  std::map<Xml, std::vector<Xml>> children_;
  std::vector<std::pair<Xml, std::uint32_t>> placed_;
  std::map<std::string_view, std::vector<std::pair<Xml, std::uint32_t>>> by_name_;
  std::map<Xml, Xml> morphs_;  // By geometry.
  std::map<Xml, Shape> shapes_;
  std::map<std::pair<Xml, std::string_view>, ClassicMaterial> effects_;
  AnimationTargets targets_;
};

}  // namespace
}  // namespace collada

void plan_collada(const LazyBytes& file, Import& import) {
  collada::SceneReader(file, import).run();
}

}  // namespace gnomon::io
