#include "gnomon/io/image_files.hpp"

#include <map>

#include "gnomon/core/internal/image_size.hpp"
#include "gnomon/io/internal/loading.hpp"

#include "textures.hpp"

namespace gnomon {
namespace {

using detail::ResourceAccess;

struct TextureReading {
  Compression compression = Compression::none;
  ImageOptions options;
};

struct TextureFile {
  std::weak_ptr<void> texture;
  std::uint64_t revision = 0;  // While the texture has this one, it holds the file's pixels.
  detail::FileStamp stamp;
  TextureReading reading;
  std::filesystem::path opened_as;
};

struct TextureFiles {
  std::mutex mutex;
  std::map<std::uint64_t, TextureFile> by_id;
};

TextureFiles& texture_files() {
  static auto& files = *new TextureFiles;  // A load in the background may outlast `main`.
  return files;
}

void remember_file(const Texture& texture, const detail::FileStamp& stamp,
                   const TextureReading& reading, const std::filesystem::path& opened_as) {
  TextureFiles& files = texture_files();
  const std::scoped_lock lock(files.mutex);
  std::erase_if(files.by_id, [](const auto& entry) { return entry.second.texture.expired(); });
  files.by_id[texture.id()] = {ResourceAccess::weaken(texture), texture.revision(), stamp, reading,
                               opened_as};
}

Texture find_loaded_texture(const detail::FileStamp& stamp, Compression compression) {
  TextureFiles& files = texture_files();
  const std::scoped_lock lock(files.mutex);
  for (const auto& [id, file] : files.by_id) {
    if (file.stamp != stamp || file.reading.compression != compression) continue;
    Texture texture = ResourceAccess::lock<TextureData>(file.texture);
    if (texture.revision() == file.revision) return texture;
  }
  return {};
}

TextureReading reading_of(const Texture& texture) {
  const std::scoped_lock lock(texture_files().mutex);
  return texture_files().by_id.at(texture.id()).reading;
}

Texture read_texture(const std::filesystem::path& path, const TextureReading& reading) {
  using detail::Texels;
  const auto& [compression, options] = reading;
  const auto file = detail::LazyBytes::of_file(path);
  io::StoredTexels stored;
  if (detail::is_block_file(file)) {
    detail::size_within(file, path.string(), options.limits);
    stored = detail::parse_block_file(file, path.string());
  } else {
    stored = load_image(path, options);
  }
  const Texels texels = compression == Compression::color     ? Texels::color_opacity
                        : compression == Compression::normals ? Texels::normals
                                                              : Texels::data;
  return Texture(io::make_texture(std::move(stored), texels, compression != Compression::none));
}

/// A shared pointer's deleter is the one place where it can carry something more.
struct PanoramaFile {
  std::filesystem::path path;

  void operator()(const HdrImage* image) const { delete image; }
};

}  // namespace

Texture load_texture(const std::filesystem::path& path, const ImageOptions& options) {
  return load_texture(path, Compression::none, options);
}

Texture load_texture(const std::filesystem::path& path, Compression compression,
                     const ImageOptions& options) {
  const auto stamp = detail::FileStamp::of(detail::absolute_path(path));
  if (Texture known = find_loaded_texture(stamp, compression)) return known;
  Texture loaded = read_texture(path, {compression, options});
  remember_file(loaded, stamp, {compression, options}, std::filesystem::absolute(path));
  return loaded;
}

std::optional<detail::FileStamp> detail::file_of(const Texture& texture) {
  TextureFiles& files = texture_files();
  const std::scoped_lock lock(files.mutex);
  const auto file = files.by_id.find(texture.id());
  if (file == files.by_id.end() || file->second.revision != texture.revision()) return {};
  return file->second.stamp;
}

std::filesystem::path detail::opened_as(const Texture& texture) {
  const std::scoped_lock lock(texture_files().mutex);
  return texture_files().by_id.at(texture.id()).opened_as;
}

Compression detail::compression_of(const Texture& texture) {
  return reading_of(texture).compression;
}

Texture detail::read_again(const Texture& texture, const std::filesystem::path& path) {
  return read_texture(path, reading_of(texture));
}

void detail::replace_content(const Texture& texture, const Texture& fresh, const FileStamp& file) {
  {
    const std::scoped_lock lock(texture_files().mutex);  // Another thread may be looking it up.
    ResourceAccess::take_over(texture, fresh);
  }
  remember_file(texture, file, reading_of(texture), opened_as(texture));
}

std::shared_ptr<const HdrImage> load_panorama(const std::filesystem::path& path,
                                              const ImageOptions& options) {
  PanoramaFile file{path.empty() ? path : std::filesystem::absolute(path)};
  return {new HdrImage(detail::load_hdr(path, options)), std::move(file)};
}

std::filesystem::path detail::file_of(const std::shared_ptr<const HdrImage>& panorama) {
  const auto* file = std::get_deleter<PanoramaFile>(panorama);
  return file == nullptr ? std::filesystem::path() : file->path;
}

}  // namespace gnomon
