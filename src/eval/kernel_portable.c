#define LG_KERNEL lg_kernel_portable
#include "eval/kernel.inc"
