#include "fuzz/talk.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    rehearse("xboard", data, size);
    return 0;
}
