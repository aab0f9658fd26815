#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <string_view>

namespace gnomon::detail {

/// A run of bytes in memory, or in a file of which only what is asked for is read. So a large file
/// that is refused for what its header says costs neither time nor memory. Copies are cheap.
class LazyBytes {
 public:
  LazyBytes() = default;
  /// `memory` must outlive the object.
  explicit LazyBytes(std::string_view memory) : bytes_(memory) {}
  static LazyBytes owning(std::string bytes);
  /// Errors, here and in `read`, name the file.
  static LazyBytes of_file(const std::filesystem::path& path);

  std::size_t size() const { return bytes_.size(); }
  /// Cut to what there is.
  LazyBytes part(std::size_t offset, std::size_t size = std::string_view::npos) const;
  /// Valid while any part of the same file lives. Any thread may call it.
  std::string_view read() const;
  /// As `read`, but what comes from a file goes to `buffer` and is not kept.
  std::string_view read_once(std::string& buffer) const;
  bool starts_with(std::string_view text) const { return part(0, text.size()).read() == text; }

 private:
  struct File;

  std::string_view bytes_;
  std::shared_ptr<File> file_;
  std::shared_ptr<const std::string> owned_;
};

/// Without its byte-order mark. Throws if that says UTF-16.
LazyBytes utf8_text(const LazyBytes& text);

}  // namespace gnomon::detail
