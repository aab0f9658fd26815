#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/internal/file_stamp.hpp"
#include "gnomon/core/internal/lazy_bytes.hpp"
#include "gnomon/core/internal/limits.hpp"
#include "gnomon/io/model_file.hpp"

namespace gnomon::io {

using detail::LazyBytes;

/// The one way from an importer to the disk. It keeps to the options' folder and size limit, and
/// notes each file for reloading. Errors leave naming the model to the caller.
class Sources {
 public:
  Sources(const std::filesystem::path& model, const ModelOptions& options,
          std::vector<detail::FileStamp>& stamps);

  const std::filesystem::path& model() const { return model_; }
  std::uint64_t bytes_read() const { return bytes_read_; }

  /// The file's bytes, which live as long as this object. Each file counts once.
  LazyBytes open(const std::filesystem::path& path);

  /// The file that the model means by `name`, which is UTF-8 and may come from another machine.
  /// Throws if it is a URL, or lies outside the permitted folder.
  std::optional<std::filesystem::path> find(std::string_view name);
  /// Finds and opens a file. Its errors start with the name.
  LazyBytes open_named(std::string_view name, bool is_uri);

 private:
  bool is_permitted(const std::filesystem::path& path) const;
  std::optional<std::filesystem::path> find_ignoring_case(std::filesystem::path folder,
                                                          const std::filesystem::path& relative);

  std::filesystem::path model_;
  std::filesystem::path confine_to_;
  std::uint64_t limit_;
  std::uint64_t bytes_read_ = 0;
  std::vector<detail::FileStamp>& stamps_;
  std::map<std::filesystem::path, LazyBytes> contents_;
  /// For each folder, its entries by their names in lower case.
  std::map<std::filesystem::path, std::map<std::string, std::filesystem::path>> listings_;
};

/// Of ASCII letters only, whatever the locale.
std::string lower_case(std::string text);

/// "a b" for "a%20b". A percent sign that starts no escape stays.
std::string percent_decoded(std::string_view text);

}  // namespace gnomon::io
