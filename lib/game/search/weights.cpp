#include "game/search/network.hpp"

#include "game/search/policy.hpp"

#ifdef __wasm__
#define FOURFOLD_READ_ONLY_DATA ".section .rodata.weights,\"\",@\n"
#define FOURFOLD_BACK ".text"
#else
#define FOURFOLD_READ_ONLY_DATA ".pushsection .rodata\n"
#define FOURFOLD_BACK ".popsection"
#endif

// The assembler takes the files in as they are.
asm(FOURFOLD_READ_ONLY_DATA
    ".irp name, network, policy\n"
    ".balign 64\n"
    "fourfold_\\name:\n"
    ".incbin \"" FOURFOLD_WEIGHTS_FOLDER
    "/\\name\\().bin\"\n"
    ".size fourfold_\\name, . - fourfold_\\name\n"
    ".endr\n" FOURFOLD_BACK);
extern "C" [[gnu::visibility("hidden")]] const fourfold::core::Network fourfold_network;
extern "C" [[gnu::visibility("hidden")]] const fourfold::core::Policy fourfold_policy;

const fourfold::core::Network& fourfold::core::trained_network() { return fourfold_network; }
const fourfold::core::Policy& fourfold::core::trained_policy() { return fourfold_policy; }
