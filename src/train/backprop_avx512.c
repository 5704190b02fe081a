#define BACKPROP backprop_avx512
#include "train/backprop.inc"
