#define DESCENT descent_avx512
#define FLOAT_BYTES 64
#include "train/descent_body.h"
