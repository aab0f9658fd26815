// LAS 1.0 to 1.4, from the ASPRS "LAS Specification 1.4 - R15". The points are read a chunk at a
// time, so the file is never in memory.

#include <fmt/format.h>

#include "formats/classic_materials.hpp"
#include "formats/formats.hpp"
#include "formats/text.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io {
namespace {

/// Where a point format has its optional fields. 0: it lacks one.
struct LasFormat {
  std::size_t size, time, color, infrared;
  bool has_waveform = false;
};

constexpr std::array<LasFormat, 11> las_formats{{{20, 0, 0, 0},
                                                 {28, 20, 0, 0},
                                                 {26, 0, 20, 0},
                                                 {34, 20, 28, 0},
                                                 {57, 20, 0, 0, true},
                                                 {63, 20, 28, 0, true},
                                                 {30, 22, 0, 0},
                                                 {36, 22, 30, 0},
                                                 {38, 22, 30, 36},
                                                 {59, 22, 0, 0, true},
                                                 {67, 22, 30, 36, true}}};

/// One named scalar, and how to append it for a run of records.
struct LasField {
  VertexScalars scalars;
  std::size_t bytes = 0;
  std::function<void(std::string_view records, std::size_t stride, VertexScalars& to)> read;
};

template <class Number, class Read>
LasField las_field(std::string name, Read read) {
  return {{std::move(name), std::vector<Number>()},
          sizeof(Number),
          [read](std::string_view records, std::size_t stride, VertexScalars& to) {
            auto& numbers = std::get<std::vector<Number>>(to.values);
            for (std::size_t at = 0; at < records.size(); at += stride) {
              numbers.push_back(static_cast<Number>(read(records.substr(at, stride))));
            }
          }};
}

template <class Stored, class Number = Stored>
LasField las_number(std::string name, std::size_t at) {
  return las_field<Number>(std::move(name),
                           [at](std::string_view record) { return binary_at<Stored>(record, at); });
}

LasField las_bits(std::string name, std::size_t at, unsigned shift, unsigned mask) {
  return las_field<std::uint8_t>(std::move(name), [=](std::string_view record) {
    return binary_at<std::uint8_t>(record, at) >> shift & mask;
  });
}

/// A field of the Extra Bytes record.
template <class Stored, class Number = Stored>
LasField las_extra(std::string name, std::size_t at, double scale, double offset) {
  if (scale == 1 && offset == 0) return las_number<Stored, Number>(std::move(name), at);
  return las_field<double>(std::move(name), [=](std::string_view record) {
    return static_cast<double>(binary_at<Stored>(record, at)) * scale + offset;
  });
}

std::string_view until_zero(std::string_view text) { return text.substr(0, text.find('\0')); }

class LasFile {
 public:
  LasFile(const LazyBytes& file, Import& import) : import_(import) {
    const std::string_view head = file.part(0, 375).read();
    if (!head.starts_with("LASF")) throw Error("not a LAS file: it does not start with \"LASF\"");
    if (head.size() < 227) throw Error("the file is cut short in its header");
    const unsigned number = binary_at<std::uint8_t>(head, 104);
    if (number >= 64)
      throw Error("it is compressed as LAZ, which is not supported; convert it to LAS");
    if (number >= las_formats.size())
      throw Error(fmt::format("point format {} is unknown", number));
    format_ = las_formats.at(number);
    stride_ = binary_at<std::uint16_t>(head, 105);
    if (stride_ < format_.size) {
      throw Error(fmt::format("its points have {} bytes, but format {} needs {}", stride_, number,
                              format_.size));
    }
    const std::size_t header_size = binary_at<std::uint16_t>(head, 94);
    const bool is_14 = head[25] >= 4 && header_size >= 375;
    count_ = is_14 ? binary_at<std::uint64_t>(head, 247) : 0;
    if (count_ == 0) count_ = binary_at<std::uint32_t>(head, 107);
    const std::size_t start = binary_at<std::uint32_t>(head, 96);
    if (start < 227)
      throw Error(fmt::format("its points start at byte {}, within its header", start));
    if (const std::uint64_t held = file.part(start).size() / stride_; held < count_) {
      throw Error(fmt::format("the file is cut short: it has {} of {} points", held, count_));
    }
    if (count_ == 0) throw Error("there is nothing in it");
    points_ = file.part(start, count_ * stride_);
    for (int axis = 0; axis < 3; ++axis) {
      scale_[axis] = binary_at<double>(head, 131 + 8 * axis);
      offset_[axis] = binary_at<double>(head, 155 + 8 * axis);
      if (scale_[axis] == 0) throw Error("a scale in its header is 0");
    }
    if (!fits_floats(glm::abs(scale_) * 4e9 + glm::abs(offset_)))
      throw Error("the scale or the offset in its header is out of range");

    add_standard_fields(number >= 6);
    read_records(file.part(0, start).part(header_size), binary_at<std::uint32_t>(head, 100), false);
    if (is_14)
      read_records(file.part(binary_at<std::uint64_t>(head, 235)),
                   binary_at<std::uint32_t>(head, 243), true);
    if (format_.has_waveform) import.warn("waveforms are left out");
    if (described_ < stride_ - format_.size)
      import.warn("the extra bytes of each point that nothing describes are left out");
  }

