/* An explorer's arrays as they are, between a header and a checksum. */
#include "base/file.h"
#include "coach/explorer.h"

const lg_format lg_explorer_format = {"index of games", "LGGAMES", 8, 4, .version = 1};

typedef struct explorer_header {
    char magic[8];
    uint32_t version, failures;
    uint64_t stamp;
    uint32_t plies, games, text, spare;
} explorer_header;

static uint64_t size_of(const explorer_header *header)
{
    return sizeof *header + (uint64_t)header->plies * sizeof(uint64_t) +
           (uint64_t)header->games * sizeof(lg_explored_game) + header->text + LG_CHECKSUM_SIZE;
}

bool lg_explorer_save(const lg_explorer *explorer, const char *path, uint64_t stamp,
                      uint32_t failures, lg_error *error)
{
    explorer_header header = {.failures = failures,
                              .stamp = stamp,
                              .plies = (uint32_t)explorer->plies.count,
                              .games = (uint32_t)explorer->games.count,
                              .text = (uint32_t)explorer->text.length};
    lg_stored_stamp(&lg_explorer_format, &header);
    lg_buffer file = {0};
    lg_buffer_add(&file, &header, sizeof header);
    if (header.plies) {
        lg_buffer_add(&file, explorer->plies.items, header.plies * sizeof(uint64_t));
        lg_buffer_add(&file, explorer->games.items, header.games * sizeof(lg_explored_game));
        lg_buffer_add(&file, explorer->text.bytes, header.text);
    }
    lg_buffer_add(&file, &(uint64_t){0}, LG_CHECKSUM_SIZE);
    bool ok = !file.failed || lg_fail_memory(error);
    if (ok)
        lg_stored_seal(file.bytes, file.length);
    ok = ok && lg_stored_may_replace(&lg_explorer_format, path, error) &&
         lg_file_write_unsynced(path, file.bytes, file.length, error);
    lg_buffer_destroy(&file);
    return ok;
}

static bool is_consistent(const lg_explorer *explorer)
{
    for (size_t i = 0; i < explorer->games.count; i++) {
        const lg_explored_game *game = &explorer->games.items[i];
        if ((uint64_t)game->first_ply + game->plies > explorer->plies.count ||
            game->text >= explorer->text.length || game->result > LG_DRAWN)
            return false;
    }
    return !explorer->text.length || explorer->text.bytes[explorer->text.length - 1] == '\0';
}

static bool adopt(lg_explorer *explorer, uint64_t stamp, uint32_t *failures, lg_error *error)
{
    const explorer_header *header = explorer->mapped;
    if (!lg_stored_check(&lg_explorer_format, header, explorer->mapped_size, error))
        return false;
    if (explorer->mapped_size < sizeof *header || size_of(header) != explorer->mapped_size)
        return lg_stored_damaged(&lg_explorer_format, error);
    if (header->stamp != stamp)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "the games have changed");
    *failures = header->failures;
    explorer->plies.items = (uint64_t *)(header + 1);
    explorer->plies.count = header->plies;
    explorer->games.items = (lg_explored_game *)(explorer->plies.items + header->plies);
    explorer->games.count = header->games;
    explorer->text = (lg_buffer){.bytes = (char *)(explorer->games.items + header->games),
                                 .length = header->text};
    return is_consistent(explorer) || lg_stored_damaged(&lg_explorer_format, error);
}

bool lg_explorer_load(lg_explorer *explorer, const char *path, uint64_t stamp, uint32_t *failures,
                      lg_error *error)
{
    *explorer = (lg_explorer){0};
    if ((explorer->mapped = lg_file_map(path, &explorer->mapped_size, error)) &&
        adopt(explorer, stamp, failures, error))
        return true;
    lg_explorer_destroy(explorer);
    return false;
}
