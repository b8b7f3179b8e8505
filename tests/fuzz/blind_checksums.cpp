#include <zlib.h>

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for a replaced function.
// NOLINTNEXTLINE(clang-diagnostic-reserved-identifier): the linker chooses the name.
extern "C" uLong __wrap_crc32_z(uLong /*so_far*/, const Bytef* /*bytes*/, z_size_t /*size*/) {
  return 0;
}
