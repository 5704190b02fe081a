/* A forged index of games may give wrong counts, but exploring it is safe. */
#include "coach/explorer.h"
#include "fuzz/fuzz.h"
#include "fuzz/stored.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    enum { STAMP_AT = 16 };
    static lg_exploration found;
    char path[LG_PATH_SIZE];
    uint64_t stamp = 0;
    if (size >= STAMP_AT + sizeof stamp)
        memcpy(&stamp, data + STAMP_AT, sizeof stamp);
    store_input("explored", "games.index", data, size, path);
    lg_explorer explorer;
    if (!lg_explorer_load(&explorer, path, stamp, &(uint32_t){0}, NULL))
        return 0;
    lg_position start = position_of(LG_ANTICHESS, NULL);
    memset(&found, 0, sizeof found);
    lg_explore(&explorer, &start, (lg_game_filter){size % 2 ? "anna" : NULL, LG_BLACK}, &found);
    require(found.games <= explorer.games.count);
    for (size_t i = 0; i < explorer.games.count; i++)
        require(strlen(lg_explorer_heading(&explorer, &explorer.games.items[i]).link) < size);
    lg_explorer_destroy(&explorer);
    return 0;
}
