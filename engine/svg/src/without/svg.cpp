#include "gnomon/core/internal/left_out.hpp"

#include "xml/element.hpp"

namespace gnomon::svg {

XmlFile parse_xml(std::string_view /*bytes*/, const SvgLimits& /*limits*/) {
  detail::throw_left_out("SVG", "GNOMON_WITH_SVG");
}

}  // namespace gnomon::svg
