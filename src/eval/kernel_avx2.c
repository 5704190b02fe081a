#define LG_KERNEL lg_kernel_avx2
#include "eval/kernel.inc"
