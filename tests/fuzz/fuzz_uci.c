#include "fuzz/talk.h"
#include "protocol/protocol.h" /* named here, so that the build links the program */

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rehearse("uci", data, size);
    return 0;
}
