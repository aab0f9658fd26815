#include "gltf/draco.hpp"

#include <draco/compression/decode.h>
#include <draco/compression/point_cloud/point_cloud_decoder.h>
#include <draco/core/varint_decoding.h>
#include <draco/metadata/metadata_decoder.h>
#include <fmt/format.h>

namespace gnomon::io::gltf {
namespace {

std::optional<ComponentType> type_of(draco::DataType type) {
  switch (type) {
    case draco::DT_INT8: return ComponentType::i8;
    case draco::DT_UINT8: return ComponentType::u8;
    case draco::DT_INT16: return ComponentType::i16;
    case draco::DT_UINT16: return ComponentType::u16;
    case draco::DT_UINT32: return ComponentType::u32;
    case draco::DT_FLOAT32: return ComponentType::f32;
    default: return {};
  }
}

/// The decoder takes memory for the numbers of faces and vertices that its data states, so they are
/// read first: see the Draco bitstream specification, "Connectivity Decoder".
std::uint64_t larger_stated_count(draco::DecoderBuffer buffer, Json extension) {
  draco::DracoHeader header{};
  draco::GeometryMetadata metadata;
  std::uint8_t traversal = 0;
  std::array<std::uint32_t, 2> counts{};
  if (!draco::PointCloudDecoder::DecodeHeader(&buffer, &header).ok() || header.version_major != 2 ||
      header.version_minor != 2 ||
      ((header.flags & METADATA_FLAG_MASK) != 0 &&
       !draco::MetadataDecoder().DecodeGeometryMetadata(&buffer, &metadata)) ||
      (header.encoder_method == draco::MESH_EDGEBREAKER_ENCODING && !buffer.Decode(&traversal)) ||
      !draco::DecodeVarint(counts.data(), &buffer) || !draco::DecodeVarint(&counts[1], &buffer)) {
    extension.fail("the compressed data is damaged, or not of Draco's bitstream 2.2");
  }
  return std::max(counts[0], counts[1]);
}

}  // namespace

DracoMesh::DracoMesh(Json extension, std::string_view bytes, std::size_t vertices,
                     std::size_t corners)
    : extension_(extension) {
  draco::DecoderBuffer buffer;
  buffer.Init(bytes.data(), bytes.size());
  if (const std::uint64_t count = larger_stated_count(buffer, extension);
      count > 4 * vertices + corners + 1024) {
    extension.fail(fmt::format("holds {} faces or vertices, but its accessors declare {} vertices",
                               count, vertices));
  }
  auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
  if (!decoded.ok()) {
    extension.fail("the compressed data is damaged: " + decoded.status().error_msg_string());
  }
  mesh_ = std::move(decoded).value();
  // Encoders may split vertices, and not all exporters then correct the count.
  if (mesh_->num_points() > 4 * vertices + 1024) {
    extension.fail(fmt::format("holds {} vertices, but its accessors declare {}",
                               mesh_->num_points(), vertices));
  }
}

DracoMesh::~DracoMesh() = default;

std::vector<std::uint32_t> DracoMesh::indices() const {
  std::vector<std::uint32_t> indices;
  indices.reserve(std::size_t{mesh_->num_faces()} * 3);
  for (draco::FaceIndex face(0); face < mesh_->num_faces(); ++face) {
    for (const draco::PointIndex& point : mesh_->face(face)) indices.push_back(point.value());
  }
  return indices;
}

void DracoMesh::supply(std::string_view attribute, Accessor& accessor) {
  const Json id = extension_["attributes"][attribute];
  if (!id) return;
  const draco::PointAttribute* values = mesh_->GetAttributeByUniqueId(id.whole());
  const auto type = values != nullptr ? type_of(values->data_type()) : std::nullopt;
  if (!type || values->num_components() != accessor.width()) {
    id.fail("the compressed data has no such attribute of the accessor's type");
  }
  const auto size = static_cast<std::size_t>(values->byte_stride());
  std::string& bytes = attributes_.emplace_back(size * mesh_->num_points(), '\0');
  for (draco::PointIndex point(0); point < mesh_->num_points(); ++point) {
    if (values->mapped_index(point) >= values->size()) id.fail("the compressed data is damaged");
    values->GetMappedValue(point, &bytes[point.value() * size]);
  }
  accessor.redirect(bytes, *type, accessor.width());
}

}  // namespace gnomon::io::gltf
