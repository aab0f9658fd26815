#pragma once

// Most changes to bytes only break JSON, so these change, copy and drop whole members and items.
#include <algorithm>
#include <cstdint>
#include <random>
#include <string>
#include <string_view>
#include <vector>

/// A member of an object with its key, or an item of an array.
struct JsonPiece {
  std::size_t start;
  std::size_t value;  ///< Where that starts: after the colon, if there is a key.
  std::size_t end;
};

inline std::vector<JsonPiece> pieces_of(std::string_view text) {
  std::vector<JsonPiece> pieces;
  std::vector<JsonPiece> open;
  bool in_string = false;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const char letter = text[i];
    if (letter == '"') in_string = !in_string;
    if (in_string) continue;
    if (letter == ':' && !open.empty()) open.back().value = i + 1;
    if ((letter == ',' || letter == ']' || letter == '}') && !open.empty()) {
      if (i > open.back().value) pieces.push_back({open.back().start, open.back().value, i});
      open.pop_back();
    }
    if (letter == ',' || letter == '[' || letter == '{') {
      const std::size_t start = std::min(text.find_first_not_of(" \n", i + 1), text.size());
      open.push_back({start, start, 0});
    }
  }
  return pieces;
}

class JsonMutator {
 public:
  JsonMutator(const std::uint8_t* data, std::size_t size, unsigned seed)
      : text_(data, data + size), pieces_(pieces_of(text_)), random_(seed) {}

  /// False if the change is left to libFuzzer.
  bool mutate() {
    if (pieces_.empty()) return false;
    const JsonPiece piece = any_of(pieces_);
    switch (random_() % 10) {
      case 0: return false;
      case 1:
        text_.erase(piece.start, piece.end - piece.start + (text_[piece.end] == ',' ? 1 : 0));
        return true;
      case 2: return take_from(std::string(text_));
      case 3: return replace_value(piece, odd_values[random_() % std::size(odd_values)]);
      case 4: return change_base64();
      default: return change_number();
    }
  }

  /// Puts one of `donor`'s pieces in place of one with the same key, or beside a likely sibling.
  bool take_from(std::string_view donor) {
    const std::vector<JsonPiece> offered = pieces_of(donor);
    if (offered.empty()) return false;
    const JsonPiece gift = any_of(offered);
    const bool beside = random_() % 2 == 0;
    const auto next = std::ranges::find(offered, true, [&](const JsonPiece& piece) {
      return piece.start > gift.end && piece.start <= donor.find_first_not_of(", \n", gift.end);
    });
    const std::string_view key = key_of(beside && next != offered.end() ? *next : gift, donor);
    std::vector<JsonPiece> places = pieces_;
    std::erase_if(places, [&](const JsonPiece& piece) {
      return key_of(piece, text_) != key ||
             (key.empty() && text_[piece.start] != donor[gift.start]);
    });
    if (places.empty()) return false;
    const JsonPiece place = any_of(places);
    text_.replace(
        place.start, beside ? 0 : place.end - place.start,
        std::string(donor.substr(gift.start, gift.end - gift.start)) + (beside ? "," : ""));
    return true;
  }

  std::size_t write(std::uint8_t* out, std::size_t room) const {
    return text_.copy(reinterpret_cast<char*>(out), room);
  }

 private:
  static constexpr const char* odd_values[] = {
      "null", "[]",   "{}",    "true",          R"("")",
      "[0]",  "[{}]", "false", R"("infinity")", R"([{"t":0,"s":[0,0]},{"t":9,"s":[1e4,-50]}])"};
  static constexpr const char* odd_numbers[] = {
      "-1",    "0.5", "100",   "-100", "255",  "5000",  "5121",  "5123",       "5126",
      "1e-30", "1e6", "65536", "1e15", "3e38", "-3e38", "1e300", "2147483647", "4294967296"};

  static std::string_view key_of(const JsonPiece& piece, std::string_view text) {
    return text.substr(piece.start, piece.value - piece.start);
  }
  JsonPiece any_of(const std::vector<JsonPiece>& pieces) {
    return pieces[random_() % pieces.size()];
  }

  bool replace_value(const JsonPiece& piece, std::string_view value) {
    text_.replace(piece.value, piece.end - piece.value, value);
    return true;
  }

  bool change_number() {
    std::erase_if(pieces_, [&](const JsonPiece& piece) {
      return text_.find_first_not_of(" \n-.e0123456789", piece.value) < piece.end;
    });
    if (pieces_.empty()) return false;
    return replace_value(any_of(pieces_), random_() % 2 == 0
                                              ? std::to_string(random_() % 3 * (random_() % 9))
                                              : odd_numbers[random_() % std::size(odd_numbers)]);
  }

  /// Runs of these make zeros, huge numbers and NaN.
  bool change_base64() {
    const std::size_t start = text_.find("base64,", random_() % 2 * (random_() % text_.size()));
    const std::size_t end = text_.find('"', start);
    if (end == std::string::npos || end < start + 12) return change_number();
    constexpr std::string_view digits = "AAB//f39+gw";
    const std::size_t at = start + 7 + random_() % (end - start - 11);
    for (std::size_t i = random_() % 4 + 1; i-- > 0;) text_[at + i] = digits[random_() % 11];
    return true;
  }

  std::string text_;
  std::vector<JsonPiece> pieces_;
  std::mt19937 random_;
};

// Each fuzzer is one file, which includes this once. The names are libFuzzer's.
// NOLINTBEGIN(misc-definitions-in-headers, readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerMutate(std::uint8_t* data, std::size_t size, std::size_t room);

extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size,
                                               std::size_t room, unsigned seed) {
  JsonMutator mutator(data, size, seed);
  return mutator.mutate() ? mutator.write(data, room) : LLVMFuzzerMutate(data, size, room);
}

extern "C" std::size_t LLVMFuzzerCustomCrossOver(const std::uint8_t* data, std::size_t size,
                                                 const std::uint8_t* donor, std::size_t donor_size,
                                                 std::uint8_t* out, std::size_t room,
                                                 unsigned seed) {
  JsonMutator mutator(data, size, seed);
  return mutator.take_from({reinterpret_cast<const char*>(donor), donor_size})
             ? mutator.write(out, room)
             : 0;
}
// NOLINTEND(misc-definitions-in-headers, readability-identifier-naming)
