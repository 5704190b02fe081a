#define LG_USE_PEXT /* every processor with AVX-512 has a fast one */
#define LG_POLICY lg_policy_avx512
#include "people/policy.inc"