  std::uint64_t count() const { return count_; }
  /// Metres for each unit, as far as the file says.
  DVec3 unit() const { return {unit_, unit_, height_unit_.value_or(unit_)}; }
  std::uint64_t decoded_bytes() const {
    std::uint64_t each = sizeof(Vec3) + sizeof(Color);
    for (const LasField& field : fields_) each += field.bytes;
    return each * count_;
  }
  DVec3 position(std::size_t index) const {
    std::string buffer;
    return position_in(points_.part(index * stride_, stride_).read_once(buffer));
  }

  MeshData decode(DVec3 origin) {
    MeshData mesh{.topology = Topology::points};
    mesh.positions.reserve(count_);
    if (format_.color != 0) mesh.colors.reserve(count_);
    for (LasField& field : fields_)
      std::visit([&](auto& all) { all.reserve(count_); }, field.scalars.values);
    const std::size_t chunk = ((1U << 18U) / stride_) * stride_;
    std::string buffer;
    for (std::size_t start = 0; start < points_.size(); start += chunk) {
      import_.report(0.3F + 0.7F * static_cast<float>(start) / static_cast<float>(points_.size()));
      const std::string_view records = points_.part(start, chunk).read_once(buffer);
      for (std::size_t at = 0; at < records.size(); at += stride_) {
        mesh.positions.emplace_back(position_in(records.substr(at)) - origin);
        if (format_.color == 0) continue;
        const auto rgb = binary_at<std::array<std::uint16_t, 3>>(records, at + format_.color);
        mesh.colors.push_back(
            {static_cast<float>(rgb[0]), static_cast<float>(rgb[1]), static_cast<float>(rgb[2])});
      }
      for (LasField& field : fields_) field.read(records, stride_, field.scalars);
    }
    finish_colors(mesh, std::get<std::vector<std::uint16_t>>(fields_[0].scalars.values));
    // Every format has fields that few scanners fill.
    const auto is_zero = [](const auto& all) {
      return std::ranges::all_of(all, [](auto n) { return n == 0; });
    };
    for (std::size_t i = 0; i < fields_.size(); ++i) {
      if (i >= 2 && i < standard_fields_ && std::visit(is_zero, fields_[i].scalars.values))
        continue;
      mesh.scalars.push_back(std::move(fields_[i].scalars));
    }
    return mesh;
  }

 private:
  DVec3 position_in(std::string_view record) const {
    const auto [x, y, z] = binary_at<std::array<std::int32_t, 3>>(record, 0);
    return DVec3(x, y, z) * scale_ + offset_;
  }

