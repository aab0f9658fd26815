#include "collada/motion.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "formats/curves.hpp"
#include "formats/text.hpp"

namespace gnomon::io::collada {
namespace {

/// Curves, by the number that each replaces.
using Drivers = std::map<std::size_t, Curve>;

std::vector<const Curve*> curves_of(const Drivers& drivers) {
  std::vector<const Curve*> curves;
  for (const auto& [index, curve] : drivers) curves.push_back(&curve);
  return curves;
}

std::vector<double> driven(std::vector<double> numbers, const Drivers& drivers, Moment moment) {
  for (const auto& [index, curve] : drivers) {
    if (index < numbers.size()) numbers[index] = curve.at(moment);
  }
  return numbers;
}

/// The first number that ".X", "(2)" or "(0)(3)" selects.
std::optional<std::size_t> member_of(std::string_view selector) {
  if (selector.empty()) return 0;
  if (selector == ".ANGLE") return 3;
  if (selector.size() == 2 && selector[0] == '.' && selector[1] >= 'X' && selector[1] <= 'Z')
    return selector[1] - 'X';
  const std::size_t close = selector.find(')');
  if (!selector.starts_with('(') || !selector.ends_with(')')) return {};
  const auto first = integer_in<std::uint16_t>(selector.substr(1, close - 1));
  if (close + 1 == selector.size()) return first;
  // Exporters give the column first, against the specification's example.
  const auto second =
      integer_in<std::uint16_t>(selector.substr(close + 2, selector.size() - close - 3));
  if (!first || !second) return {};
  const bool is_translation = std::max(*first, *second) == 3;
  return is_translation ? 4 * std::min(*first, *second) + 3 : 4 * *second + *first;
}

/// The channels in and below an `<animation>`.
void collect_channels(Xml animation, std::vector<Xml>& channels) {
  for (const Xml child : animation.children()) {
    if (tag_of(child) == "channel") channels.push_back(child);
    if (tag_of(child) == "animation") collect_channels(child, channels);
  }
}

class ClipReader {
 public:
  ClipReader(const AnimationTargets& targets, Document& document)
      : targets_(targets), document_(document), import_(document.import()) {}

  void run(std::string_view name, const std::vector<Xml>& channels, double start = 0,
           double end = HUGE_VAL) {
    import_.charge(channels.size() * sizeof(Curve));
    for (const Xml channel : channels) {
      if (!add_channel(channel)) {
        import_.warn(
            fmt::format("animating \"{}\" is not supported", attribute_of(channel, "target")));
      }
    }
    ClipBaker baker(start, end, import_);
    for (const auto& entry : nodes_) {
      const Moving& moving = entry.second;
      for (const std::uint32_t part : targets_.nodes.at(entry.first)) {
        if (!moving.visibility.empty()) {
          baker.add_visibility(part, curves_of(moving.visibility), [&](Moment at) {
            return driven({1}, moving.visibility, at)[0] > 0;
          });
        }
        if (moving.drivers.empty()) continue;
        const auto transform = [&](Moment moment) {
          import_.charge_steps(moving.stack.steps.size());
          return decompose(
              moving.stack.matrix(driven(moving.stack.numbers, moving.drivers, moment)), import_);
        };
        baker.add_transform(part, curves_of(moving.drivers), transform, moving.by_matrix);
      }
    }
    for (const auto& entry : morphs_) {
      for (const std::uint32_t part : targets_.morphs.at(entry.first)) {
        const std::vector<float>& rest =
            import_.blueprint().morphs[import_.part(part).morph].weights;
        baker.add_numbers(part, Track::Property::morph_weights, curves_of(entry.second),
                          [&](Moment moment) {
                            return driven({rest.begin(), rest.end()}, entry.second, moment);
                          });
      }
    }
    baker.finish(name);
  }

 private:
  struct Moving {
    TransformStack stack;
    Drivers drivers;
    Drivers visibility;
    bool by_matrix = false;  // Between its keys, a matrix would shrink where a rotation does not.
  };

