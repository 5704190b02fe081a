#include "coach/study.h"

#include <stdio.h>
#include <strings.h>

bool lg_stipulation_read_aim(lg_stipulation *stipulation, const char *text, lg_error *error)
{
    static const char *const limited[] = {"win in ", "win-in-"};
    stipulation->moves = 0;
    stipulation->aim = strcasecmp(text, lg_value_name(LG_DRAW)) == 0 ? LG_DRAW : LG_WIN;
    if (strcasecmp(text, lg_value_name(stipulation->aim)) == 0)
        return true;
    for (int i = 0; i < LG_COUNT_OF(limited); i++) {
        char *end;
        if (strncasecmp(text, limited[i], strlen(limited[i])) != 0)
            continue;
        long moves = strtol(text + strlen(limited[i]), &end, 10);
        if (*end || moves < 1 || moves > LG_MAX_STIPULATED_MOVES)
            break;
        stipulation->moves = (int)moves;
        return true;
    }
    return lg_fail(error, LG_ERROR_SYNTAX,
                   "'%.40s' is no aim: write win, draw, or win in N with N from 1 to %d", text,
                   LG_MAX_STIPULATED_MOVES);
}

const char *lg_stipulation_aim(const lg_stipulation *stipulation, char text[LG_AIM_SIZE])
{
    snprintf(text, LG_AIM_SIZE, "win in %d", stipulation->moves);
    return stipulation->moves ? text : lg_value_name(stipulation->aim);
}

lg_value lg_study_read_aim(const lg_pgn *pgn)
{
    const char *aim = lg_pgn_get_tag(pgn, "Aim");
    bool draws = aim ? strcasecmp(aim, lg_value_name(LG_DRAW)) == 0 : pgn->result == LG_DRAWN;
    return draws ? LG_DRAW : LG_WIN;
}

/* An aim in a composer's own words is to win, unless it seems to set a number of moves. */
bool lg_stipulation_of(const lg_pgn *pgn, lg_stipulation *stipulation, lg_error *error)
{
    const char *aim = lg_pgn_get_tag(pgn, "Aim"), *rule = lg_pgn_get_tag(pgn, "FiftyMoves");
    *stipulation =
        (lg_stipulation){lg_study_read_aim(pgn), 0, rule && strcasecmp(rule, "off") == 0};
    return !aim || !strpbrk(aim, "0123456789") ||
           lg_stipulation_read_aim(stipulation, aim, error) || lg_fail_within(error, "the Aim tag");
}
