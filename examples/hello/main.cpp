#include <gnomon/gnomon.hpp>
namespace gn = gnomon;
using namespace gn::literals;

int main(int argc, char** argv) {
  gn::App app({.title = "Hello", .args = {argc, argv}});
  gn::Scene scene;
  scene.add("ground", gn::Model{gn::plane(10)});
  gn::Node cube = scene.add("cube", gn::Transform{.position = {0, 1, 0}},
                            gn::Model{gn::cube(), gn::material({.color = 0xE4572E_rgb})});
  scene.add("sun", gn::Transform{.rotation = gn::rotation_x(60_deg)},
            gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  gn::Node camera = scene.add("camera", gn::Transform{.position = {4, 3, 6}}, gn::Camera{});
  camera.look_at({0, 1, 0});

  while (auto frame = app.next_frame()) {
    cube.rotate(gn::rotation_y(45_deg * frame->delta.count()));
    app.draw(scene, camera);
  }
}
