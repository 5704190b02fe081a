/* Stands in for libFuzzer: runs a target once on each file named, with any compiler. */
#include "base/file.h"
#include "fuzz/fuzz.h"

int main(int argc, char **argv)
{
    require(argc > 1);
    for (int i = 1; i < argc; i++) {
        size_t size;
        uint8_t *data = lg_file_read(argv[i], 1 << 24, &size, NULL);
        require(data);
        fprintf(stderr, "%s\n", argv[i]);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
