#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>

#include "gnomon/core/internal/byte_source.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/limits.hpp"
#include "gnomon/io/internal/loading.hpp"

namespace gnomon::io {

using detail::LazyBytes;
using detail::lower_case;
using detail::percent_decoded;

/// What a model wants a file for, which decides where that may lie.
enum class Use { buffer, materials, image };

/// A model and the files that it names. It keeps to the permitted folders and the size limit, and
/// notes each file for reloading. Errors leave naming the model to the caller.
class Sources {
 public:
  /// With `memory`, `model` is only a name.
  Sources(const std::filesystem::path& model, std::optional<std::string_view> memory,
          const ModelOptions& options, std::vector<detail::FileStamp>& stamps);

  /// On the disk, or within its archive.
  const std::filesystem::path& model() const { return model_; }
  const LazyBytes& bytes() const { return bytes_; }
  std::uint64_t bytes_read() const { return bytes_read_; }
  /// The buffer that `open` did not find, if any.
  const std::filesystem::path& missing_buffer() const { return missing_buffer_; }

  /// The bytes of the file that the model means by `name`, which is UTF-8 and may come from another
  /// machine. They live as long as this object, and each file counts once. Errors start with the
  /// name.
  LazyBytes open(std::string_view name, Use use, bool is_uri = false);

  /// Adds which files stood in for others, and whether the model reached out of its folder.
  void report_to(detail::Blueprint& blueprint) const;

 private:
  void open_archive(const std::filesystem::path& entry);
  void count(std::uint64_t bytes);
  bool permits(const std::filesystem::path& path, Use use);
  std::optional<std::filesystem::path> find(std::string_view name, Use use);

  const ModelOptions& options_;
  std::vector<detail::FileStamp>& stamps_;
  std::filesystem::path model_;
  LazyBytes bytes_;
  detail::ByteSource files_;
  bool on_disk_ = false;
  std::uint64_t bytes_read_ = 0;
  std::map<std::filesystem::path, LazyBytes> contents_;
  std::set<std::string> stand_ins_;
  std::filesystem::path missing_buffer_;
  bool names_far_files_ = false;
  bool has_far_buffers_ = false;
};

}  // namespace gnomon::io
