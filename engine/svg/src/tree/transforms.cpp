#include <cmath>

#include <glm/trigonometric.hpp>

#include "tree/value.hpp"

namespace gnomon::svg {
namespace {

/// The arguments with which a step does nothing.
std::vector<float> neutral_step(char letter) {
  switch (letter) {
    case 't': return {0, 0, 0, 0};
    case 's': return {1, 1};
    case 'r': return {0, 0, 0};
    case 'k': return {0, 0};
    case 'm': return {1, 0, 0, 1, 0, 0};
    default: return {0};
  }
}

/// Without a perspective, a step in three dimensions is seen from the front.
bool add_step(Value& transform, const std::string& name, const std::vector<Quantity>& arguments) {
  const std::size_t count = arguments.size();
  const auto at = [&](std::size_t i) { return i < count ? arguments[i].amount : 0; };
  const auto share = [&](std::size_t i) { return i < count ? arguments[i].fraction : 0; };
  const auto add = [&](char letter, std::initializer_list<float> numbers) {
    transform.text += letter;
    transform.numbers.insert(transform.numbers.end(), numbers);
    return true;
  };
  const float factor = at(0) + share(0);
  if (count == 0) return false;
  if ((name == "translate" && count <= 2) || name == "translate3d" || name == "translatex") {
    return add('t', {at(0), share(0), at(1), share(1)});
  }
  if (name == "translatey") return add('t', {0, 0, at(0), share(0)});
  if (name == "translatez") return add('t', {0, 0, 0, 0});
  if ((name == "scale" && count <= 2) || name == "scale3d") {
    return add('s', {factor, count > 1 ? at(1) + share(1) : factor});
  }
  if (name == "scalex") return add('s', {factor, 1});
  if (name == "scaley") return add('s', {1, factor});
  if (name == "scalez") return add('s', {1, 1});
  if (is_one_of(name, "rotate rotatez") && (count == 1 || count == 3)) {
    return add('r', {at(0), at(1), at(2)});
  }
  if (name == "rotatex") return add('X', {at(0)});
  if (name == "rotatey") return add('Y', {at(0)});
  if (name == "rotate3d" && count == 4) {
    if (at(0) == 0 && at(1) == 0) return add('r', {at(2) < 0 ? -at(3) : at(3), 0, 0});
    return at(2) == 0 && at(0) * at(1) == 0 && add(at(0) != 0 ? 'X' : 'Y', {at(3)});
  }
  if ((name == "skew" && count == 2) || (is_one_of(name, "skew skewx") && count == 1)) {
    return add('k', {at(0), at(1)});
  }
  if (name == "skewy" && count == 1) return add('k', {0, at(0)});
  if (name == "matrix" && count == 6) return add('m', {at(0), at(1), at(2), at(3), at(4), at(5)});
  return name == "matrix3d" && count == 16 && at(3) == 0 && at(7) == 0 &&
         add('m', {at(0), at(1), at(4), at(5), at(12), at(13)});
}

/// Exact at right angles, so that what is upright stays so.
Affine turn(float degrees) {
  const float rest = std::remainder(degrees, 360.0F);
  float sine = std::sin(glm::radians(rest));
  float cosine = std::cos(glm::radians(rest));
  if (std::remainder(rest, 90.0F) == 0) {
    sine = std::round(sine);
    cosine = std::round(cosine);
  }
  return {cosine, sine, -sine, cosine, 0, 0};
}

/// Multiplies the steps, and moves `n` past their arguments.
Affine product_of(std::string_view steps, const float*& n, Vec2 box) {
  Affine product;
  for (const char letter : steps) {
    switch (letter) {
      case 't':
        product = product * Affine::translation({n[0] + n[1] * box.x, n[2] + n[3] * box.y});
        n += 4;
        break;
      case 's':
        product = product * Affine::scaling({n[0], n[1]});
        n += 2;
        break;
      case 'r':
        product = product * Affine::translation({n[1], n[2]}) * turn(n[0]) *
                  Affine::translation({-n[1], -n[2]});
        n += 3;
        break;
      case 'k':
        product =
            product * Affine{1, std::tan(glm::radians(n[1])), std::tan(glm::radians(n[0])), 1};
        n += 2;
        break;
      case 'm':
        product = product * Affine{n[0], n[1], n[2], n[3], n[4], n[5]};
        n += 6;
        break;
      default:
        const float seen = turn(*n++).a;
        product = product * Affine::scaling(letter == 'X' ? Vec2(1, seen) : Vec2(seen, 1));
    }
  }
  return product;
}

/// A matrix as a turn, a shear and a scale (CSS Transforms, "Interpolation of Matrices").
struct Decomposition {
  float degrees = 0;
  float shear = 0;
  Vec2 scale{1};

