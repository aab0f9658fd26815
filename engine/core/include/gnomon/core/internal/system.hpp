#pragma once

#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <fstream>
#include <system_error>

// What standard C++ lacks, or what its libraries do too roughly on Windows. system_linux.cpp and
// system_windows.cpp each define all of it.
namespace gnomon::detail {

/// The running program's file. Empty if the system does not tell.
std::filesystem::path program_file();
/// The physical memory that this process takes.
std::size_t resident_bytes();

/// As `std::filesystem::weakly_canonical`, which with MinGW follows no link.
std::filesystem::path resolve_links(const std::filesystem::path& path, std::error_code& error);
/// In the system's own ticks: MinGW's `last_write_time` has whole seconds. One value stands for all
/// missing files.
std::int64_t write_time(const std::filesystem::path& file);

/// Waits briefly where another's use of the file can refuse it. If it fails, the stream is false
/// and `errno` is set.
std::fstream open_stream(const std::filesystem::path& file, std::ios::openmode mode = std::ios::in);

/// Empties or creates the file. If it fails, it returns null and sets `errno`.
std::FILE* open_to_write(const std::filesystem::path& file);
/// Waits for the disk. Some file systems find out only here that it is full. Sets `errno`.
bool reaches_disk(std::FILE* file);
/// Renames `from` to `to` in one step, also if that exists.
std::error_code replace_file(const std::filesystem::path& from, const std::filesystem::path& to);

/// Marks a file as being written. The system lifts the lock when its process dies.
class FileLock {
 public:
  /// Without `create`, this only tries the lock of a file that exists.
  FileLock(const std::filesystem::path& file, bool create);
  FileLock(const FileLock&) = delete;
  FileLock& operator=(const FileLock&) = delete;
  ~FileLock();

  bool held() const { return held_; }

 private:
  std::intptr_t handle_;
  bool held_;
};

}  // namespace gnomon::detail