  /// Colours should fill 16 bits, and often fill 8. Without any, intensity gives shades of grey.
  static void finish_colors(MeshData& mesh, const std::vector<std::uint16_t>& intensities) {
    float brightest = 0;
    for (const Color& color : mesh.colors)
      brightest = std::max({brightest, color.r, color.g, color.b});
    double white = brightest > 255 ? 65535 : 255;
    if (brightest == 0) {
      // A few mirrors in a scan are far brighter than all else.
      std::vector<std::uint16_t> sample;
      for (std::size_t i = 0; i < intensities.size(); i += 1 + intensities.size() / 10'000)
        sample.push_back(intensities[i]);
      std::ranges::sort(sample);
      white = sample[sample.size() * 99 / 100];
      mesh.colors.clear();
      if (sample[0] == white) return mesh.colors.shrink_to_fit();
      mesh.colors.reserve(intensities.size());
      for (const float grey : intensities) mesh.colors.push_back({grey, grey, grey});
    }
    std::vector<float> linear(static_cast<std::size_t>(white) + 1);
    for (std::size_t i = 0; i < linear.size(); ++i) linear[i] = color_from_srgb({i, 0, 0}, white).r;
    const auto of = [&](float value) {
      return linear[std::min(static_cast<std::size_t>(value), linear.size() - 1)];
    };
    for (Color& color : mesh.colors) color = {of(color.r), of(color.g), of(color.b)};
  }

  void add_standard_fields(bool is_wide) {
    fields_ = {
        las_number<std::uint16_t>("intensity", 12),
        is_wide ? las_bits("classification", 16, 0, 255) : las_bits("classification", 15, 0, 31),
        las_bits("return_number", 14, 0, is_wide ? 15 : 7),
        las_bits("number_of_returns", 14, is_wide ? 4 : 3, is_wide ? 15 : 7),
        // As the wide formats have them, from synthetic in bit 0 to the flight line's edge in
        // bit 7.
        las_field<std::uint8_t>(
            "flags",
            [is_wide](std::string_view record) {
              const unsigned bits = binary_at<std::uint8_t>(record, 15);
              return is_wide ? bits : bits >> 5U | (binary_at<std::uint8_t>(record, 14) & 0xC0U);
            }),
        is_wide ? las_number<std::int16_t>("scan_angle", 18)
                : las_number<std::int8_t>("scan_angle_rank", 16),
        las_number<std::uint8_t>("user_data", 17),
        las_number<std::uint16_t>("point_source_id", is_wide ? 20 : 18)};
    if (format_.time != 0) fields_.push_back(las_number<double>("gps_time", format_.time));
    if (format_.infrared != 0)
      fields_.push_back(las_number<std::uint16_t>("nir", format_.infrared));
    standard_fields_ = fields_.size();
  }

  /// The variable-length records before the points, or the extended ones after them.
  void read_records(LazyBytes bytes, std::uint32_t count, bool extended) {
    const std::size_t header = extended ? 60 : 54;
    for (; count > 0 && bytes.size() >= header; --count) {
      const std::string_view head = bytes.part(0, header).read();
      const std::string_view owner = until_zero(head.substr(2, 16));
      const unsigned kind = binary_at<std::uint16_t>(head, 18);
      const std::uint64_t size =
          extended ? binary_at<std::uint64_t>(head, 20) : binary_at<std::uint16_t>(head, 20);
      const LazyBytes content = bytes.part(header, std::min<std::uint64_t>(size, 1U << 18U));
      if (owner == "LASF_Spec" && kind == 4 && described_ == 0) read_extra_fields(content.read());
      if (owner == "LASF_Projection" && kind == 34735) read_geo_keys(content.read());
      if (owner == "LASF_Projection" && kind == 2112) read_wkt(content.read());
      bytes = bytes.part(header).part(size);
    }
  }

  void read_extra_fields(std::string_view descriptions) {
    constexpr std::array<std::size_t, 10> sizes{1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    constexpr std::array makers{las_extra<std::uint8_t>,
                                las_extra<std::int8_t>,
                                las_extra<std::uint16_t>,
                                las_extra<std::int16_t>,
                                las_extra<std::uint32_t, double>,
                                las_extra<std::int32_t, double>,
                                las_extra<std::uint64_t, double>,
                                las_extra<std::int64_t, double>,
                                las_extra<float>,
                                las_extra<double>};
    for (; descriptions.size() >= 192; descriptions.remove_prefix(192)) {
      const unsigned type = binary_at<std::uint8_t>(descriptions, 2);
      const unsigned options = binary_at<std::uint8_t>(descriptions, 3);
      const std::string name(until_zero(descriptions.substr(4, 32)));
      if (type > 30) return;
      if (type == 0) {
        import_.warn(fmt::format("the extra bytes \"{}\" have no type, and are left out", name));
        described_ += options;
      }
      // Types 11 to 30 are pairs and triples.
      for (std::size_t i = 0; i < (type + 9) / 10; ++i) {
        const std::size_t at = format_.size + described_;
        if (at + sizes.at((type - 1) % 10) > stride_) return;
        described_ += sizes.at((type - 1) % 10);
        fields_.push_back(makers.at((type - 1) % 10)(
            type > 10 ? fmt::format("{} {}", name, i + 1) : name, at,
            (options & 8U) != 0 ? binary_at<double>(descriptions, 112 + 8 * i) : 1,
            (options & 16U) != 0 ? binary_at<double>(descriptions, 136 + 8 * i) : 0));
      }
    }
  }

  void warn_of_degrees() {
    import_.warn("its coordinates are degrees, which are taken as metres; project it first");
  }

  /// GeoTIFF's keys, with EPSG's codes for the foot and the US survey foot.
  void read_geo_keys(std::string_view keys) {
    for (std::size_t at = 8; at + 8 <= keys.size(); at += 8) {
      const auto [key, place, count, value] = binary_at<std::array<std::uint16_t, 4>>(keys, at);
      const double metres = value == 9002 ? 0.3048 : value == 9003 ? 1200.0 / 3937 : 1;
      if (place == 0 && key == 1024 && value == 2) warn_of_degrees();
      if (place == 0 && key == 3076) unit_ = metres;
      if (place == 0 && key == 4099) height_unit_ = metres;
    }
  }

  /// A system's own unit is the last one in it.
  void read_wkt(std::string_view text) {
    const auto last_unit = [](std::string_view part) -> std::optional<double> {
      const std::size_t at = part.rfind("UNIT[");
      if (at == std::string_view::npos) return {};
      part = part.substr(part.find(',', at) + 1);
      const auto metres = number_in(trimmed(part.substr(0, part.find_first_of(",]"))));
      return metres > 0.1 && metres < 10 ? metres : std::nullopt;
    };
    const std::size_t vertical =
        std::min({text.find("VERT_CS["), text.find("VERTCS["), text.find("VERTCRS["), text.size()});
    if (text.find("PROJCS[") < vertical || text.find("PROJCRS[") < vertical) {
      unit_ = last_unit(text.substr(0, vertical)).value_or(unit_);
    } else if (text.find("GEOG") < vertical) {
      warn_of_degrees();
    }
    if (const auto metres = last_unit(text.substr(vertical))) height_unit_ = metres;
  }

  Import& import_;
  LasFormat format_{};
  std::size_t stride_ = 0;
  std::uint64_t count_ = 0;
  LazyBytes points_;
  DVec3 scale_{1};
  DVec3 offset_{0};
  double unit_ = 1;
  std::optional<double> height_unit_;
  std::vector<LasField> fields_;
  std::size_t standard_fields_ = 0;
  std::size_t described_ = 0;  // Of the extra bytes.
};

}  // namespace

void plan_las(const LazyBytes& file, Import& import) {
  const auto las = std::make_shared<LasFile>(file, import);
  import.expect_bytes(las->decoded_bytes());
  const DVec3 origin = origin_among(las->count(), [&](std::size_t i) { return las->position(i); });
  glm::dmat3 metres = metres_from_options(UpAxis::z, import.options());
  for (int axis = 0; axis < 3 && import.options().unit == 1; ++axis)
    metres[axis] *= las->unit()[axis];
  const Surface cloud{
      import.add_mesh("", las->decoded_bytes(), [las, origin] { return las->decode(origin); }),
      ClassicMaterials(import).plain(true).index};
  import.add_surfaces(add_root(metres, origin, import), {&cloud, 1});
}

}  // namespace gnomon::io
