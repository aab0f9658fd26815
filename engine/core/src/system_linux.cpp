#include <cerrno>
#include <fstream>

#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "gnomon/core/internal/system.hpp"

namespace gnomon::detail {

namespace fs = std::filesystem;

fs::path program_file() {
  std::error_code ignored;
  return fs::read_symlink("/proc/self/exe", ignored);
}

std::size_t resident_bytes() {
  std::size_t pages = 0;
  std::ifstream("/proc/self/statm") >> pages >> pages;  // The second number is what is resident.
  return pages * sysconf(_SC_PAGESIZE);
}

fs::path resolve_links(const fs::path& path, std::error_code& error) {
  return fs::weakly_canonical(path, error);
}

std::int64_t write_time(const fs::path& file) {
  std::error_code ignored;
  return fs::last_write_time(file, ignored).time_since_epoch().count();
}

std::fstream open_stream(const fs::path& file, std::ios::openmode mode) {
  return std::fstream(file, mode | std::ios::binary);
}

std::FILE* open_to_write(const fs::path& file) { return std::fopen(file.c_str(), "wb"); }

bool reaches_disk(std::FILE* file) {
  return fsync(fileno(file)) == 0 || errno == EINVAL || errno == ENOTSUP;  // Some have no fsync.
}

std::error_code replace_file(const fs::path& from, const fs::path& to) {
  std::error_code error;
  fs::rename(from, to, error);
  return error;
}

FileLock::FileLock(const fs::path& file, bool create)
    : handle_(open(file.c_str(),
                   O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK | (create ? O_WRONLY | O_CREAT : O_RDONLY),
                   0666)),
      held_(handle_ >= 0 &&
            flock(static_cast<int>(handle_), LOCK_EX | (create ? 0 : LOCK_NB)) == 0) {}

FileLock::~FileLock() {
  if (handle_ >= 0) close(static_cast<int>(handle_));
}

}  // namespace gnomon::detail
