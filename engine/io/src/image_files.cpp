#include "gnomon/io/image_files.hpp"

#include <map>

#include "gnomon/io/internal/loading.hpp"

namespace gnomon {
namespace {

using detail::ResourceAccess;

struct TextureFile {
  std::weak_ptr<void> texture;
  std::uint64_t revision = 0;  // While the texture has this one, it holds the file's pixels.
  detail::FileStamp stamp;
  ImageOptions options;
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
                   const ImageOptions& options, const std::filesystem::path& opened_as) {
  TextureFiles& files = texture_files();
  const std::scoped_lock lock(files.mutex);
  std::erase_if(files.by_id, [](const auto& entry) { return entry.second.texture.expired(); });
  files.by_id[texture.id()] = {ResourceAccess::weaken(texture), texture.revision(), stamp, options,
                               opened_as};
}

Texture find_loaded_texture(const detail::FileStamp& stamp) {
  TextureFiles& files = texture_files();
  const std::scoped_lock lock(files.mutex);
  for (const auto& [id, file] : files.by_id) {
    if (file.stamp != stamp) continue;
    Texture texture = ResourceAccess::lock<TextureData>(file.texture);
    if (texture.revision() == file.revision) return texture;
  }
  return {};
}

/// A shared pointer's deleter is the one place where it can carry something more.
struct PanoramaFile {
  std::filesystem::path path;

  void operator()(const HdrImage* image) const { delete image; }
};

}  // namespace

Texture load_texture(const std::filesystem::path& path, const ImageOptions& options) {
  const auto stamp = detail::FileStamp::of(detail::absolute_path(path));
  if (Texture known = find_loaded_texture(stamp)) return known;
  Texture loaded = texture(load_image(path, options));
  remember_file(loaded, stamp, options, std::filesystem::absolute(path));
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

ImageOptions detail::options_of(const Texture& texture) {
  const std::scoped_lock lock(texture_files().mutex);
  return texture_files().by_id.at(texture.id()).options;
}

void detail::replace_content(const Texture& texture, const Texture& fresh, const FileStamp& file) {
  {
    const std::scoped_lock lock(texture_files().mutex);  // Another thread may be looking it up.
    ResourceAccess::take_over(texture, fresh);
  }
  remember_file(texture, file, options_of(texture), opened_as(texture));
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
