#pragma once

#include "gnomon/overlay/overlay.hpp"
#include "gnomon/scene/deformation.hpp"
#include "gnomon/scene/item_sets.hpp"
#include "gnomon/scene/outline.hpp"

#include "support/artwork_samples.hpp"
#include "support/stage_fixture.hpp"

namespace gnomon::test {

/// A small picture with one of everything that the renderer keeps on the GPU.
class BusyStage : public StageFixture {
 protected:
  BusyStage() {
    size = {48, 36};
    renderer.set_settings({.shadows = {.resolution = 64, .cascades = 2}});
  }

  /// Replaces all but the camera. Each `version` has other meshes, textures and arrays.
  void furnish(int version) {
    if (props) props.remove();
    props = scene.add("props");
    overlay = {};
    const float shift = 0.25F * static_cast<float>(version);
    add_models(shift);
    add_sets(shift);
    props.add("sun", Transform{.rotation = rotation_x(60_deg)},
              Light{.type = LightType::directional, .casts_shadows = true});
    props.add("lamp", Transform{{shift, 3, 0}},
              Light{.intensity = 20, .casts_shadows = true, .shadow_resolution = 32});
    props.add("spot", Transform{{2, 4, 1}, rotation_x(90_deg)},
              Light{.type = LightType::spot, .intensity = 30, .range = 9, .casts_shadows = true});
    add_items(shift);
    scene.update(300ms);
    overlay.update(300ms);
  }

  Image show() {
    const Target target = renderer.offscreen(size);
    overlay.set_view({size});
    renderer.draw(scene, camera, target);
    renderer.draw(overlay.draw_list(), target);
    return renderer.read(target);
  }

  Node props;
  Overlay overlay;

 private:
  void add_models(float shift) {
    const Texture paint = texture(Image({2, 2}, {200, 90, 40, 255}));
    const Item badge = overlay.add(parse_svg(svg_square("#08f")), {.position = {38, shift}});
    Node ground = props.add("ground", Model{plane(12 + shift), material({.color_map = {paint}})});
    Node box = ground.add(
        "box", Transform{{-2, 1, shift}}, Outline{.width = 1},
        Model{cube(2 + shift), material({.color_map = {texture(badge.pixel_source({8, 8}))}})});
    const Material glass = material({.color = {1, 1, 1, 0.6F}, .alpha_mode = AlphaMode::blend});
    for (int i = 0; i < 20; ++i) {
      box.add("bead", Transform{{0.2 * i, 2, 0}}, Model{sphere(0.3F + shift, 4), glass});
    }
    MeshData sail{.positions = {{0, 0, 0}, {2 + shift, 0, 0}, {0, 2, 0}},
                  .joints = {{}, {}, {1}},
                  .joint_weights = std::vector(3, Vec4(1, 0, 0, 0))};
    sail.morph_targets = {{std::vector(3, Vec3(1, 0, 0))}};
    props.add("sail", Model{mesh(sail)}, Morph{{0.5F}}, Skin{{ground, box}, {Mat4(1), Mat4(1)}});
  }

  void add_sets(float shift) {
    const std::vector<Vec3> places{{1, 1, 2}, {3, 1, 2 + shift}, {3, 2, 0}};
    Points points({.positions = {{0, 0, 0}}});
    points.positions.animate({.stagger = 100ms});
    points.set({.positions = places}, 1s);
    props.add("points", std::move(points));
    Lines lines;
    lines.set_path(places);
    lines.set_style({.dash = 0.5F, .gap = 0.2F});
    props.add("lines", std::move(lines));
    props.add("instances", Instances({cube(0.5F + shift)}, {.positions = places}));
  }

  void add_items(float shift) {
    const Item card = overlay.add(Box{.corner_radius = 2}, {.position = {2, 2 + shift},
                                                            .size = {14, 12},
                                                            .shadow = DropShadow{},
                                                            .clips_children = true});
    card.add(parse_lottie(lottie_square()), {.blend = BlendMode::multiply});
    card.add(Shape{.path = Path().add_ellipse({8, 4, 4, 4}), .fill = {1, 0, 0}});
    const MarksItem marks = overlay.add(Marks{}, {.position = {4, 30}});
    marks->set({.positions = {{0, 0}, {9 + shift, 0}}}, 1s);
  }
};

}  // namespace gnomon::test
