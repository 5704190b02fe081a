#define LG_POLICY lg_policy_portable
#include "people/policy.inc"
