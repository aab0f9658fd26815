// CSS custom properties, which librsvg paints black. A variable has one value in the whole file.
#include "gnomon/core/error.hpp"
#include "gnomon/core/internal/limits.hpp"

#include "css.hpp"
#include "rewrite.hpp"

namespace gnomon::svg {
namespace {

class Substitution {
 public:
  Substitution(const std::vector<Element>& elements, const Source& source) : source_(source) {
    for (const Element element : elements) {
      const std::string css = element.is("style") ? element.text() : element.get("style");
      for (const auto& [name, value] : declarations(css)) {
        if (name.starts_with("--")) values_.emplace(name, value);
      }
    }
  }

  /// Replaces each `var(--name, fallback)`.
  std::string apply(std::string_view text, int depth = 0) {
    std::string result;
    for (std::size_t start = 0; (start = text.find("var(")) != std::string_view::npos;) {
      std::size_t end = start + 4;
      for (int open = 1; end < text.size() && open > 0; ++end) {
        open += static_cast<int>(text[end] == '(') - static_cast<int>(text[end] == ')');
      }
      result += text.substr(0, start);
      if (depth < max_depth)
        result += trimmed(apply(value_of(text.substr(start + 4, end - start - 5)), depth + 1));
      text.remove_prefix(end);
    }
    return result += text;
  }

 private:
  static constexpr int max_depth = 4;  ///< Ends variables that refer to each other.

  std::string_view value_of(std::string_view arguments) {
    const std::size_t comma = arguments.find(',');
    std::string_view value = comma != std::string_view::npos ? arguments.substr(comma + 1) : "";
    const auto known = values_.find(trimmed(arguments.substr(0, comma)));
    if (known != values_.end()) value = known->second;
    bytes_ += value.size() + arguments.size();
    if (bytes_ > source_.limits.unpacked_bytes) {
      throw Error(source_.name + ": " +
                  detail::over_limit(source_.limits.unpacked_bytes,
                                     "bytes, with CSS variables filled in", "unpacked_bytes"));
    }
    return value;
  }

  const Source& source_;
  std::map<std::string, std::string, std::less<>> values_;
  std::size_t bytes_ = 0;
};

}  // namespace

void resolve_variables(XmlDocument& document, const Source& source) {
  const std::vector<Element> elements = document.elements();
  Substitution substitution(elements, source);
  for (const Element element : elements) {
    for (const std::string& name : element.attribute_names()) {
      const std::string value = element.get(name.c_str());
      if (value.find("var(") != std::string::npos)
        element.set(name.c_str(), substitution.apply(value));
    }
    if (element.is("style") && element.children().empty()) {
      element.set_text(substitution.apply(element.text()));
    }
  }
}

}  // namespace gnomon::svg
