#include "gltf/buffers.hpp"

#include <cstring>

#include <fmt/format.h>
#include <meshoptimizer.h>

namespace gnomon::io::gltf {
namespace {

/// No meshopt stream is denser: it spends at least two bits on sixteen bytes.
constexpr std::uint64_t best_meshopt_ratio = 64;

std::uint32_t word_at(const LazyBytes& bytes, std::size_t offset) {
  std::uint32_t word = 0;
  std::memcpy(&word, bytes.part(offset, sizeof word).read().data(), sizeof word);
  return word;
}

/// The decoder asserts these rules of EXT_meshopt_compression, and does not check them.
void check_meshopt(Json meshopt) {
  const std::uint64_t stride = meshopt["byteStride"].whole();
  const std::uint64_t count = meshopt["count"].whole();
  const std::string_view mode = meshopt["mode"].text();
  const std::string_view filter = meshopt["filter"].text("NONE");
  const bool vertices = mode == "ATTRIBUTES";
  if (!vertices && mode != "TRIANGLES" && mode != "INDICES") meshopt["mode"].fail("is unknown");
  const bool suits_mode =
      vertices ? stride > 0 && stride <= 256 && stride % 4 == 0 : stride == 2 || stride == 4;
  if (!suits_mode) meshopt["byteStride"].fail("does not suit the mode");
  const bool suits_filter = filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == 8) ||
                            (filter == "OCTAHEDRAL" && stride <= 8);
  if (filter != "NONE" && !(vertices && suits_filter)) {
    meshopt["filter"].fail("is unknown, or does not suit the mode and the stride");
  }
  if (mode == "TRIANGLES" && count % 3 != 0) meshopt["count"].fail("must be a multiple of 3");
  if (count * stride > meshopt["byteLength"].whole() * best_meshopt_ratio) {
    meshopt["count"].fail("is more than the compressed data can hold");
  }
}

}  // namespace

Container open_container(const LazyBytes& bytes) {
  if (!bytes.starts_with("glTF")) return {bytes, {}};
  constexpr std::size_t header = 12;
  constexpr std::size_t chunk_header = 8;
  if (bytes.size() < header + chunk_header) throw Error("the file is cut short in its header");
  if (const std::uint32_t version = word_at(bytes, 4); version != 2) {
    throw Error(fmt::format("it is GLB version {}, but only version 2 is supported", version));
  }
  const std::size_t length = word_at(bytes, 8);
  if (length > bytes.size()) {
    throw Error(fmt::format("the file is cut short: it has {} of {} bytes", bytes.size(), length));
  }
  Container container;
  for (std::size_t at = header; at + chunk_header <= length;) {
    const std::size_t size = word_at(bytes, at);
    const LazyBytes type = bytes.part(at + 4, 4);
    if (size > bytes.size() - at - chunk_header) {
      throw Error(fmt::format("the chunk at byte {} runs past the end of the file", at));
    }
    const LazyBytes content = bytes.part(at + chunk_header, size);
    if (at == header && type.starts_with("JSON")) container.json = content;
    if (type.starts_with("BIN")) container.binary = content;
    if (at > header) break;  // Only the first two chunks have a meaning.
    at += chunk_header + size;
  }
  if (container.json.size() == 0) throw Error("its first chunk is not JSON");
  return container;
}

LazyBytes BufferView::bytes() {
  if (!meshopt_) return stored_;
  const std::scoped_lock lock(mutex_);
  if (decoded_.size() != size_) decode_meshopt();
  return LazyBytes(decoded_);
}

void BufferView::decode_meshopt() {
  const std::size_t count = meshopt_["count"].whole();
  const std::size_t stride = meshopt_["byteStride"].whole();
  const std::string_view mode = meshopt_["mode"].text();
  auto* decode = meshopt_decodeVertexBuffer;
  if (mode == "TRIANGLES") decode = meshopt_decodeIndexBuffer;
  if (mode == "INDICES") decode = meshopt_decodeIndexSequence;
  std::string bytes(size_, '\0');
  const auto* packed = reinterpret_cast<const unsigned char*>(stored_.read().data());
  if (decode(bytes.data(), count, stride, packed, stored_.size()) != 0) {
    meshopt_.fail("the compressed data is damaged");
  }
  const std::string_view filter = meshopt_["filter"].text("NONE");
  if (filter == "OCTAHEDRAL") meshopt_decodeFilterOct(bytes.data(), count, stride);
  if (filter == "QUATERNION") meshopt_decodeFilterQuat(bytes.data(), count, stride);
  if (filter == "EXPONENTIAL") meshopt_decodeFilterExp(bytes.data(), count, stride);
  decoded_ = std::move(bytes);
}

LazyBytes Buffers::open_uri(std::string_view uri, Use use) {
  if (detail::is_data_uri(uri)) return LazyBytes::owning(detail::decode_data_uri(uri));
  return import_.sources().open(uri, use, true);
}

LazyBytes Buffers::buffer(Json index) {
  const std::size_t number = index.index_into(root_["buffers"]);
  if (const auto known = buffers_.find(number); known != buffers_.end()) return known->second;
  const Json json = root_["buffers"].item(number);
  LazyBytes bytes = binary_chunk_;
  if (const std::string_view uri = json["uri"].text(""); !uri.empty()) {
    bytes = json.blame([&] { return open_uri(uri, Use::buffer); });
  } else if (number != 0 || binary_chunk_.size() == 0) {
    json.fail("has no uri, and is not a GLB file's binary chunk");
  }
  const std::uint64_t length = json["byteLength"].whole();
  if (length > bytes.size()) {
    json.fail(fmt::format("the data is cut short: it has {} of {} bytes", bytes.size(), length));
  }
  return buffers_[number] = bytes;
}

LazyBytes Buffers::range(Json view) {
  const LazyBytes bytes = buffer(view["buffer"]);
  const std::uint64_t offset = view["byteOffset"].whole(0);
  const std::uint64_t length = view["byteLength"].whole();
  if (offset + length > bytes.size()) {
    view.fail(fmt::format("ends at byte {}, but its buffer has {}", offset + length, bytes.size()));
  }
  return bytes.part(offset, length);
}

BufferView& Buffers::view(Json index) {
  const std::size_t number = index.index_into(root_["bufferViews"]);
  if (const auto known = views_.find(number); known != views_.end()) return known->second;
  const Json json = root_["bufferViews"].item(number);
  const Json meshopt = json["extensions"]["EXT_meshopt_compression"];
  const LazyBytes stored = range(meshopt ? meshopt : json);
  const std::uint64_t stride = json["byteStride"].whole(0);
  if (stride > 256) json["byteStride"].fail("must be at most 256");
  std::uint64_t size = stored.size();
  if (meshopt) {
    check_meshopt(meshopt);
    size = meshopt["count"].whole() * meshopt["byteStride"].whole();
    import_.charge(size);
    unpacked_ += size;
  }
  BufferView& view = views_[number];
  view.stored_ = stored;
  view.size_ = size;
  view.stride_ = stride;
  view.meshopt_ = meshopt;
  return view;
}

}  // namespace gnomon::io::gltf
