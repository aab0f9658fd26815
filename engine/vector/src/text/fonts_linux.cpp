#include <cstring>

#include <fmt/format.h>
#include <fontconfig/fontconfig.h>
#include <sys/mman.h>
#include <unistd.h>

#include "font_system.hpp"
#include "typesetter.hpp"

namespace gnomon::detail {

void configure_fontconfig(bool has_bundled_fonts) {
  if (!has_bundled_fonts) return;
  // A machine without fonts has no configuration either, and Fontconfig would print errors.
  const Freed<FcConfig, FcConfigDestroy> empty(FcConfigCreate());
  if (!Freed<FcChar8, FcStrFree>(FcConfigGetFilename(empty.get(), nullptr))) {
    FcConfigSetCurrent(empty.get());
  }
}

FontCopy copy_font_to_file(std::string_view bytes) {
  const int file = memfd_create("font", MFD_CLOEXEC);
  void* const memory =
      ftruncate(file, static_cast<off_t>(bytes.size())) == 0
          ? mmap(nullptr, bytes.size(), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0)
          : MAP_FAILED;
  if (memory == MAP_FAILED) {
    close(file);
    return {};
  }
  std::memcpy(memory, bytes.data(), bytes.size());
  const auto release = [file, size = bytes.size()](void* mapped) {
    munmap(mapped, size);
    close(file);
  };
  return {fmt::format("/proc/self/fd/{}", file),
          {static_cast<const char*>(memory), bytes.size()},
          {memory, release}};
}

}  // namespace gnomon::detail
