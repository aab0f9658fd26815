#pragma once

#include <array>
#include <string>

#include <fmt/format.h>

#include "support/support.hpp"

namespace gnomon::test {

/// A square above a larger one, which "slide" moves along X in one second and "rise" along Y.
inline std::filesystem::path write_model(const TempFolder& folder, double scale = 1) {
  // clang-format off
  constexpr std::array<float, 32> numbers{
      -1, 0, -1,  -1, 0, 1,  1, 0, 1,  -1, 0, -1,  1, 0, 1,  1, 0, -1,
      0, 1,
      0, 1, 0,  1, 1, 0,
      0, 1, 0,  0, 2, 0};
  // clang-format on
  folder.write("model.bin", {reinterpret_cast<const char*>(numbers.data()), sizeof(numbers)});
  return folder.write("model.gltf", fmt::format(R"({{"asset": {{"version": "2.0"}},
    "scenes": [{{"nodes": [0]}}],
    "nodes": [{{"name": "all", "scale": [{0}, {0}, {0}], "children": [1, 2]}},
              {{"name": "floor", "mesh": 0, "scale": [2, 2, 2]}},
              {{"name": "roof", "mesh": 0, "scale": [0.5, 0.5, 0.5]}}],)",
                                                scale) +
                                        R"(
    "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "material": 0}]}],
    "materials": [{"pbrMetallicRoughness": {"metallicFactor": 0}}],
    "animations": [
      {"name": "slide", "samplers": [{"input": 1, "output": 2}],
       "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]},
      {"name": "rise", "samplers": [{"input": 1, "output": 3}],
       "channels": [{"sampler": 0, "target": {"node": 2, "path": "translation"}}]}],
    "buffers": [{"uri": "model.bin", "byteLength": 128}],
    "bufferViews": [{"buffer": 0, "byteLength": 128}],
    "accessors": [
      {"bufferView": 0, "componentType": 5126, "count": 6, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 72, "componentType": 5126, "count": 2, "type": "SCALAR"},
      {"bufferView": 0, "byteOffset": 80, "componentType": 5126, "count": 2, "type": "VEC3"},
      {"bufferView": 0, "byteOffset": 104, "componentType": 5126, "count": 2, "type": "VEC3"}]})");
}

/// A red square, 8 pixels a side.
inline std::filesystem::path write_svg(const TempFolder& folder) {
  return folder.write("red.SVG", R"(<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8">
    <rect width="8" height="8" fill="#f00"/></svg>)");
}

/// A green square of that size, which fades in over ten frames. The marker "late" is the last five.
inline std::filesystem::path write_lottie(const TempFolder& folder) {
  return folder.write("green.json", R"({"w": 8, "h": 8, "fr": 10, "ip": 0, "op": 10,
    "markers": [{"cm": "late", "tm": 5, "dr": 5}],
    "layers": [{"ty": 4, "nm": "square", "ip": 0, "op": 10,
      "ks": {"o": {"a": 1, "k": [{"t": 0, "s": [0], "i": {"x": 1, "y": 1}, "o": {"x": 0, "y": 0}},
                                 {"t": 10, "s": [100]}]}},
      "shapes": [{"ty": "rc", "p": {"k": [4, 4]}, "s": {"k": [8, 8]}, "r": {"k": 0}},
                 {"ty": "fl", "nm": "paint", "c": {"k": [0, 1, 0]}, "o": {"k": 100}}]}]})");
}

}  // namespace gnomon::test
