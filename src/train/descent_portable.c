#define DESCENT descent_portable
#define FLOAT_BYTES 16
#include "train/descent_body.h"
