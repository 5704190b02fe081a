#include "api/game_index.h"

/* No other list or file is answered meanwhile, and on the static site no move. */
enum { SLICE_MS = 500 };

typedef struct game_id {
    char text[ID_SIZE];
} game_id;

struct game_index {
    lg_explorer explorer;
    unsigned rewrites;
    int64_t newest, oldest; /* the numbers between which every row has been seen; 0 before any */
    bool is_whole;
    LG_ARRAY(game_id) unfinished;
};

static void clear(game_index *self)
{
    lg_explorer_destroy(&self->explorer);
    free(self->unfinished.items);
    *self = (game_index){0};
}

void game_index_destroy(game_index *self)
{
    if (self)
        clear(self);
    free(self);
}

typedef struct update {
    game_index *index;
    api_request *request;
    int64_t seen; /* the newest row before this update */
    bool failed;
} update;

/* A damaged game is passed over: the list of games names it. */
static bool take_row(void *context, const store_row *row)
{
    update *self = context;
    lg_error *error = &self->request->why.error;
    session game;
    if (!row->record && strcmp(row->result, "*") == 0) {
        game_id id;
        snprintf(id.text, sizeof id.text, "%s", row->id);
        self->failed |= !LG_ARRAY_PUSH(&self->index->unfinished, id, error);
    } else if (store_read_row(row, &game, &(refusal){0})) {
        lg_game_heading heading = {{row->names[0], row->names[1]},
                                   {row->keys[0], row->keys[1]},
                                   row->id,
                                   row->created,
                                   session_result(&game)};
        self->failed |= game.game.plies > 0 &&
                        !lg_explorer_add(&self->index->explorer, &game.game, &heading, error);
        session_destroy(&game);
    }
    return !self->failed;
}

static bool take_newer(void *context, const store_row *row)
{
    update *self = context;
    self->index->newest = row->number > self->index->newest ? row->number : self->index->newest;
    return row->number > self->seen && take_row(self, row);
}

static bool take_older(void *context, const store_row *row)
{
    update *self = context;
    const session_host *host = self->request->api->games->host;
    self->index->newest = self->index->newest ? self->index->newest : row->number;
    self->index->oldest = row->number;
    self->index->is_whole = host->now_ms(host->context) < self->request->now + SLICE_MS;
    return take_row(self, row) && self->index->is_whole;
}

static bool scan(update *self, store_query query, store_visitor *visit)
{
    store *archive = self->request->api->archive;
    query.backwards = true;
    return archive->scan(archive, &query, visit, self, &self->request->why) &&
           (!self->failed || refuse_memory(&self->request->why));
}

static bool catch_up(update *self)
{
    game_index *index = self->index;
    game_id *unfinished = index->unfinished.items;
    size_t count = index->unfinished.count;
    memset(&index->unfinished, 0, sizeof index->unfinished);
    bool ok = true;
    for (size_t i = 0; ok && i < count; i++)
        ok = scan(self, (store_query){STORE_BY_ID, .keys = {unfinished[i].text}}, take_row);
    free(unfinished);
    if (ok && index->newest)
        ok = scan(self, (store_query){STORE_BY_NUMBER, .least = self->seen + 1, .most = INT64_MAX},
                  take_newer);
    if (!ok || (index->is_whole && index->newest))
        return ok;
    index->is_whole = true;
    return scan(
        self, (store_query){STORE_BY_NUMBER, .most = index->oldest ? index->oldest - 1 : INT64_MAX},
        take_older);
}

static unsigned rewrites_of(const open_games *games)
{
    games->host->lock(games->host->context);
    unsigned rewrites = games->rewrites;
    games->host->unlock(games->host->context);
    return rewrites;
}

const lg_explorer *game_index_update(api_request *request, bool *is_whole)
{
    api *owner = request->api;
    if (!owner->index && !(owner->index = calloc(1, sizeof *owner->index))) {
        refuse_memory(&request->why);
        return NULL;
    }
    game_index *index = owner->index;
    unsigned rewrites = rewrites_of(owner->games);
    if (index->rewrites != rewrites)
        clear(index);
    index->rewrites = rewrites;
    bool ok = catch_up(&(update){index, request, index->newest, false});
    *is_whole = index->is_whole;
    if (!ok)
        clear(index);
    return ok ? &index->explorer : NULL;
}
