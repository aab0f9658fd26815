// Wavefront's material library, with the PBR lines that Exocortex added and Blender writes.

#include "formats/mtl.hpp"

#include <fmt/format.h>

#include "formats/text.hpp"
#include "geometry/polygons.hpp"

namespace gnomon::io {
namespace {

/// Takes up to three numbers, and returns how many. The last word of a map is always its file.
int take_numbers(std::string_view& text, DVec3& numbers, int most = 3, bool before_name = false) {
  int count = 0;
  for (std::string_view rest = text; count < most; text = rest) {
    const std::optional<double> number = number_in(take_word(rest));
    if (!number || !std::isfinite(*number) || (before_name && rest.empty())) break;
    numbers[count++] = *number;
  }
  return count;
}

bool is_one_of(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::find(words, word) != words.end();
}

class MtlReader {
 public:
  MtlReader(std::string_view text, std::string_view name, Import& import)
      : statements_(text, false),
        name_(name),
        import_(import),
        by_blender_(text.substr(0, 40).find("Blender") != std::string_view::npos) {}

  void run(MaterialLibrary& library) {
    std::optional<Draft> draft;
    const auto finish = [&] {
      if (!draft) return;
      import_.expect_parts(library.size());
      import_.charge(sizeof(ClassicMaterial));
      const std::string name = draft->material.name;
      library.try_emplace(name, finished(*draft));
    };
    while (statements_.next()) {
      keyword_ = lower_case(std::string(statements_.keyword()));
      if (keyword_ == "newmtl") {
        finish();
        draft.emplace().material.name = statements_.arguments();
      } else if (!draft) {
        import_.warn("what comes before a material library's first \"newmtl\" is left out");
      } else if (!read_factor(*draft) && !read_map(*draft)) {
        leave_out();
      }
    }
    finish();
  }

 private:
  /// What only means something once all of a material's lines are known.
  struct Draft {
    ClassicMaterial material;
    std::map<std::string, double, std::less<>> numbers;  // By keyword.
    ImageReference normals;
    ImageReference shininess;
  };

  void leave_out() {
    import_.warn(fmt::format("MTL's \"{:.40}\" is not supported", statements_.keyword()));
  }

  ClassicMaterial finished(Draft& draft) const {
    ClassicMaterial& material = draft.material;
    const auto number = [&](std::string_view keyword, double otherwise) {
      const auto found = draft.numbers.find(keyword);
      return found == draft.numbers.end() ? otherwise : found->second;
    };
    // The inverse of what Blender writes: it puts metalness in Ka, with a model that reflects.
    const double exponent = number("ns", -1);
    const double roughness =
        exponent < 0 ? material.data.roughness : 1 - std::sqrt(exponent / 1000);
    const bool reflects = by_blender_ && (number("illum", 2) == 3 || number("illum", 2) == 6);
    material.data.roughness = within_unit(number("pr", roughness));
    material.data.metallic = within_unit(number("pm", reflects ? number("ka", 0) : 0));
    material.data.clearcoat = within_unit(number("pc", 0));
    material.data.clearcoat_roughness = within_unit(number("pcr", 0));
    const float sheen = within_unit(number("ps", 0));
    material.data.sheen = {sheen, sheen, sheen};
    material.data.sheen_roughness =
        sheen > 0 ? 0.5F : 0;  // MTL has none; this is Blender's default.
    material.data.anisotropy = within_unit(number("aniso", 0));
    material.data.anisotropy_rotation = degrees(360 * std::fmod(number("anisor", 0), 1));
    material.set_opacity(number("d", 1 - number("tr", 0)));
    if (!draft.normals.name.empty()) material.bump = draft.normals;
    if (material.roughness.name.empty()) {
      material.roughness = draft.shininess;
      material.roughness.inverted = !by_blender_;
    }
    return std::move(material);
  }

