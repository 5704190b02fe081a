#define LG_USE_PEXT /* every processor with AVX-512 has a fast one */
#define LG_KERNEL lg_kernel_avx512
#include "eval/kernel.inc"
