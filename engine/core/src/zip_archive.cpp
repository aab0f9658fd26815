#include <algorithm>
#include <array>

#include <zip.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/file.hpp"

#include "archive.hpp"

namespace gnomon::detail {
namespace {

struct ZipFile {
  LazyBytes bytes;
  std::uint64_t position = 0;
  zip_error_t error{};
  std::unique_ptr<zip_t, void (*)(zip_t*)> zip{nullptr, zip_discard};

  /// libzip's view of the bytes, so that of a large archive only what is asked for is read.
  static zip_int64_t serve(void* self, void* data, zip_uint64_t length, zip_source_cmd_t command) {
    ZipFile& archive = *static_cast<ZipFile*>(self);
    const std::size_t size = archive.bytes.size();
    switch (command) {
      case ZIP_SOURCE_SUPPORTS: return ZIP_SOURCE_SUPPORTS_SEEKABLE;
      case ZIP_SOURCE_OPEN: archive.position = 0; return 0;
      case ZIP_SOURCE_TELL: return static_cast<zip_int64_t>(archive.position);
      case ZIP_SOURCE_ERROR: return zip_error_to_data(&archive.error, data, length);
      case ZIP_SOURCE_STAT:
        zip_stat_init(static_cast<zip_stat_t*>(data));
        static_cast<zip_stat_t*>(data)->valid = ZIP_STAT_SIZE;
        static_cast<zip_stat_t*>(data)->size = size;
        return sizeof(zip_stat_t);
      case ZIP_SOURCE_SEEK: {
        const zip_int64_t to =
            zip_source_seek_compute_offset(archive.position, size, data, length, &archive.error);
        if (to >= 0) archive.position = to;
        return to >= 0 ? 0 : -1;
      }
      case ZIP_SOURCE_READ:
        try {
          const std::string_view part = archive.bytes.part(archive.position, length).read();
          archive.position += part.copy(static_cast<char*>(data), part.size());
          return static_cast<zip_int64_t>(part.size());
        } catch (const Error&) {
          zip_error_set(&archive.error, ZIP_ER_READ, 0);
          return -1;
        }
      default: return 0;
    }
  }

  std::string read(zip_uint64_t index, const ByteCounter& count) const {
    zip_stat_t status;
    zip_stat_index(zip.get(), index, 0, &status);
    count(status.size);
    const std::unique_ptr<zip_file_t, int (*)(zip_file_t*)> file(
        zip_fopen_index(zip.get(), index, 0), zip_fclose);
    // The stated size may lie, so memory is taken as the bytes arrive. The last read compares the
    // checksum.
    std::string content;
    std::array<char, 16384> chunk{};
    zip_int64_t got = -1;
    while (file && content.size() <= status.size &&
           (got = zip_fread(file.get(), chunk.data(), chunk.size())) > 0) {
      content.append(chunk.data(), got);
    }
    if (got != 0 || content.size() != status.size) throw Error("is damaged or encrypted");
    return content;
  }
};

}  // namespace

ByteSource ByteSource::of_zip(const LazyBytes& archive) {
  const auto file = std::make_shared<ZipFile>();
  ZipFile& state = *file;
  state.bytes = archive;
  zip_source_t* const bytes = zip_source_function_create(ZipFile::serve, &state, nullptr);
  state.zip.reset(zip_open_from_source(bytes, ZIP_RDONLY, nullptr));
  if (!state.zip) {
    zip_source_free(bytes);
    throw Error("the zip archive is damaged or cut short");
  }
  ByteSource source;
  source.archive_ = std::make_shared<Archive>();
  source.archive_->read = std::bind_front(&ZipFile::read, file);
  for (zip_int64_t i = 0; i < zip_get_num_entries(state.zip.get(), 0); ++i) {
    const char* const stored = zip_get_name(state.zip.get(), i, 0);
    std::string name = stored == nullptr ? "" : stored;
    std::ranges::replace(name, '\\', '/');  // As some Windows tools write them.
    if (name.empty() || name.ends_with('/')) continue;
    name = Archive::name_of(std::u8string(name.begin(), name.end()));
    source.archive_->indices.try_emplace(name, i);
    source.archive_->names.try_emplace(lower_case(name), name);
  }
  return source;
}

}  // namespace gnomon::detail
