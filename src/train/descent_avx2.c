#define DESCENT descent_avx2
#define FLOAT_BYTES 32
#include "train/descent_body.h"
