#include "tablebase/dtm.h"

#include "base/error.h"
#include "tablebase/probe.h"
#include "tablebase/restore.h"
#include "tablebase/retrograde.h"

#include <unistd.h>

static const char *path_of(const lg_tables *tables, lg_class key, char path[LG_PATH_SIZE])
{
    char name[LG_CLASS_NAME_SIZE];
    lg_path_format(path, NULL, "%s/%s.dtm", tables->folder, lg_class_name(key, name));
    return path;
}

/* With the lock held. A file that fails is only warned of where it is about to be built again. */
static const lg_dtm_file *fetch(lg_tables *tables, lg_class key, bool warns)
{
    lg_dtm_file *file = &lg_registry_entry_of(tables, key)->dtm;
    char path[LG_PATH_SIZE];
    lg_error error;
    if (!file->bytes && tables->folder[0] && access(path_of(tables, key, path), F_OK) == 0 &&
        !lg_dtm_file_open(file, path, key, tables->options.stalemate, &error) && warns)
        lg_registry_warn(tables, error.message, "it is built again");
    return file->bytes ? file : NULL;
}

static const lg_dtm_file *fetch_alone(lg_tables *tables, lg_class key, bool warns)
{
    pthread_mutex_lock(&tables->dtm_lock);
    const lg_dtm_file *file = fetch(tables, key, warns);
    pthread_mutex_unlock(&tables->dtm_lock);
    return file;
}

bool lg_dtm_is_built(lg_tables *tables, lg_class key) { return fetch_alone(tables, key, false); }

bool lg_dtm_is_near(lg_tables *tables, lg_class key)
{
    enum { FEW_MISSING = 12 }; /* classes of four men, of this one and those it can turn into */
    if (!lg_class_is_live(key) || lg_class_men(key) > LG_TABLES_DTM_MEN)
        return false;
    lg_class family[LG_MAX_CLASSES];
    int missing = 0;
    for (int i = lg_class_add_family(family, 0, key); i-- > 0;)
        missing +=
            lg_class_men(family[i]) > LG_TABLES_SMALL_MEN && !lg_dtm_is_built(tables, family[i]);
    return missing <= FEW_MISSING;
}

uint8_t *lg_dtm_unpack(lg_tables *tables, const lg_layout *layout, lg_color side, lg_error *error)
{
    return lg_dtm_file_unpack(fetch_alone(tables, layout->key, false), layout, side, error);
}

/* Once it is saved the file stands in for the bytes, of which a family has hundreds of megabytes.
 */
static void keep(lg_tables *tables, lg_class key, lg_dtm_file *packed)
{
    char path[LG_PATH_SIZE];
    lg_registry_save(tables, &lg_dtm_format, path_of(tables, key, path), packed->bytes,
                     packed->size);
    pthread_mutex_lock(&tables->dtm_lock);
    if (fetch(tables, key, false))
        lg_dtm_file_close(packed);
    else
        lg_registry_entry_of(tables, key)->dtm = *packed;
    pthread_mutex_unlock(&tables->dtm_lock);
}

typedef struct builder {
    lg_tables *tables;
    lg_restorer restorer;
    lg_workspace workspace;
    const lg_cancel *cancel;
} builder;

/* Points `successors` to copies that have distances for every side that has values. */
static bool add_distances(lg_tables *tables, lg_successors *successors, lg_values *copies,
                          lg_error *error)
{
    bool ok = true;
    for (int i = 0; i < successors->count; i++) {
        copies[i] = *successors->values[i];
        successors->values[i] = &copies[i];
        for (int side = LG_WHITE; ok && side <= LG_BLACK; side++)
            if (copies[i].wdl[side])
                ok = (copies[i].distance[side] =
                          lg_dtm_unpack(tables, &copies[i].layout, side, error)) != NULL;
    }
    return ok;
}

static bool build_class(builder *self, lg_class key, lg_error *error)
{
    const lg_tables_options *own = &self->tables->options;
    lg_retrograde_options options = {.stalemate = own->stalemate,
                                     .threads = own->threads,
                                     .cancel = self->cancel,
                                     .metric = LG_DTM};
    lg_successors successors;
    lg_values copies[2 * LG_MAX_SUCCESSORS];
    lg_solved_class solution;
    lg_dtm_file packed;
    if (!lg_restore_successors(&self->restorer, key, &successors, error))
        return false;
    bool ok = add_distances(self->tables, &successors, copies, error) &&
              lg_retrograde(key, &successors, &options, &self->workspace, &solution, error) &&
              lg_dtm_file_pack(&packed, &solution.values, own->stalemate, error);
    for (int i = 0; i < successors.count; i++) {
        free(copies[i].distance[LG_WHITE]);
        free(copies[i].distance[LG_BLACK]);
    }
    if (ok)
        keep(self->tables, key, &packed);
    return ok;
}

