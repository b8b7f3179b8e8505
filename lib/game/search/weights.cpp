#include "game/search/network.hpp"

#include "game/search/policy.hpp"

// The assembler takes the files in as they are.
asm(".pushsection .rodata\n"
    ".balign 64\n"
    "fourfold_network:\n"
    ".incbin \"" FOURFOLD_WEIGHTS_FOLDER
    "/network.bin\"\n"
    ".balign 64\n"
    "fourfold_policy:\n"
    ".incbin \"" FOURFOLD_WEIGHTS_FOLDER
    "/policy.bin\"\n"
    ".popsection");
extern "C" [[gnu::visibility("hidden")]] const fourfold::core::Network fourfold_network;
extern "C" [[gnu::visibility("hidden")]] const fourfold::core::Policy fourfold_policy;

const fourfold::core::Network& fourfold::core::trained_network() { return fourfold_network; }
const fourfold::core::Policy& fourfold::core::trained_policy() { return fourfold_policy; }
