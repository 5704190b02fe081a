/* What a composer writes: a list of men, then on further lines a twin and an aim. */
#include "coach/study.h"
#include "fuzz/fuzz.h"
#include "notation/piece_list.h"

static void require_apart(const lg_setup *setup)
{
    lg_bitboard occupied = 0;
    for (int kind = 0; kind < 12; kind++) {
        require(!(occupied & setup->men[kind / 6][kind % 6]));
        occupied |= setup->men[kind / 6][kind % 6];
    }
}

static char *next_line(char *line)
{
    line += strcspn(line, "\n");
    if (*line)
        *line++ = '\0';
    return line;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *list = text_of(data, size), *twin = next_line(list), *aim = next_line(twin);
    lg_language language = size % (LG_FIGURINES + 1);
    lg_setup setup;
    if (lg_setup_from_piece_list(&setup, list, language, NULL)) {
        require_apart(&setup);
        if (lg_setup_apply_twin(&setup, twin, language, NULL))
            require_apart(&setup);
    }
    lg_stipulation stipulation;
    if (lg_stipulation_read_aim(&stipulation, aim, NULL))
        require(stipulation.moves >= 0 && stipulation.moves <= LG_MAX_STIPULATED_MOVES);
    free(list);
    return 0;
}
