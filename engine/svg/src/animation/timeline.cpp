#include "animation/timeline.hpp"

#include <queue>

namespace gnomon::svg {
namespace {

/// An animation with this many intervals, beyond those that it states, is taken to have no last.
constexpr std::size_t intervals_followed = 48;

/// "1.5s", "200ms", "2", "0:30" and the like, with a sign.
std::optional<Ticks> parse_clock(std::string_view text) {
  Scanner scanner(text);
  const double sign = scanner.take('-') ? -1 : 1;
  if (sign > 0) scanner.take('+');
  double seconds = 0;
  do {
    const std::optional<double> part = scanner.number();
    if (!part) return std::nullopt;
    seconds = seconds * 60 + *part;
  } while (scanner.take(':'));
  const std::string_view unit = trimmed(scanner.rest());
  const int scale = unit.empty() ? 0 : index_in("s ms min h", unit);
  if (scale < 0) return std::nullopt;
  return to_ticks(sign * seconds * std::array{1.0, 0.001, 60.0, 3600.0}[scale]);
}

/// One item of `begin` or `end`.
struct Trigger {
  enum class Base : std::uint8_t { start, begin, end, repeat, never };

  Base base = Base::start;
  Ticks offset = 0;
  std::size_t source = 0;
  float iteration = 0;  ///< 0 is every one.
};

struct TimedElement {
  std::vector<Trigger> begins;
  std::vector<Trigger> ends;
  Ticks shortest = 0;
  Ticks longest = forever;
  bool restarts = true;
  bool interrupts = true;
  std::vector<std::size_t> followers;
  bool endless = false;
  bool queued = true;
  Timing timing;
};

/// Drops the intervals that repeat earlier ones. Returns false if none do.
bool fold_into_cycle(Timing& timing) {
  std::vector<Timing::Interval>& intervals = timing.intervals;
  // The last ones may lack the restart that would cut them short.
  const std::size_t count = intervals.size() - intervals.size() / 4;
  for (std::size_t step = 1; step <= std::min(count / 3, intervals_followed); ++step) {
    const Ticks period = intervals[count - 1].begin - intervals[count - 1 - step].begin;
    std::size_t first = count - step;
    while (first > 0 && intervals[first - 1 + step].begin - intervals[first - 1].begin == period &&
           intervals[first - 1 + step].end - intervals[first - 1].end == period) {
      --first;
    }
    if (first > count / 3) continue;
    timing.cycle = {intervals[first].begin, period};
    intervals.resize(first + step);
    return true;
  }
  return false;
}

class Timeline {
 public:
  Timeline(const SourceFile& file, LoadReport& report)
      : file_(file), report_(report), timed_(file.animations.size()) {
    for (std::size_t i = 0; i < timed_.size(); ++i) indices_[file.animations[i]] = i;
    for (std::size_t i = 0; i < timed_.size(); ++i) read(*file.animations[i], i);
  }

  std::vector<Timing> solve() {
    std::queue<std::size_t> queue;
    for (std::size_t i = 0; i < timed_.size(); ++i) queue.push(i);
    for (; !queue.empty(); queue.pop()) {
      TimedElement& element = timed_[queue.front()];
      element.queued = false;
      if (!update(element)) continue;
      for (const std::size_t follower : element.followers) {
        if (!std::exchange(timed_[follower].queued, true)) queue.push(follower);
      }
    }
    std::vector<Timing> timings;
    for (TimedElement& element : timed_) {
      Timing& timing = element.timing;
      if (element.endless && timing.intervals.size() >= 6 && !fold_into_cycle(timing)) {
        report_.note("SMIL timing that never repeats; it starts over instead");
        const Ticks start = timing.intervals.front().begin;
        timing.cycle = {start, timing.intervals.back().begin - start};
      }
      timings.push_back(std::move(timing));
    }
    return timings;
  }

 private:
  Trigger read_trigger(std::string_view text, std::size_t owner) {
    report_.rules.add(1);
    if (const std::optional<Ticks> offset = parse_clock(text)) return {.offset = *offset};
    const auto with_offset = [](Trigger trigger, std::string_view rest) {
      trigger.offset = parse_clock(rest).value_or(0);
      return trigger;
    };
    if (text.starts_with("load")) return with_offset({}, text.substr(4));
    using enum Trigger::Base;
    for (const auto& [word, base] :
         {std::pair(".begin", begin), {".end", end}, {".repeat", repeat}}) {
      const std::size_t at = text.rfind(word);
      if (at == std::string_view::npos) continue;
      const auto source = indices_.find(file_.find(unquoted(text.substr(0, at))));
      if (source == indices_.end()) return {never};
      timed_[source->second].followers.push_back(owner);
      Scanner rest(text.substr(at + std::string_view(word).size()));
      if (rest.rest().starts_with("Event")) rest = Scanner(rest.rest().substr(5));
      const auto iteration = static_cast<float>(rest.take('(') ? rest.number().value_or(0) : 0);
      rest.take(')');
      return with_offset({base, 0, source->second, iteration}, rest.rest());
    }
    if (text != "indefinite") report_.note("animations that wait for an event");
    return {never};
  }