  bool add_channel(Xml channel) {
    const std::string_view target = attribute_of(channel, "target");
    const std::size_t slash = target.find('/');
    const std::string_view last = target.substr(target.rfind('/') + 1);
    const std::string_view sid =
        last.substr(0, last.find_first_of(slash == std::string_view::npos ? "(" : ".("));
    const std::optional<std::size_t> member = member_of(last.substr(sid.size()));
    if (!member) return false;
    if (const auto morph = targets_.morphs.find(sid); morph != targets_.morphs.end()) {
      read_sampler(channel, *member, SIZE_MAX, morphs_[morph->first]);
      return true;
    }
    const Xml node = document_.find(target.substr(0, slash), "node");
    if (!node) return false;
    if (!targets_.nodes.contains(node)) return true;  // It is in another scene.
    auto known = nodes_.find(node);
    if (known == nodes_.end()) known = nodes_.emplace(node, Moving{{node, document_}}).first;
    Moving& moving = known->second;
    if (sid == "visibility") {
      read_sampler(channel, 0, 1, moving.visibility);
      return true;
    }
    import_.charge_steps(moving.stack.steps.size());
    const auto step = std::ranges::find(moving.stack.steps, sid, &TransformStack::Step::sid);
    if (step == moving.stack.steps.end() || *member >= step->size) return false;
    moving.by_matrix |= step->tag == "matrix";
    read_sampler(channel, step->first + *member, step->first + step->size, moving.drivers);
    return true;
  }

  /// A handle for one of `width` numbers. Old files give only its value.
  static glm::dvec2 handle_of(const Source& source, std::size_t key, std::size_t number,
                              std::size_t width, double time) {
    const double* item = &source.numbers[key * source.width];
    return source.width >= 2 * width ? glm::dvec2(item[2 * number], item[2 * number + 1])
                                     : glm::dvec2(time, item[number]);
  }

  void read_sampler(Xml channel, std::size_t first, std::size_t end, Drivers& drivers) {
    const Xml sampler = document_.find(attribute_of(channel, "source"), "sampler");
    if (!sampler) document_.fail(channel, "its sampler is not in the file");
    const Source& times = document_.source(input_of(sampler, "INPUT"), sampler, 1);
    const Source& values = document_.source(input_of(sampler, "OUTPUT"), sampler, 1);
    if (values.count < times.count) document_.fail(sampler, "it has fewer values than times");
    const auto optional = [&](const char* semantic, std::size_t width) {
      const Xml input = input_of(sampler, semantic);
      const Source* source =
          input.empty() ? nullptr
                        : &document_.source(input, sampler, std::min<std::size_t>(width, 1));
      return source != nullptr && source->count > 0 && source->width >= width &&
                     (width == 0 || source->count >= times.count)
                 ? source
                 : nullptr;
    };
    const Source* shapes = optional("INTERPOLATION", 0);
    const Source* ins = optional("IN_TANGENT", values.width);
    const Source* outs = optional("OUT_TANGENT", values.width);
    for (std::size_t n = 0; times.count > 0 && n < std::min(values.width, end - first); ++n) {
      import_.charge(times.count * sizeof(float));
      std::vector<Curve::Key>& keys = (drivers[first + n] = {}).keys;
      const auto point = [&](std::size_t i) {
        return glm::dvec2(times.vector(i).x, values.numbers[i * values.width + n]);
      };
      for (std::size_t i = 0; i < times.count; ++i) {
        const glm::dvec2 here = point(i);
        if (i > 0 && !(here.x >= keys.back().time)) document_.fail(sampler, "its times must rise");
        Curve::Key& key = keys.emplace_back(Curve::Key{here.x, here.y});
        const std::string_view shape =
            shapes == nullptr ? "LINEAR"
                              : shapes->names[std::min(i, shapes->count - 1) * shapes->width];
        if (shape == "STEP") key.shape = Curve::Shape::step;
        if (shape == "CARDINAL" || shape == "BSPLINE")
          import_.warn(fmt::format("{} keys are taken as linear", shape));
        if ((shape != "BEZIER" && shape != "HERMITE") || ins == nullptr || outs == nullptr ||
            i + 1 == times.count)
          continue;
        const glm::dvec2 next = point(i + 1);
        const double span = next.x - here.x;
        const bool is_bezier = shape == "BEZIER";
        const glm::dvec2 out =
            handle_of(*outs, i, n, values.width, is_bezier ? here.x + span / 3 : span);
        const glm::dvec2 in =
            handle_of(*ins, i + 1, n, values.width, is_bezier ? next.x - span / 3 : span);
        key = {here.x, here.y, Curve::Shape::bezier, is_bezier ? out - here : out / 3.0,
               is_bezier ? in - next : in / -3.0};
      }
    }
  }

