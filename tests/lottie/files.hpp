#pragma once

#include <fmt/format.h>
#include <zip.h>

#include "pictures.hpp"

// Small animations, 64×64 and 20 frames long, and archives to put them in.
namespace gnomon::test {

inline std::string animation(std::string_view layers, std::string_view assets = "") {
  return fmt::format(R"({{"fr":10,"ip":0,"op":20,"w":64,"h":64,"layers":[{}],"assets":[{}]}})",
                     layers, assets);
}
inline std::string shapes(std::string_view items) {
  return animation(fmt::format(R"({{"ty":4,"nm":"art","shapes":[{}]}})", items));
}
inline std::string solid(std::string_view color) {
  return animation(fmt::format(R"({{"ty":1,"sw":64,"sh":64,"sc":"{}"}})", color));
}
inline std::string showing_image(std::string_view folder, std::string_view file) {
  return animation(R"({"ty":2,"refId":"i"})",
                   fmt::format(R"({{"id":"i","w":64,"h":64,"u":"{}","p":"{}"}})", folder, file));
}
inline std::string repeat(std::string_view text, int times) {
  std::string result;
  for (int i = 0; i < times; ++i) result += text;
  return result;
}

inline std::string green_png() { return detail::encode_png(Image({4, 4}, green)); }
inline Rgba8 middle_of(const Lottie& lottie) { return frame_of(lottie).at(32, 32); }

inline void write_zip(const std::filesystem::path& path,
                      const std::vector<std::pair<std::string, std::string>>& files) {
  zip_t* const archive = zip_open(path.string().c_str(), ZIP_CREATE | ZIP_TRUNCATE, nullptr);
  for (const auto& [name, bytes] : files) {
    zip_file_add(archive, name.c_str(), zip_source_buffer(archive, bytes.data(), bytes.size(), 0),
                 0);
  }
  ASSERT_EQ(zip_close(archive), 0);
}

}  // namespace gnomon::test
