#include "parse/package.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>
#include <zip.h>
#include <zlib.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/base64.hpp"
#include "gnomon/core/internal/file.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "model/quote.hpp"
#include "parse/json.hpp"

namespace gnomon::lottie {

namespace fs = std::filesystem;

Package::Package(const detail::LazyBytes& file, std::string name, std::optional<fs::path> folder,
                 const LottieOptions& options)
    : name_(std::move(name)),
      folder_(std::move(folder)),
      limits_(options.limits),
      archive_(nullptr, zip_discard) {
  count_stored(file.size());
  const std::string_view bytes = json_ = file.read();
  if (bytes.starts_with("PK")) {
    open_archive(bytes, options);
  } else if (!options.animation.empty()) {
    throw Error(fmt::format("{}: no animation {}, since it is not a dotLottie file", name_,
                            in_quotes(options.animation)));
  } else if (bytes.starts_with("\x1F\x8B")) {
    unpack_gzip(bytes);
  }
}

void Package::count_stored(std::uint64_t bytes) {
  stored_bytes_ =
      detail::sum_within(stored_bytes_, bytes, limits_.file_bytes, "bytes", "file_bytes", name_);
}

void Package::count_unpacked(std::uint64_t bytes) {
  unpacked_bytes_ = detail::sum_within(unpacked_bytes_, bytes, limits_.unpacked_bytes,
                                       "unpacked bytes", "unpacked_bytes", name_);
}

void Package::unpack_gzip(std::string_view bytes) {
  z_stream stream{.next_in = reinterpret_cast<const Bytef*>(bytes.data()),
                  .avail_in = static_cast<uInt>(bytes.size())};
  int status = inflateInit2(&stream, MAX_WBITS + 16);
  const std::unique_ptr<z_stream, int (*)(z_stream*)> closer(&stream, inflateEnd);
  std::array<char, 16384> chunk{};
  while (status == Z_OK) {
    stream.next_out = reinterpret_cast<Bytef*>(chunk.data());
    stream.avail_out = chunk.size();
    status = inflate(&stream, Z_NO_FLUSH);
    count_unpacked(chunk.size() - stream.avail_out);
    unpacked_.append(chunk.data(), chunk.size() - stream.avail_out);
  }
  if (status != Z_STREAM_END) throw Error(name_ + ": the gzip data is damaged or cut short");
  json_ = unpacked_;
}

void Package::open_archive(std::string_view bytes, const LottieOptions& options) {
  zip_source_t* const source = zip_source_buffer_create(bytes.data(), bytes.size(), 0, nullptr);
  archive_.reset(zip_open_from_source(source, ZIP_RDONLY, nullptr));
  if (!archive_) {
    zip_source_free(source);
    throw Error(name_ + ": the zip archive is damaged or cut short");
  }
  const std::optional<std::string> text = read_entry("manifest.json");
  if (!text) throw Error(name_ + ": not a dotLottie file: the archive has no manifest.json");
  const JsonDocument manifest(*text, name_ + ": manifest.json", limits_);
  for (const Json entry : manifest.root()["animations"]) animations_.push_back(entry["id"].id());
  if (animations_.empty()) manifest.root().fail("it lists no animation");

  const auto listed = [&](const std::string& id) {
    return std::ranges::count(animations_, id) > 0;
  };
  std::string id = options.animation;
  if (id.empty()) {
    id = manifest.root()["initial"]["animation"].id();                // Version 2.
    if (!listed(id)) id = manifest.root()["activeAnimationId"].id();  // Version 1.
    if (!listed(id)) id = animations_.front();
  } else if (!listed(id)) {
    throw Error(fmt::format("{}: no animation {}; it has {}", name_, in_quotes(id),
                            in_quotes(fmt::to_string(fmt::join(animations_, "\", \"")))));
  }
  std::optional<std::string> animation = read_entry("a/" + id + ".json");
  if (!animation) animation = read_entry("animations/" + id + ".json");
  if (!animation) throw Error(name_ + ": the archive lacks the animation " + in_quotes(id));
  animation_ = id;
  unpacked_ = std::move(*animation);
  json_ = unpacked_;
}

std::optional<std::string> Package::read_entry(const std::string& entry) {
  zip_stat_t status;
  if (zip_stat(archive_.get(), entry.c_str(), 0, &status) != 0) return std::nullopt;
  count_unpacked(status.size);
  const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
      zip_fopen_index(archive_.get(), status.index, 0), zip_fclose);
  // Asking for a byte more reaches the end, where the checksum is compared.
  std::string bytes(status.size + 1, '\0');
  if (!file ||
      zip_fread(file.get(), bytes.data(), bytes.size()) != static_cast<zip_int64_t>(status.size) ||
      zip_fread(file.get(), &bytes.back(), 1) != 0) {
    throw Error(fmt::format("{}: {} is damaged or encrypted", name_, in_quotes(entry)));
  }
  bytes.pop_back();
  return bytes;
}

std::optional<std::string> Package::read_beside(const std::string& relative) {
  std::error_code error;
  const fs::path root = fs::canonical(*folder_, error);
  if (error) return std::nullopt;
  const std::u8string utf8(relative.begin(), relative.end());
  const fs::path path = fs::canonical(root / fs::path(utf8).relative_path(), error);
  if (error || std::ranges::mismatch(root, path).in1 != root.end()) return std::nullopt;
  const std::uintmax_t size = fs::file_size(path, error);  // Fails for all but regular files.
  if (error) return std::nullopt;
  count_stored(size);
  return detail::read_file(path);
}

std::optional<std::string> Package::read_asset(std::string_view folder, std::string_view file) {
  if (file.starts_with("data:")) {
    count_unpacked(file.size() / 4 * 3);  // Through a slot, many assets may show the same image.
    return detail::decode_base64(file.substr(file.find(',') + 1)).value_or("");
  }
  std::string path = fmt::format("{}{}{}", folder, folder.empty() ? "" : "/", file);
  std::ranges::replace(path, '\\', '/');
  if (archive_) {
    const std::string bare_name = path.substr(path.rfind('/') + 1);
    std::optional<std::string> bytes = read_entry("i/" + bare_name);
    return bytes ? bytes : read_entry("images/" + bare_name);
  }
  return folder_ ? read_beside(path) : std::nullopt;
}

}  // namespace gnomon::lottie
