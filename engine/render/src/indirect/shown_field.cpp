#include "indirect/shown_field.hpp"

#include "gnomon/gpu/vertex_array.hpp"

#include "indirect/probe_field.hpp"

namespace gnomon::detail {
namespace {

gpu::TextureLayout atlas_layout(Size size) {
  return {.format = gpu::Format::rgba16f, .size = size, .linear = true};
}

}  // namespace

ShownField::ShownField()
    : table_(sizeof(glm::uvec4), "probes"), atlas_(atlas_layout({1, 1}), "probe light") {
  table_.write(0, gpu::bytes_of(std::array<std::byte, sizeof(glm::uvec4)>()));
  table_view_.attach(table_);
  atlas_.clear();
}

void ShownField::show(std::shared_ptr<const ProbeField> field, int frames) {
  gpu::Buffer table(gpu::bytes_of(field->table).size(), "probes");
  gpu::Texture atlas(atlas_layout(field->atlas_size), "probe light");
  table.write(0, gpu::bytes_of(field->table));
  atlas.upload_halves(field->atlas.data());
  table_view_.attach(table);
  table_ = std::move(table);
  old_atlas_ = std::exchange(atlas_, std::move(atlas));
  old_scale_ = field_ ? field_->scale : 0;
  old_lux_ = mean_lux();
  field_ = std::move(field);
  frame_ = 0;
  frames_ = frames;
}

float ShownField::scale() const {
  return is_fading() && old_scale_ > 0 ? std::min(old_scale_, field_->scale) : field_->scale;
}

void ShownField::advance(gpu::ProgramVariants& fade) {
  frame_ = std::min(frame_ + 1, frames_);
  if (!is_fading()) {
    old_atlas_ = {};
    blend_ = {};
    return;
  }
  blend_.ensure(atlas_.layout(), "fading probe light");
  gpu::begin_pass(blend_.surface());
  atlas_.bind(unit_source);
  old_atlas_.bind(unit_second_source);
  table_view_.bind(unit_probe_table);
  fade.use()
      .set("first_record", static_cast<int>(field_->hash_size))
      .set("tile_count", static_cast<int>(field_->tile_of.size()))
      .set("scales", Vec2(scale() / field_->scale, old_scale_ > 0 ? scale() / old_scale_ : 0))
      .set("progress", static_cast<float>(frame_) / static_cast<float>(frames_));
  gpu::draw_screen();
}

void ShownField::describe(DVec3 eye, FrameBlock& block) const {
  block.probe_hash_size = 1;
  block.probe_openness = 1;
  block.probe_spacing = Vec2(1, 0);
  if (!field_) return;
  block.probe_eye = eye - field_->origin;
  block.probe_scale = block.exposure / scale();
  block.probe_spacing = {field_->spacing.least, field_->spacing.per_metre};
  block.probe_levels = field_->levels;
  block.probe_hash_size = static_cast<int>(field_->hash_size);
  block.probe_openness = field_->openness;
  block.probe_sky = field_->sky * block.exposure;
  block.probe_texel = 1.0F / Vec2(atlas_.size().width, atlas_.size().height);
}

Vec2 ShownField::mean_lux() const {
  if (!field_) return Vec2(0);
  return is_fading() ? glm::mix(old_lux_, field_->mean_lux,
                                static_cast<float>(frame_) / static_cast<float>(frames_))
                     : field_->mean_lux;
}

void ShownField::bind() const {
  table_view_.bind(unit_probe_table);
  (is_fading() ? blend_.texture : atlas_).bind(unit_probe_atlas);
}

}  // namespace gnomon::detail
