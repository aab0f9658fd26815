#include "gnomon/core/internal/byte_source.hpp"

#include <algorithm>
#include <array>
#include <charconv>
#include <map>

#include <fmt/format.h>
#include <zlib.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/system.hpp"

#include "archive.hpp"

namespace gnomon::detail {

namespace fs = std::filesystem;

struct ByteSource::Folder {
  fs::path root;
  /// For each folder, its entries by their names in lower case.
  std::map<fs::path, std::map<std::string, fs::path>> listings;

  std::optional<fs::path> find_ignoring_case(const fs::path& path) {
    std::error_code error;
    fs::path found;
    for (const fs::path& step : fs::absolute(path, error)) {
      if (fs::exists(found / step, error)) {
        found /= step;
        continue;
      }
      if (!lies_within(found, root)) return {};
      const auto [listing, is_new] = listings.try_emplace(found);
      for (auto entry = is_new ? fs::directory_iterator(found, error) : fs::directory_iterator();
           entry != fs::directory_iterator(); entry.increment(error)) {
        fs::path& known = listing->second[lower_case(entry->path().filename().string())];
        if (known.empty() || entry->path() < known) known = entry->path();
      }
      const auto match = listing->second.find(lower_case(step.string()));
      if (match == listing->second.end()) return {};
      found = match->second;
    }
    return found;
  }
};

ByteSource ByteSource::of_folder(const fs::path& folder) {
  ByteSource source;
  source.folder_ = std::make_shared<Folder>();
  if (!folder.empty()) source.folder_->root = real_path(folder);
  return source;
}

bool ByteSource::permits(const fs::path& path) const {
  return folder_ ? lies_within(path, folder_->root) : archive_ != nullptr;
}

std::optional<fs::path> ByteSource::find(const fs::path& path) const {
  if (archive_) {
    const std::string name = Archive::name_of(path);
    if (archive_->indices.contains(name)) return path.lexically_normal();
    const auto match = archive_->names.find(lower_case(name));
    if (match == archive_->names.end()) return {};
    return std::u8string(match->second.begin(), match->second.end());
  }
  if (!folder_) return {};
  // On Windows, to look for \\server\share would contact that server.
  if (path.root_name().native().size() > 2 && !permits(path)) return {};
  std::error_code ignored;
  auto found = fs::exists(path, ignored) ? path : folder_->find_ignoring_case(path);
  if (found && fs::is_regular_file(*found, ignored) && permits(*found)) return found;
  return {};
}

std::optional<LazyBytes> ByteSource::open(const fs::path& path, const ByteCounter& count) const {
  const std::optional<fs::path> found = find(path);
  if (!found) return {};
  if (archive_) {
    return LazyBytes::owning(archive_->read(archive_->indices.at(Archive::name_of(*found)), count));
  }
  std::error_code error;
  if (const std::uintmax_t size = fs::file_size(*found, error); !error) count(size);
  return LazyBytes::of_file(*found);
}

std::vector<std::string> ByteSource::entries() const {
  std::vector<std::string> names;
  if (!archive_) return names;
  for (const auto& [name, index] : archive_->indices) names.push_back(name);
  return names;
}

fs::path real_path(const fs::path& path) {
  std::error_code ignored;
  return resolve_links(fs::absolute(path, ignored), ignored);
}

bool lies_within(const fs::path& path, const fs::path& folder) {
  if (folder.empty()) return true;
  const fs::path relative = real_path(path).lexically_relative(real_path(folder));
  return !relative.empty() && *relative.begin() != "..";
}

std::string outside_of(const fs::path& folder) {
  return fmt::format(
      "lies outside {}, to which loading is confined; confine_to (--confine-to) sets another "
      "folder",
      folder.string());
}

fs::path path_from_utf8(std::string_view text) {
  try {
    return std::u8string(text.begin(), text.end());
  } catch (const std::system_error&) {  // Only on Windows, where a path is not plain bytes.
    const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
    return std::u16string(bytes, bytes + text.size());
  }
}

fs::path path_from_text(std::string_view text) {
  constexpr std::size_t longest_path = 4096;
  if (text.size() > longest_path || text.find('\0') != std::string_view::npos) return {};
  std::string path(text);
  std::ranges::replace(path, '\\', '/');
  if (path.starts_with("file:")) {
    path.erase(0, path.starts_with("file://") ? 7 : 5);
    if (path.starts_with('/') && path_from_utf8(path.substr(1, 2)).has_root_name())
      path.erase(0, 1);  // "file:///C:/a.png" on Windows.
  } else if (const std::size_t colon = path.find("://"); colon > 1 && colon < path.find('/')) {
    throw Error("is a URL, and none is ever fetched");
  }
  return path_from_utf8(path);
}

std::string percent_decoded(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char* digits = text.data() + i + 1;
    unsigned char byte = 0;
    if (text[i] == '%' && i + 2 < text.size() &&
        std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2) {
      decoded += static_cast<char>(byte);
      i += 2;
    } else {
      decoded += text[i];
    }
  }
  return decoded;
}

std::string decode_data_uri(std::string_view uri) {
  const std::size_t comma = uri.find(',');
  if (comma == std::string_view::npos) throw Error("its data URI has no comma");
  const std::string_view data = uri.substr(comma + 1);
  if (!lower_case(std::string(uri.substr(0, comma))).ends_with("base64")) {
    return percent_decoded(data);
  }
  std::optional<std::string> bytes = decode_base64(data);
  if (!bytes) bytes = decode_base64(percent_decoded(data));
  if (!bytes) throw Error("its data URI is not valid base64");
  return std::move(*bytes);
}

std::string gunzip(std::string_view bytes, const ByteCounter& count) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size())};
  int status = inflateInit2(&stream, MAX_WBITS + 16);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::string unpacked;
  std::array<char, 16384> chunk{};
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    count(chunk.size() - stream.avail_out);
    unpacked.append(chunk.data(), chunk.size() - stream.avail_out);
  }
  if (status != Z_STREAM_END) throw Error("the gzip data is damaged or cut short");
  return unpacked;
}

}  // namespace gnomon::detail
