// Before 12.3, GCC's std::filesystem::path reads a char* as Latin-1 and writes it back as UTF-8
// (its bug 95048). programs.cmake has the linker send codecvt<wchar_t, char>::do_in here, so that
// it reads UTF-8 as later versions do.
#include <codecvt>

extern "C" std::codecvt_base::result gnomon_decode_utf8(const void* /*facet*/,
                                                        std::mbstate_t& state, const char* from,
                                                        const char* from_end,
                                                        const char*& from_next, wchar_t* to,
                                                        wchar_t* to_end, wchar_t*& to_next) {
  return std::codecvt_utf8_utf16<wchar_t>().in(state, from, from_end, from_next, to, to_end,
                                               to_next);
}
