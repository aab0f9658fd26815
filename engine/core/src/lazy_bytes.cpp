#include "gnomon/core/internal/lazy_bytes.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <mutex>
#include <vector>

#include <fmt/format.h>

#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/system.hpp"

namespace gnomon::detail {

struct LazyBytes::File {
  static constexpr std::size_t block = 1U << 18U;

  std::filesystem::path path;
  std::size_t size = 0;
  std::unique_ptr<char[]> bytes;  // Pages that are never written take no memory.
  std::vector<bool> is_read;      // By block.
  std::mutex mutex;

  [[noreturn]] void fail(std::string_view cause) const {
    throw Error(fmt::format("{}: cannot read: {}", path.string(), cause));
  }

  void load(std::size_t start, std::size_t end) {
    const std::scoped_lock lock(mutex);
    std::fstream stream;
    for (std::size_t at = start - start % block; at < end; at += block) {
      if (is_read[at / block]) continue;
      if (!stream.is_open()) stream = open_stream(path);
      if (!stream) fail(std::generic_category().message(errno));
      stream.seekg(static_cast<std::streamoff>(at));
      if (!stream.read(&bytes[at], static_cast<std::streamsize>(std::min(block, size - at)))) {
        fail("it ended early");
      }
      is_read[at / block] = true;
    }
  }
};

LazyBytes LazyBytes::owning(std::string bytes) {
  auto owned = std::make_shared<const std::string>(std::move(bytes));
  LazyBytes whole(*owned);
  whole.owned_ = std::move(owned);
  return whole;
}

LazyBytes LazyBytes::of_file(const std::filesystem::path& path) {
  const auto file = std::make_shared<File>();
  file->path = path;
  std::error_code error;
  file->size = std::filesystem::file_size(path, error);
  if (error) file->fail(error.message());
  file->bytes.reset(new (std::nothrow) char[file->size]);
  if (!file->bytes) file->fail("it does not fit in memory");
  file->is_read.resize(file->size / File::block + 1);
  LazyBytes whole({file->bytes.get(), file->size});
  whole.file_ = file;
  return whole;
}

LazyBytes LazyBytes::part(std::size_t offset, std::size_t size) const {
  LazyBytes result = *this;
  result.bytes_ = bytes_.substr(std::min(offset, bytes_.size()), size);
  return result;
}

std::string_view LazyBytes::read() const {
  if (file_) {
    const std::size_t start = bytes_.data() - file_->bytes.get();
    file_->load(start, start + bytes_.size());
  }
  return bytes_;
}

std::string_view LazyBytes::read_once(std::string& buffer) const {
  if (!file_) return bytes_;
  buffer.resize(bytes_.size());
  std::fstream stream = open_stream(file_->path);
  if (!stream) file_->fail(std::generic_category().message(errno));
  stream.seekg(bytes_.data() - file_->bytes.get());
  if (!stream.read(buffer.data(), static_cast<std::streamsize>(buffer.size()))) {
    file_->fail("it ended early");
  }
  return buffer;
}

LazyBytes utf8_text(const LazyBytes& text) {
  if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) {
    throw Error("the text is UTF-16; save it as UTF-8");
  }
  return text.part(text.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

}  // namespace gnomon::detail
