#define LG_GUESS lg_guess_portably
#include "solver/guide_kernel.h"
