// The renderer and the debug panel, without App, in a GLFW window that the program itself owns.
// `--frames N` closes the window after N frames, and `--screenshot PNG` saves the last of them.

#include <cstdio>
#include <cstdlib>
#include <string_view>

#define GLFW_INCLUDE_NONE
#include <GLFW/glfw3.h>
#include <gnomon/debug/debug_panel.hpp>
#include <gnomon/gnomon.hpp>

namespace gn = gnomon;
using namespace gn::literals;

namespace {

/// The panel and the camera read an Input, which any window system can feed.
void feed_input(GLFWwindow* window, gn::Input& input) {
  static const auto input_of = [](GLFWwindow* from) {
    return static_cast<gn::Input*>(glfwGetWindowUserPointer(from));
  };
  glfwSetWindowUserPointer(window, &input);
  glfwSetCursorPosCallback(window, [](GLFWwindow* from, double x, double y) {
    const gn::Vec2 position(x, y);
    input_of(from)->apply(gn::PointerEvent{position, position - input_of(from)->pointer()});
  });
  glfwSetMouseButtonCallback(window, [](GLFWwindow* from, int button, int action, int) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    input_of(from)->apply(gn::MouseButtonEvent{gn::MouseButton{button}, action == GLFW_PRESS});
  });
  glfwSetScrollCallback(window, [](GLFWwindow* from, double x, double y) {
    input_of(from)->apply(gn::WheelEvent{gn::Vec2(x, y)});
  });
}

void measure(GLFWwindow* window, gn::Frame& frame) {
  int width = 0;
  glfwGetWindowSize(window, &width, nullptr);
  glfwGetFramebufferSize(window, &frame.size.width, &frame.size.height);
  frame.scale = width > 0 ? static_cast<float>(frame.size.width) / width : 1;
  frame.delta = frame.real_delta = gn::Seconds(glfwGetTime()) - frame.time;
  frame.time += frame.delta;
}

// Gnomon's objects live in here, so that they go while the context is still current.
void run(GLFWwindow* window, long frames, const char* screenshot) {
  gn::Renderer renderer(glfwGetProcAddress);
  gn::DebugPanel panel(renderer);
  gn::Input input;
  feed_input(window, input);

  gn::Scene scene;
  scene.add("ground", gn::Model{gn::plane(10)});
  gn::Node ring = scene.add("ring", gn::Transform{.position = {0, 1.2, 0}},
                            gn::Model{gn::torus(0.8F, 0.25F), gn::material({0x2E86AB_rgb})});
  scene.add("sun", gn::Transform{.rotation = gn::rotation_y(140_deg) * gn::rotation_x(50_deg)},
            gn::Light{.type = gn::LightType::directional, .casts_shadows = true});
  const gn::Node camera = scene.add("camera", gn::Transform{.position = {3, 3, 5}}, gn::Camera{});
  gn::OrbitCamera orbit(camera, {.target = {0, 1, 0}});

  for (gn::Frame frame; frame.index != frames && !glfwWindowShouldClose(window); ++frame.index) {
    input.start_frame();
    glfwPollEvents();
    measure(window, frame);
    const gn::Target target{.size = frame.size, .framebuffer = 0};

    panel.begin_frame(input, frame, target);
    orbit.update(input, frame);
    if (!panel.paused()) {
      ring.rotate(gn::rotation_x(40_deg * frame.delta.count()));
      scene.update(frame.delta);
    }
    renderer.draw(scene, camera, target);
    panel.inspect(scene, camera);
    panel.end_frame();

    if (screenshot && frame.index + 1 == frames) gn::save_png(renderer.read(target), screenshot);
    glfwSwapBuffers(window);
  }
}

const char* option(int argc, char** argv, std::string_view name) {
  for (int i = 1; i + 1 < argc; ++i) {
    if (argv[i] == name) return argv[i + 1];
  }
  return nullptr;
}

}  // namespace

int main(int argc, char** argv) {
  const char* screenshot = option(argc, argv, "--screenshot");
  const char* frames = option(argc, argv, "--frames");
  if (frames == nullptr) frames = screenshot != nullptr ? "1" : "-1";

  int status = 0;
  try {
    if (!glfwInit()) throw gn::Error("cannot open a window: this example needs a display");
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 4);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 5);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    GLFWwindow* window = glfwCreateWindow(1100, 700, "Embedding", nullptr, nullptr);
    if (window == nullptr) throw gn::Error("cannot open a window with OpenGL 4.5");
    glfwMakeContextCurrent(window);
    glfwSwapInterval(1);
    run(window, std::atol(frames), screenshot);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "embedding: %s\n", error.what());
    status = 1;
  }
  glfwTerminate();
  return status;
}
