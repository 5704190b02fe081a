#define LG_POLICY lg_policy_avx2
#include "people/policy.inc"