  void read(const Element& source, std::size_t index) {
    TimedElement& element = timed_[index];
    for (const std::string_view item : split_outside(source.get("begin"), ";")) {
      element.begins.push_back(read_trigger(item, index));
    }
    if (element.begins.empty()) element.begins.emplace_back();
    for (const std::string_view item : split_outside(source.get("end"), ";")) {
      element.ends.push_back(read_trigger(item, index));
    }
    const auto span = [&](const char* name, Ticks otherwise) {
      const Ticks ticks = parse_clock(source.get(name)).value_or(0);
      return ticks > 0 ? ticks : otherwise;
    };
    Timing& timing = element.timing;
    timing.duration = span("dur", forever);
    const bool has_limit = !source.get("repeatDur").empty();
    double count = parse_quantity(source.get("repeatCount")).value_or(Quantity{}).amount;
    if (count <= 0)
      count = has_limit || trimmed(source.get("repeatCount")) == "indefinite" ? 1e18 : 1;
    timing.repeating =
        std::min(to_ticks(count * static_cast<double>(timing.duration) / ticks_per_second),
                 span("repeatDur", forever));
    timing.holds_after = source.get("fill") == "freeze";
    if (span("min", 0) <= span("max", forever)) {
      element.shortest = span("min", 0);
      element.longest = span("max", forever);
    }
    element.restarts = source.get("restart") != "never";
    element.interrupts = source.get("restart") != "whenNotActive";
  }

  std::vector<Ticks> times_of(const std::vector<Trigger>& triggers, bool& endless) {
    std::vector<Ticks> times;
    for (const Trigger& trigger : triggers) {
      const auto add = [&](Ticks base) {
        report_.steps.add(1);
        if (std::abs(base + trigger.offset) < forever / 2) times.push_back(base + trigger.offset);
      };
      report_.steps.add(1);
      if (trigger.base == Trigger::Base::start) add(0);
      if (trigger.base == Trigger::Base::start || trigger.base == Trigger::Base::never) continue;
      const TimedElement& source = timed_[trigger.source];
      endless = endless || source.endless;
      for (const auto& [begin, end] : source.timing.intervals) {
        if (trigger.base != Trigger::Base::repeat) {
          add(trigger.base == Trigger::Base::begin ? begin : end);
          continue;
        }
        Ticks at = begin + source.timing.duration;
        for (std::size_t i = 1; at < std::min(end, forever / 2);
             ++i, at += source.timing.duration) {
          report_.steps.add(1);
          if (trigger.iteration == 0 || trigger.iteration == static_cast<float>(i)) add(at);
          if (i == intervals_followed) {
            endless = endless || trigger.iteration == 0;
            break;
          }
        }
      }
    }
    std::ranges::sort(times);
    return times;
  }

  /// Finds its intervals from those that the others have so far. Returns whether they changed.
  bool update(TimedElement& element) {
    bool endless = false;
    bool unused = false;
    const std::vector<Ticks> begins = times_of(element.begins, endless);
    const std::vector<Ticks> ends = times_of(element.ends, unused);
    const bool may_end_later = std::ranges::any_of(
        element.ends, [](const Trigger& end) { return end.base != Trigger::Base::start; });
    std::vector<Timing::Interval> intervals;
    for (const Ticks begin : begins) {
      if (!intervals.empty()) {
        if (!element.restarts) break;
        if (begin == intervals.back().begin) continue;
        if (begin < intervals.back().end && !element.interrupts) continue;
      }
      if (intervals.size() == intervals_followed + element.begins.size()) {
        endless = true;
        break;
      }
      const auto end = std::ranges::upper_bound(ends, begin);
      if (end == ends.end() && !element.ends.empty() && !may_end_later) break;
      if (!intervals.empty()) intervals.back().end = std::min(intervals.back().end, begin);
      const Ticks length =
          std::min(element.timing.repeating, end != ends.end() ? *end - begin : forever);
      intervals.push_back({begin, begin + std::clamp(length, element.shortest, element.longest)});
    }
    const bool changed = intervals != element.timing.intervals || (endless && !element.endless);
    element.timing.intervals = std::move(intervals);
    element.endless = element.endless || endless;
    return changed;
  }

  const SourceFile& file_;
  LoadReport& report_;
  std::vector<TimedElement> timed_;
  std::unordered_map<const Element*, std::size_t> indices_;
};

}  // namespace

std::vector<Timing> solve_timeline(const SourceFile& file, LoadReport& report) {
  return Timeline(file, report).solve();
}

}  // namespace gnomon::svg
