#include "base/version.hpp"

const char* fourfold::version() { return FOURFOLD_VERSION; }
