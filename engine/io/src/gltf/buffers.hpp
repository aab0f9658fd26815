#pragma once

#include <map>
#include <mutex>

#include "gnomon/io/internal/json.hpp"

#include "import.hpp"

namespace gnomon::io::gltf {

using detail::Json;

/// The two parts of a GLB file. A .gltf file is all `json`.
struct Container {
  LazyBytes json;
  LazyBytes binary;
};
Container open_container(const LazyBytes& bytes);

/// A bufferView. One that is compressed with meshopt is decoded when it is first read.
class BufferView {
 public:
  std::size_t size() const { return size_; }
  std::size_t stride() const { return stride_; }  ///< 0: the items lie end to end.
  /// Any thread may call it.
  LazyBytes bytes();

 private:
  friend class Buffers;
  void decode_meshopt();

  LazyBytes stored_;
  std::size_t size_ = 0;
  std::size_t stride_ = 0;
  Json meshopt_;
  std::mutex mutex_;
  std::string decoded_;
};

/// A file's binary data, each piece read when it is first asked for.
class Buffers {
 public:
  Buffers(Json root, LazyBytes binary_chunk, Import& import)
      : root_(root), binary_chunk_(std::move(binary_chunk)), import_(import) {}

  Json root() const { return root_; }
  /// An upper bound on how many items the file's own data could describe.
  std::uint64_t bytes_known() const { return import_.sources().bytes_read() + unpacked_; }
  BufferView& view(Json index);
  /// What a data URI holds, or the file that any other URI names.
  LazyBytes open_uri(std::string_view uri, Use use);

 private:
  LazyBytes buffer(Json index);
  LazyBytes range(Json view);

  Json root_;
  LazyBytes binary_chunk_;
  Import& import_;
  std::uint64_t unpacked_ = 0;
  std::map<std::size_t, LazyBytes> buffers_;
  std::map<std::size_t, BufferView> views_;
};

}  // namespace gnomon::io::gltf
