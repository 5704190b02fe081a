#define LG_USE_PEXT /* it is fast on every chip that has AVX-512 */
#define LG_GUESS lg_guess_with_avx512
#include "solver/guide_kernel.h"
