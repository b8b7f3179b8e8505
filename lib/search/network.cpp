#include "search/network.hpp"

// The assembler takes the file in as it is.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    "fourfold_network:\n"
    ".incbin \"" FOURFOLD_NETWORK_FILE
    "\"\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const fourfold::core::Network fourfold_network;

const fourfold::core::Network& fourfold::core::trained_network() { return fourfold_network; }
