#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "gnomon/core/internal/lazy_bytes.hpp"

// How every loader gets at the bytes that a file names. Errors leave naming the file to the caller.
namespace gnomon::detail {

/// Told how many bytes are about to be taken. It throws to refuse them.
using ByteCounter = std::function<void(std::uint64_t bytes)>;

/// The files that a loader may read: those in a folder, those in a zip archive, or none. Copies
/// share their state, and are for one thread at a time.
class ByteSource {
 public:
  /// No files, for what is parsed from memory.
  ByteSource() = default;
  /// The files in or below `folder`, wherever links lead. For an empty one, the whole disk.
  static ByteSource of_folder(const std::filesystem::path& folder);
  /// The entries of an archive, by their paths within it. Throws if it is damaged.
  static ByteSource of_zip(const LazyBytes& archive);

  /// Whether a file at this path could be read, if there were one.
  bool permits(const std::filesystem::path& path) const;
  /// The path of the file, if it is there and permitted. Letter case need not match.
  std::optional<std::filesystem::path> find(const std::filesystem::path& path) const;
  /// Nothing if the file is not there or not permitted. `count` gets its unpacked size first.
  std::optional<LazyBytes> open(const std::filesystem::path& path, const ByteCounter& count) const;
  /// The names of an archive's files.
  std::vector<std::string> entries() const;

 private:
  struct Folder;
  struct Archive;

  std::shared_ptr<Folder> folder_;
  std::shared_ptr<Archive> archive_;
};

/// Absolute, with links followed as far as the path exists.
std::filesystem::path real_path(const std::filesystem::path& path);
/// Whether `path` is in or below `folder` once all links are followed. Any is, for an empty folder.
bool lies_within(const std::filesystem::path& path, const std::filesystem::path& folder);
/// "lies outside FOLDER, to which loading is confined; confine_to sets another folder".
std::string outside_of(const std::filesystem::path& folder);

/// On Windows, text that is not UTF-8 is taken for Latin-1.
std::filesystem::path path_from_utf8(std::string_view text);
/// The path that a file means by this UTF-8 text, which may have backslashes or start with "file:".
/// Throws if it is a URL.
std::filesystem::path path_from_text(std::string_view text);
/// "a b" for "a%20b". A percent sign that starts no escape stays.
std::string percent_decoded(std::string_view text);

inline bool is_data_uri(std::string_view uri) { return uri.starts_with("data:"); }
/// What a data URI holds, in base64 or percent-encoded (RFC 2397). Throws if it is damaged.
std::string decode_data_uri(std::string_view uri);

inline bool is_zip(const LazyBytes& bytes) {
  return bytes.starts_with("PK\3\4") || bytes.starts_with("PK\5\6");
}
inline bool is_gzip(const LazyBytes& bytes) { return bytes.starts_with("\x1F\x8B"); }
/// `count` gets the size of each piece. Throws if the data is damaged or cut short.
std::string gunzip(std::string_view bytes, const ByteCounter& count);

}  // namespace gnomon::detail
