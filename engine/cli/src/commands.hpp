#pragma once

#include <nlohmann/json_fwd.hpp>

#include "options.hpp"

// One file each. They throw an Error for exit status 1.
namespace gnomon::cli {

void view(const ViewOptions& options);
void render(const RenderOptions& options);
void raster(const RasterOptions& options);
void bench_scene(const BenchOptions& options);
void bench_artwork(const BenchOptions& options);
void info(const InfoOptions& options);

/// The facts that `info` prints, as JSON or as text. Keys are in snake_case.
nlohmann::ordered_json describe_artwork(const std::filesystem::path& file);
nlohmann::ordered_json describe_model(const InfoOptions& options);

}  // namespace gnomon::cli
