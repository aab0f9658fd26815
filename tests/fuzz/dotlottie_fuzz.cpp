// A changed archive fails its checksums, so the input is packed here: damage, a manifest, an
// animation and an image, with form feeds between. The manifest is the theme "a" too.
#include <string>

#include <zip.h>

#include "gnomon/core/image.hpp"
#include "gnomon/lottie/rasterizer.hpp"

#include "fuzz.hpp"
#include "json_mutator.hpp"

void try_input(std::string_view input) {
  const std::string_view damage = take_part(input);
  zip_source_t* const memory = zip_source_buffer_create(nullptr, 0, 0, nullptr);
  zip_t* const archive = zip_open_from_source(memory, ZIP_TRUNCATE, nullptr);
  zip_source_keep(memory);
  const std::string_view manifest = take_part(input);
  const std::string_view animation = take_part(input);
  for (const auto& [name, part] : {std::pair("manifest.json", manifest),
                                   {"t/a.json", manifest},
                                   {"a/a.json", animation},
                                   {"i/a", input}}) {
    const auto entry =
        zip_file_add(archive, name, zip_source_buffer(archive, part.data(), part.size(), 0), 0);
    zip_set_file_compression(archive, entry, ZIP_CM_STORE, 0);
  }
  zip_close(archive);

  zip_stat_t status;
  zip_source_stat(memory, &status);
  std::string bytes(status.size, '\0');
  zip_source_open(memory);
  zip_source_read(memory, bytes.data(), bytes.size());
  zip_source_close(memory);
  zip_source_free(memory);
  // Pairs of a place and a byte damage the archive's directory, which is at its end.
  for (std::size_t i = 0; i + 1 < damage.size(); i += 2) {
    bytes[bytes.size() - 1 - static_cast<unsigned char>(damage[i])] = damage[i + 1];
  }
  const gnomon::Lottie lottie = gnomon::parse_lottie(bytes, "fuzz",
                                                     {.limits = {.unpacked_bytes = 1'000'000,
                                                                 .nodes = 5000,
                                                                 .vertices = 50'000,
                                                                 .image_pixels = 500'000,
                                                                 .expression_steps = 200'000}});
  gnomon::LottieOverrides overrides(lottie);
  for (const std::string& theme : lottie.themes()) overrides.set_theme(theme, 0.6F);
  gnomon::LottieRasterizer rasterizer(lottie);
  rasterizer.set_overrides(overrides);
  gnomon::Image image({16, 16});
  rasterizer.draw(view_of(image), 0.5);
}
