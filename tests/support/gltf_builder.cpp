#include "support/gltf_builder.hpp"

#include <algorithm>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "gnomon/core/internal/base64.hpp"

namespace gnomon::test {

int GltfBuilder::add(const std::string& array, std::string_view item) {
  arrays_[array].emplace_back(item);
  return static_cast<int>(arrays_[array].size()) - 1;
}

void GltfBuilder::require(std::string_view extension) {
  add("extensionsUsed", fmt::format("'{}'", extension));
  add("extensionsRequired", fmt::format("'{}'", extension));
}

int GltfBuilder::view(std::string_view bytes, std::string_view more) {
  const std::size_t offset = buffer_.size();
  buffer_.append(bytes).append(-bytes.size() % 4, '\0');
  return add("bufferViews", fmt::format("{{'buffer': 0, 'byteOffset': {}, 'byteLength': {}{}}}",
                                        offset, bytes.size(), more));
}

int GltfBuilder::add_accessor(int view, int component_type, std::size_t numbers,
                              std::string_view type, std::string_view more) {
  const int width = type == "SCALAR" ? 1 : type == "MAT4" ? 16 : type.back() - '0';
  return add("accessors",
             fmt::format("{{'bufferView': {}, 'componentType': {}, 'count': {}, 'type': '{}'{}}}",
                         view, component_type, numbers / width, type, more));
}

int GltfBuilder::triangle_mesh(std::string_view more) {
  return add("meshes", fmt::format("{{'primitives': [{{'attributes': {{'POSITION': {}}}{}}}]}}",
                                   triangle(), more));
}

int GltfBuilder::texture(const Image& image) {
  const int source =
      add("images", fmt::format("{{'bufferView': {}}}", view(detail::encode_png(image))));
  return add("textures", fmt::format("{{'source': {}}}", source));
}

int GltfBuilder::animation(std::string_view name, int node, std::string_view path, int times,
                           int values, std::string_view interpolation) {
  return add(
      "animations",
      fmt::format(
          "{{'name': '{}', 'channels': [{{'sampler': 0, 'target': {{'node': {}, 'path': '{}'}}}}],"
          " 'samplers': [{{'input': {}, 'output': {}, 'interpolation': '{}'}}]}}",
          name, node, path, times, values, interpolation));
}

std::string GltfBuilder::json(std::string_view buffer_members) const {
  auto arrays = arrays_;
  if (!buffer_.empty()) {
    arrays["buffers"].insert(arrays["buffers"].begin(),
                             fmt::format("{{'byteLength': {}{}}}", buffer_.size(), buffer_members));
  }
  std::vector<std::string> members;
  for (const auto& [name, value] : members_)
    members.push_back(fmt::format("'{}': {}", name, value));
  for (const auto& [name, items] : arrays)
    members.push_back(fmt::format("'{}': [{}]", name, fmt::join(items, ",\n")));
  std::string text = fmt::format("{{{}}}", fmt::join(members, ",\n"));
  std::ranges::replace(text, '\'', '"');
  return text;
}

std::string GltfBuilder::glb() const {
  const auto word = [](std::size_t number) {
    return std::string(bytes_of(std::vector{static_cast<std::uint32_t>(number)}));
  };
  std::string text = json("");
  text.append(-text.size() % 4, ' ');
  std::string chunks = word(text.size()) + "JSON" + text;
  if (!buffer_.empty()) chunks.append(word(buffer_.size())).append("BIN", 4).append(buffer_);
  return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
}

std::string GltfBuilder::gltf(std::string_view uri) const {
  if (!uri.empty()) return json(fmt::format(", 'uri': '{}'", uri));
  return json(fmt::format(", 'uri': 'data:application/octet-stream;base64,{}'",
                          detail::encode_base64(buffer_)));
}

GltfBuilder leg_model() {
  GltfBuilder file;
  file.floats({-0.1F, 0,     0, 0.1F, 0,     0, -0.1F, 1, 0, 0.1F, 1, 0,
               -0.1F, 1.01F, 0, 0.1F, 1.01F, 0, -0.1F, 2, 0, 0.1F, 2, 0},
              "VEC3");
  std::vector<std::uint8_t> joints(32, 0);
  std::vector<float> weights(32, 0);
  for (int vertex = 0; vertex < 8; ++vertex) {
    joints[4 * vertex] = vertex / 4;
    weights[4 * vertex] = 1;
  }
  file.accessor(joints, "VEC4");
  file.floats(weights, "VEC4");
  file.floats({1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0,  0, 1,
               1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, -1, 0, 1},
              "MAT4");
  file.add("materials",
           "{'name': 'cloth', 'doubleSided': true, 'pbrMetallicRoughness': {'metallicFactor': 0}}");
  file.add("meshes",
           "{'name': 'leg', 'primitives': [{'mode': 5, 'material': 0, 'attributes': {'POSITION': "
           "0, 'JOINTS_0': 1, 'WEIGHTS_0': 2}}]}");
  file.add("skins", "{'joints': [1, 2], 'inverseBindMatrices': 3}");
  file.add("nodes", "{'name': 'skin', 'mesh': 0, 'skin': 0}");
  file.add("nodes", "{'name': 'hip', 'children': [2]}");
  file.add("nodes", "{'name': 'knee', 'translation': [0, 1, 0]}");
  const int times = file.floats({0, 1}, "SCALAR");
  file.animation("kick", 2, "rotation", times,
                 file.floats({0, 0, 0, 1, 0, 0, -0.70710678F, 0.70710678F}, "VEC4"));
  file.animation("slide", 1, "translation", times, file.floats({0, 0, 0, 10, 0, 0}, "VEC3"));
  return file;
}

}  // namespace gnomon::test