bool lg_tables_build_dtm(lg_tables *tables, lg_material material, const lg_tables_hooks *hooks,
                         lg_error *error)
{
    lg_class key, family[LG_MAX_CLASSES];
    if (!lg_class_from_material(material, &key, error))
        return false;
    if (lg_class_men(key) > LG_TABLES_DTM_MEN)
        return lg_fail(error, LG_ERROR_LIMIT, "distances to the end are for up to %d men",
                       LG_TABLES_DTM_MEN);
    bool ok = lg_tables_build(tables, material, hooks, error);
    int count = lg_class_add_family(family, 0, key), missing = 0;
    for (int i = 0; i < count; i++)
        if (!fetch_alone(tables, family[i], true))
            family[missing++] = family[i];

    builder self = {tables,
                    {.tables = tables, .threads = tables->options.threads},
                    .cancel = hooks ? &hooks->cancel : NULL};
    for (int i = 0; ok && i < missing; i++) {
        char name[LG_CLASS_NAME_SIZE];
        ok = build_class(&self, family[i], error);
        if (ok && hooks && hooks->on_progress)
            hooks->on_progress(hooks->context, lg_class_name(family[i], name), i + 1, missing);
    }
    lg_workspace_destroy(&self.workspace);
    lg_restorer_destroy(&self.restorer);
    return ok;
}

static lg_tb_score stored_score(lg_tables *tables, const lg_position *position, lg_wdl wdl)
{
    lg_address address = lg_address_of(tables, position);
    if (!address.table)
        return LG_TB_SCORE_ABSENT;
    const lg_layout *layout = &address.table->layout;
    pthread_mutex_lock(&tables->dtm_lock);
    const lg_dtm_file *file = fetch(tables, layout->key, false);
    const uint8_t *plies =
        file ? lg_dtm_cache_get(&tables->dtm_cache, file, layout, address.side) : NULL;
    lg_tb_score score = plies ? lg_tb_score_in(wdl, plies[address.index]) : LG_TB_SCORE_ABSENT;
    pthread_mutex_unlock(&tables->dtm_lock);
    return score;
}

/* Captures are played out, which settles en passant. */
static lg_tb_score score_of(lg_tables *tables, const lg_position *position)
{
    lg_wdl wdl = lg_tables_wdl(tables, position, LG_TABLES_DTM_MEN);
    if (wdl == LG_WDL_ABSENT)
        return LG_TB_SCORE_ABSENT;
    if (wdl == LG_WDL_DRAW || !lg_class_is_live(lg_class_of(position)))
        return lg_tb_score_in(wdl, 0);
    lg_move captures[LG_MAX_MOVES];
    int count = tables->movegen->captures(position, captures);
    lg_tb_score best = count ? -LG_TB_SCORE_NOW : stored_score(tables, position, wdl);
    for (int i = 0; i < count; i++) {
        lg_position next;
        tables->movegen->play(position, captures[i], &next);
        best = lg_max(best, lg_tb_score_backed_up(score_of(tables, &next)));
    }
    return best;
}

static int signed_plies(lg_tb_score score)
{
    int plies = lg_tb_score_plies(score);
    return score == LG_TB_SCORE_ABSENT ? LG_NO_DTM : score < 0 ? -plies : plies;
}

int lg_dtm_of(lg_tables *tables, const lg_position *position)
{
    return signed_plies(score_of(tables, position));
}

int lg_dtm_of_move(lg_tables *tables, const lg_position *position, lg_move move)
{
    lg_position next = *position;
    lg_play(&next, move);
    return signed_plies(lg_tb_score_backed_up(score_of(tables, &next)));
}

static bool is_lost_in_time(lg_tables *tables, const lg_position *position)
{
    lg_ending ending;
    return lg_tables_probe(tables, position, &ending, NULL, NULL) && ending.value == LG_LOSS;
}

lg_move lg_dtm_best_move(lg_tables *tables, const lg_position *position, bool fifty_moves_off)
{
    lg_move_list legal;
    lg_legal_moves(position, &legal);
    lg_move best = LG_NO_MOVE;
    lg_tb_score best_score = -LG_TB_SCORE_ABSENT;
    for (int i = 0; i < legal.count; i++) {
        lg_position next = *position;
        lg_play(&next, legal.moves[i]);
        lg_tb_score score = lg_tb_score_backed_up(score_of(tables, &next));
        if (score == LG_TB_SCORE_ABSENT)
            return LG_NO_MOVE;
        if (score > best_score &&
            (score <= 0 || fifty_moves_off || is_lost_in_time(tables, &next))) {
            best = legal.moves[i];
            best_score = score;
        }
    }
    return best;
}

bool lg_tables_dtm(lg_tables *tables, const lg_position *position, int *dtm)
{
    *dtm = lg_dtm_of(tables, position);
    return *dtm != LG_NO_DTM;
}

bool lg_dtm_prepare(lg_tables *tables, const lg_position *position, const lg_tables_hooks *hooks,
                    lg_error *error)
{
    lg_class key = lg_tables_apply(tables, position) ? lg_class_of(position) : 0;
    return lg_dtm_is_near(tables, key)
               ? lg_tables_build_dtm(tables, lg_material_of(position), hooks, error)
               : lg_tables_prepare(tables, position, hooks, error);
}
