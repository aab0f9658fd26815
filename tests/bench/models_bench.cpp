// Load time and peak memory against a file's size, and the frame time of a crowd.

#include <cmath>
#include <cstring>
#include <ctime>
#include <filesystem>
#include <random>

#include <fmt/format.h>
#include <sys/resource.h>
#include <sys/wait.h>

#include "gnomon/core/internal/file.hpp"
#include "gnomon/gnomon.hpp"

#include "bench/bench.hpp"
#include "support/gltf_builder.hpp"

namespace gnomon::bench {
namespace {

constexpr int side = 134;  // Vertices along a tile, which then takes 1 MB of a GLB file.

/// Rolling ground, different for each number.
MeshData make_tile(int number) {
  MeshData tile;
  for (std::uint32_t i = 0; i < side * side; ++i) {
    const Vec2 at = Vec2(i % side, i / side) / float{side};
    const float wave = static_cast<float>(number) + 9 * at.x + 5 * at.y;
    tile.positions.emplace_back(at.x + static_cast<float>(number), 0.1F * std::sin(wave), at.y);
    tile.normals.push_back(glm::normalize(Vec3(-0.9F * std::cos(wave), 1, -0.5F * std::cos(wave))));
    tile.uvs.push_back(at);
    if (i % side == 0 || i < side) continue;
    tile.indices.insert(tile.indices.end(), {i, i - side, i - 1, i - 1, i - side, i - side - 1});
  }
  return tile;
}

std::string make_glb(std::size_t bytes) {
  test::GltfBuilder file;
  const auto floats = [&](const auto& items, std::string_view type) {
    return file.floats({&items.front().x, &items.front().x + items.size() * items[0].length()},
                       type);
  };
  for (int number = 0; file.buffer().size() < bytes; ++number) {
    const MeshData tile = make_tile(number);
    const int mesh = file.add(
        "meshes", fmt::format("{{'primitives': [{{'indices': {}, 'attributes': {{'POSITION': {}, "
                              "'NORMAL': {}, 'TEXCOORD_0': {}}}}}]}}",
                              file.accessor(tile.indices, "SCALAR"), floats(tile.positions, "VEC3"),
                              floats(tile.normals, "VEC3"), floats(tile.uvs, "VEC2")));
    file.add("nodes", fmt::format("{{'mesh': {}}}", mesh));
  }
  return file.glb();
}

std::string make_obj(std::size_t bytes) {
  std::string text;
  for (int number = 0; text.size() < bytes; ++number) {
    const MeshData tile = make_tile(number);
    text += fmt::format("o tile{}\n", number);
    for (const Vec3 p : tile.positions) text += fmt::format("v {:f} {:f} {:f}\n", p.x, p.y, p.z);
    for (std::size_t i = 0; i < tile.indices.size(); ++i) {
      text += fmt::format("{}{}{}", i % 3 == 0 ? "f " : "",
                          tile.indices[i] + number * side * side + 1, i % 3 == 2 ? '\n' : ' ');
    }
  }
  return text;
}

/// LAS 1.2 with times and colours, in which no field is left at zero.
std::string make_las(std::size_t points) {
  constexpr std::size_t header = 227;
  constexpr std::size_t record = 34;
  std::string bytes(header + points * record, '\0');
  const auto put = [&](std::size_t at, auto value) {
    std::memcpy(&bytes[at], &value, sizeof value);
  };
  put(0, std::array{'L', 'A', 'S', 'F'});
  put(24, std::array<std::uint8_t, 2>{1, 2});
  put(94, std::uint16_t{header});
  put(96, std::uint32_t{header});
  put(104, std::uint8_t{3});
  put(105, std::uint16_t{record});
  put(107, static_cast<std::uint32_t>(points));
  put(131, std::array{0.001, 0.001, 0.001, 500'000.0, 5'400'000.0, 0.0});
  std::mt19937 random(1);
  std::generate(bytes.begin() + header, bytes.end(), [&] { return static_cast<char>(random()); });
  return bytes;
}

/// A process of its own has a peak of its own.
template <class Work>
void in_child_process(const Work& work) {
  std::fflush(stdout);
  if (fork() == 0) {
    work();
    std::fflush(stdout);
    _exit(0);
  }
  wait(nullptr);
}

/// Returns the peak in MB.
double time_loading(const std::filesystem::path& path) {
  const double before = resident_bytes();
  const std::clock_t start = std::clock();
  {
    Scene scene;
    load_model(path).instantiate(scene.root(), "model");
  }
  const double time = 1e3 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC;
  rusage usage{};
  getrusage(RUSAGE_SELF, &usage);
  const double peak = (static_cast<double>(usage.ru_maxrss) * 1024 - before) / 1e6;
  const double size = static_cast<double>(std::filesystem::file_size(path)) / 1e6;
  fmt::print("{} {:5.1f} MB: {:6.0f} ms of CPU ({:.2f} a MB), peak {:4.0f} MB ({:.2f} a MB)\n",
             path.extension().string(), size, time, time / size, peak, peak / size);
  return peak;
}

void time_crowd(int count) {
  const HeadlessContext context;
  Renderer renderer(context.loader());
  Scene scene;
  scene.add("ground", Model{plane(60)});
  scene.add("sun", Transform{.rotation = rotation_towards({1, -2, -1})},
            Light{.type = LightType::directional, .casts_shadows = true});
  Node camera = scene.add("camera", Transform{.position = {0, 10, 18}}, Camera{});
  camera.look_at({0, 0, 0});
  const ModelFile rover = load_model(GNOMON_ASSETS "/characters/rover.glb");
  for (int i = 0; i < count; ++i) {
    const auto [row, column] = std::div(i, 20);
    rover.instantiate(scene.root(), "rover", {.position = {column - 9.5, 0, 1.5 * row - 7}})
        .edit<Animator>([&](Animator& animator) {
          animator.play(i % 2 == 0 ? "walk" : "run", {.loop = true, .time = 0.1s * i});
        });
  }

  const double posing = median_milliseconds(30, [&] { scene.update(1s / 60.0); });
  const Target target = renderer.offscreen({1280, 720});
  for (const bool shadows : {true, false}) {
    renderer.edit([&](RenderSettings& settings) { settings.shadows.enabled = shadows; });
    const double frame = median_milliseconds(15, [&] {
      scene.update(1s / 60.0);
      renderer.draw(scene, camera, target);
      renderer.finish();
    });
    fmt::print(
        "{} characters, shadows {}: {:.0f} ms a frame, {:.2f} of it posing, {} draw calls, {} "
        "triangles\n",
        count, shadows ? "on" : "off", frame, posing, renderer.stats().draw_calls,
        renderer.stats().triangles);
  }
}

}  // namespace
}  // namespace gnomon::bench

int main() {
  using namespace gnomon::bench;
  for (const auto& [extension, make] : {std::pair{"glb", &make_glb}, {"obj", &make_obj}}) {
    const std::filesystem::path path = std::filesystem::temp_directory_path() /
                                       fmt::format("gnomon-bench-{}.{}", getpid(), extension);
    for (const std::size_t bytes : {10'000'000, 100'000'000}) {
      in_child_process([&, make = make] { gnomon::detail::write_file(path, make(bytes)); });
      in_child_process([&] { time_loading(path); });
    }
    std::filesystem::remove(path);
  }
  const std::filesystem::path las =
      std::filesystem::temp_directory_path() / fmt::format("gnomon-bench-{}.las", getpid());
  for (const std::size_t points : {1'000'000, 10'000'000}) {
    in_child_process([&] { gnomon::detail::write_file(las, make_las(points)); });
    in_child_process([&] {
      fmt::print("  {:.1f} bytes a point\n", 1e6 * time_loading(las) / static_cast<double>(points));
    });
  }
  std::filesystem::remove(las);
  for (const int count : {0, 200}) time_crowd(count);
}