  const AnimationTargets& targets_;
  Document& document_;
  Import& import_;
  std::map<Xml, Moving> nodes_;
  std::map<std::string_view, Drivers> morphs_;
};

/// Without clips, all animations play together, unless they are takes of the same motion.
void import_loose_animations(const AnimationTargets& targets, Document& document) {
  std::vector<std::pair<std::string_view, std::vector<Xml>>> takes;
  std::vector<Xml> all;
  std::set<std::string_view> moved;
  for (const Xml library : document.root().children("library_animations")) {
    for (const Xml animation : library.children("animation")) {
      auto& [name, channels] = takes.emplace_back(
          animation.attribute("name").as_string("animation"), std::vector<Xml>());
      collect_channels(animation, channels);
      all.insert(all.end(), channels.begin(), channels.end());
    }
  }
  for (const Xml channel : all) moved.insert(attribute_of(channel, "target"));
  if (takes.size() > 1 && moved.size() == all.size()) {
    const auto main =
        std::ranges::find_if(takes, [](const auto& take) { return take.second.size() > 1; });
    return ClipReader(targets, document)
        .run(main == takes.end() ? "combinedAnim_0" : main->first, all);
  }
  for (const auto& [name, channels] : takes) ClipReader(targets, document).run(name, channels);
}

}  // namespace

TransformStack::TransformStack(Xml node, const Document& document) {
  static const std::map<std::string_view, std::size_t> sizes{
      {"matrix", 16}, {"translate", 3}, {"rotate", 4}, {"scale", 3}, {"lookat", 9}};
  for (const Xml child : node.children()) {
    if (tag_of(child) == "skew") document.import().warn("<skew> is not supported");
    const auto size = sizes.find(tag_of(child));
    if (size == sizes.end()) continue;
    steps.push_back({size->first, attribute_of(child, "sid"), numbers.size(), size->second});
    std::copy_n(document.numbers(child, size->second).begin(), size->second,
                std::back_inserter(numbers));
  }
}

glm::dmat4 TransformStack::matrix(std::span<const double> values) const {
  glm::dmat4 all(1);
  for (const Step& step : steps) {
    const std::span<const double> n = values.subspan(step.first, step.size);
    const DVec3 vector(n[0], n[1], n[2]);
    if (step.tag == "matrix") all *= matrix_of(n);
    if (step.tag == "translate") all = glm::translate(all, vector);
    if (step.tag == "scale") all = glm::scale(all, vector);
    if (step.tag == "rotate" && vector != DVec3(0))
      all = glm::rotate(all, glm::radians(n[3]), vector);
    if (step.tag == "lookat")
      all *= glm::inverse(glm::lookAt(vector, DVec3(n[3], n[4], n[5]), DVec3(n[6], n[7], n[8])));
  }
  return all;
}

void import_clips(const AnimationTargets& targets, Document& document) {
  bool has_clips = false;
  for (const Xml library : document.root().children("library_animation_clips")) {
    for (const Xml clip : library.children("animation_clip")) {
      std::vector<Xml> channels;
      for (const Xml instance : clip.children("instance_animation")) {
        collect_channels(document.follow(instance, "url", "animation"), channels);
        document.import().expect_bytes(channels.size() * sizeof(Curve::Key));
      }
      const double start = number_in(attribute_of(clip, "start")).value_or(0);
      const double end = number_in(attribute_of(clip, "end")).value_or(0);
      ClipReader(targets, document)
          .run(name_of(clip), channels, start, end > start ? end : HUGE_VAL);
      has_clips = true;
    }
  }
  if (!has_clips) import_loose_animations(targets, document);
}

}  // namespace gnomon::io::collada
