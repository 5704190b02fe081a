#define LG_GUESS lg_guess_with_avx2
#include "solver/guide_kernel.h"