  explicit Decomposition(const Affine& m) {
    scale.x = std::hypot(m.a, m.b) * (m.determinant() < 0 && m.a < m.d ? -1.0F : 1.0F);
    if (scale.x != 0) degrees = glm::degrees(std::atan2(m.b / scale.x, m.a / scale.x));
    const Affine upright = turn(-degrees) * m;
    scale.y = upright.d;
    if (scale.y != 0) shear = upright.c / scale.y;
  }
};

Affine mix_matrices(const Affine& from, const Affine& to, float share) {
  const Decomposition a(from);
  const Decomposition b(to);
  const float degrees = a.degrees + std::remainder(b.degrees - a.degrees, 360.0F) * share;
  return Affine::translation(glm::mix(Vec2(from.tx, from.ty), Vec2(to.tx, to.ty), share)) *
         turn(degrees) * Affine{1, 0, glm::mix(a.shear, b.shear, share), 1} *
         Affine::scaling(glm::mix(a.scale, b.scale, share));
}

}  // namespace

std::optional<Value> parse_transform(std::string_view text, const Units& units) {
  Value transform{Value::Kind::transform};
  if (same_word(text, "none")) return transform;
  for (Scanner scanner(text); !scanner.at_end(); scanner.take(',')) {
    const std::optional<Call> call = scanner.call();
    const auto arguments = call ? parse_quantities(call->arguments, units) : std::nullopt;
    if (!arguments || !add_step(transform, call->name, *arguments)) return std::nullopt;
    const auto lacks_unit = [](const Quantity& argument) {
      return argument.type == Quantity::Type::number && argument.amount != 0;
    };
    if (units.in_css && call->name != "rotate3d" && transform.text.back() != 's' &&
        transform.text.back() != 'm' && std::ranges::any_of(*arguments, lacks_unit)) {
      return std::nullopt;
    }
  }
  return transform;
}

Affine matrix_of(const Value& transform, Vec2 box) {
  Affine product;
  const float* numbers = transform.numbers.data();
  // "(a|b)", with a share after their arguments, is a mixture of matrices.
  for (std::string_view rest = transform.text; !rest.empty();) {
    const auto until = [&](char end) {
      const std::string_view steps = rest.substr(0, rest.find(end));
      rest.remove_prefix(std::min(steps.size() + 1, rest.size()));
      return product_of(steps, numbers, box);
    };
    product = product * until('(');
    if (rest.empty()) break;
    const Affine from = until('|');
    const Affine to = until(')');
    product = product * mix_matrices(from, to, *numbers++);
  }
  return product;
}

Value mix_transforms(const Value& from, const Value& to, float share) {
  if ((from.text + to.text).find('(') != std::string::npos) return share < 0.5F ? from : to;
  Value a = from;
  Value b = to;
  Value mixed{Value::Kind::transform};
  std::size_t step = 0;
  for (; step < std::max(a.text.size(), b.text.size()); ++step) {
    const char letter = (step < a.text.size() ? a : b).text[step];
    const std::vector<float> neutral = neutral_step(letter);
    for (Value* const shorter : {&a, &b}) {
      if (step < shorter->text.size()) continue;
      shorter->text += letter;
      shorter->numbers.insert(shorter->numbers.end(), neutral.begin(), neutral.end());
    }
    if (b.text[step] != letter || letter == 'm') break;
    mixed.text += letter;
    for (std::size_t i = mixed.numbers.size(), end = i + neutral.size(); i < end; ++i) {
      mixed.numbers.push_back(glm::mix(a.numbers[i], b.numbers[i], share));
    }
  }
  if (step == a.text.size()) return mixed;
  // The rest is mixed as matrices, which must wait for the box that percentages are of.
  mixed.text += '(' + a.text.substr(step) + '|' + b.text.substr(step) + ')';
  const auto done = static_cast<std::ptrdiff_t>(mixed.numbers.size());
  mixed.numbers.insert(mixed.numbers.end(), a.numbers.begin() + done, a.numbers.end());
  mixed.numbers.insert(mixed.numbers.end(), b.numbers.begin() + done, b.numbers.end());
  mixed.numbers.push_back(share);
  return mixed;
}

}  // namespace gnomon::svg
