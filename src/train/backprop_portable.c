#define BACKPROP backprop_portable
#include "train/backprop.inc"
