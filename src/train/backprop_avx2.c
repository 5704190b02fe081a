#define BACKPROP backprop_avx2
#include "train/backprop.inc"
