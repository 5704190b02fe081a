#include "fuzz/talk.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rehearse("uci", data, size);
    return 0;
}
