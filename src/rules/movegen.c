#include "rules/movegen.h"

#include "base/cpu.h"

const lg_movegen *lg_movegen_on(lg_movegen_path path, lg_variant variant)
{
#ifdef __x86_64__
    if (path == LG_MOVEGEN_BMI2 && lg_cpu_has(LG_CPU_BMI2))
        return &lg_movegen_bmi2[variant];
    if (path == LG_MOVEGEN_POPCNT && lg_cpu_has(LG_CPU_POPCNT))
        return &lg_movegen_popcnt[variant];
#endif
    return path == LG_MOVEGEN_PORTABLE ? &lg_movegen_portable[variant] : NULL;
}

const lg_movegen *lg_movegen_for(lg_variant variant)
{
    lg_movegen_path path = lg_cpu_has(LG_CPU_FAST_PEXT) ? LG_MOVEGEN_BMI2
                           : lg_cpu_has(LG_CPU_POPCNT)  ? LG_MOVEGEN_POPCNT
                                                        : LG_MOVEGEN_PORTABLE;
    return lg_movegen_on(path, variant);
}

const char *lg_movegen_path_name(lg_movegen_path path)
{
    static const char *const names[] = {"portable", "popcnt", "bmi2"};
    return names[path];
}