  bool read_factor(Draft& draft) {
    // Highlights and refraction follow from roughness and metalness.
    if (is_one_of(keyword_, {"ks", "ni", "tf", "km", "sharpness", "map_aat"})) return true;
    const bool is_color = keyword_ == "kd" || keyword_ == "ke";
    if (!is_color && !is_one_of(keyword_, {"ka", "ns", "d", "tr", "pr", "pm", "ps", "pc", "pcr",
                                           "aniso", "anisor", "illum"})) {
      return false;
    }
    std::string_view rest = statements_.arguments();
    const bool is_xyz = rest.starts_with("xyz");
    if (is_xyz || rest.starts_with("-halo")) take_word(rest);
    DVec3 numbers(0);
    const int count = take_numbers(rest, numbers);
    if (count == 0) {
      import_.warn(fmt::format("{}: line {}: \"{:.40}\" is not a number, so {} is left out", name_,
                               statements_.line(), rest, statements_.keyword()));
      return true;
    }
    if (count == 1) numbers = DVec3(numbers.x);
    if (is_xyz) {  // The matrix of IEC 61966-2-1.
      numbers = numbers * glm::dmat3(3.2406, -1.5372, -0.4986, -0.9689, 1.8758, 0.0415, 0.0557,
                                     -0.2040, 1.0570);
    }
    if (keyword_ == "kd") draft.material.data.color = color_from_linear(numbers);
    if (keyword_ == "ke") draft.material.data.emissive = color_from_linear(numbers);
    draft.numbers[keyword_] = numbers.x;
    return true;
  }

  ImageReference* slot_of(Draft& draft) const {
    ClassicMaterial& material = draft.material;
    if (keyword_ == "map_kd") return &material.color;
    if (keyword_ == "map_ke" || keyword_ == "map_emissive") return &material.emissive;
    if (keyword_ == "map_d" || keyword_ == "map_opacity") return &material.opacity;
    if (keyword_ == "map_pr") return &material.roughness;
    if (keyword_ == "map_ns") return &draft.shininess;
    if (keyword_ == "map_pm" || (by_blender_ && keyword_.ends_with("refl")))
      return &material.metallic;
    if (keyword_ == "map_ao") return &material.occlusion;
    if (keyword_ == "bump" || keyword_ == "map_bump") return &material.bump;
    return is_one_of(keyword_, {"norm", "map_kn", "map_normal"}) ? &draft.normals : nullptr;
  }

  bool read_map(Draft& draft) {
    if (keyword_ == "map_ka") return true;  // It repeats the colour for ambient light.
    ImageReference* const slot = slot_of(draft);
    if (slot == nullptr) return false;
    ImageReference image;
    DVec3 scale(1);
    DVec3 offset(0);
    std::string_view rest = statements_.arguments();
    for (std::string_view after = rest; rest.starts_with('-'); rest = after) {
      const std::string option = lower_case(std::string(take_word(after)));
      if (after.empty()) break;
      if (option == "-s" || option == "-o") {
        take_numbers(after, option == "-s" ? scale : offset, 3, true);
      } else if (option == "-bm") {
        DVec3 strength(1);
        take_numbers(after, strength, 1, true);
        draft.material.data.normal_scale = static_cast<float>(std::clamp(strength.x, -1e6, 1e6));
      } else if (!read_option(option, after, image)) {
        break;  // The name of a file may start with a hyphen.
      }
    }
    if (rest.size() > 1 && rest.starts_with('"') && rest.ends_with('"'))
      rest = rest.substr(1, rest.size() - 2);
    image.name = rest;
    image.place({narrowed(scale.x), narrowed(scale.y)}, {},
                {narrowed(offset.x), narrowed(offset.y)});
    if (slot == &draft.material.color || slot == &draft.material.emissive) image.channel.reset();
    *slot = std::move(image);
    return true;
  }

  bool read_option(std::string_view option, std::string_view& rest, ImageReference& image) {
    if (option == "-mm" || option == "-t") {
      const DVec3 usual(0, option == "-mm" ? 1 : 0, 0);
      DVec3 numbers = usual;
      take_numbers(rest, numbers, option == "-mm" ? 2 : 3, true);
      if (numbers != usual) import_.warn(fmt::format("MTL's option {} is not supported", option));
      return true;
    }
    if (!is_one_of(option, {"-clamp", "-imfchan", "-blendu", "-blendv", "-cc", "-boost", "-texres",
                            "-type", "-colorspace"})) {
      return false;
    }
    const std::string_view value = take_word(rest);
    if (option == "-clamp" && value == "on")
      image.layout.wrap_u = image.layout.wrap_v = Wrap::clamp;
    const std::size_t channel = std::string_view("rgbm").find(value);
    if (option == "-imfchan" && channel < 4) image.channel = static_cast<int>(channel);
    return true;
  }

  Statements statements_;
  std::string_view name_;
  Import& import_;
  bool by_blender_;
  std::string keyword_;
};

}  // namespace

void read_mtl(std::string_view text, std::string_view file_name, MaterialLibrary& library,
              Import& import) {
  MtlReader(text, file_name, import).run(library);
}

}  // namespace gnomon::io
