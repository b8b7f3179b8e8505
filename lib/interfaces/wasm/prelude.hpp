#pragma once

// The WebAssembly build puts this before every file. It gives Emscripten's C++ library two things
// that GCC's has, and that the rest of the code relies on.

#ifdef __EMSCRIPTEN__

// The iterators of arrays and string views are pointers.
#include <version>
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_ARRAY
#undef _LIBCPP_ABI_USE_WRAP_ITER_IN_STD_STRING_VIEW

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <string>

namespace std {

inline from_chars_result from_chars(const char* first, const char* last, double& number) {
  // strtod would also take hexadecimal numbers, and skip blanks.
  string text(first, last);
  text = text.substr(0, text.find_first_of("xX \t\n\v\f\r"));
  char* end = nullptr;
  errno = 0;
  number = strtod(text.c_str(), &end);
  if (end == text.c_str() || text[0] == '+') return {first, errc::invalid_argument};
  return {first + (end - text.c_str()), errno == 0 ? errc{} : errc::result_out_of_range};
}

}  // namespace std

#endif
