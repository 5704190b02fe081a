#include "cli/jobs/job.h"

#include "cli/status/annex.h"
#include "cli/status/node.h"
#include "proof/book_file.h"

#include <largesse/fen.h>

#include <errno.h>
#include <sys/stat.h>
#include <unistd.h>

enum { VERSION = 1, MOST_BYTES = 1 << 26 };

const char *job_state_name(job_state state)
{
    static const char *const names[] = {"proved",  "refuted", "running", "stopped",
                                        "damaged", "missing", "split"};
    return names[state];
}

bool job_place(job *self, const char *folder, const char *name, lg_error *error)
{
    if (strlen(folder) >= sizeof self->folder || strlen(name) >= sizeof self->name)
        return lg_fail(error, LG_ERROR_LIMIT, "the path %.60s... is too long", folder);
    memmove(self->folder, folder, strlen(folder) + 1);
    memmove(self->name, name, strlen(name) + 1);
    return true;
}

const char *job_path(const job *self, const char *ending, char path[LG_PATH_SIZE])
{
    size_t length = strlen(self->folder);
    bool needs_slash = length > 0 && self->folder[length - 1] != '/';
    lg_path_format(path, NULL, "%s%s%s%s", self->folder, needs_slash ? "/" : "", self->name,
                   ending);
    return path;
}

bool job_has(const job *self, const char *ending)
{
    char path[LG_PATH_SIZE];
    return access(job_path(self, ending, path), F_OK) == 0;
}

const char *job_title(const job *self, const char *line, char title[SEARCH_TITLE_SIZE])
{
    lg_game game = {0};
    lg_position start = lg_position_start(self->position.rules);
    bool fits = lg_game_init(&game, &start, NULL) && lg_play_line_name(&game, line, NULL) &&
                lg_book_line_leads_to(&game, &self->position);
    if (fits)
        lg_line_to_san(&start, game.moves, game.plies, LG_ENGLISH, title, SEARCH_TITLE_SIZE);
    lg_game_destroy(&game);
    return fits ? title : NULL;
}

static bool question_from_json(job *self, json_t *json, const char *kind, int latest,
                               lg_error *error)
{
    int version;
    const char *variant_name, *stalemate_name, *fen, *attacker;
    lg_variant variant;
    lg_stalemate stalemate;
    if (json_unpack(json, "{s:i}", kind, &version) == 0 && version > latest)
        return lg_fail(error, LG_ERROR_DAMAGED, "it is of version %d, from a later Largesse",
                       version);
    if (json_unpack(json, "{s:i, s:s, s:s, s:s, s:s}", kind, &version, "variant", &variant_name,
                    "stalemate", &stalemate_name, "fen", &fen, "attacker", &attacker) != 0)
        return lg_fail(error, LG_ERROR_DAMAGED, "not a whole %s file", kind);
    return lg_variant_from_name(variant_name, &variant, error) &&
           lg_stalemate_from_name(stalemate_name, &stalemate, error) &&
           lg_color_from_name(attacker, &self->attacker, error) &&
           lg_position_from_fen(&self->position, (lg_rules){variant, stalemate}, fen, error);
}

json_t *job_read_question(job *self, const char *path, const char *kind, int version,
                          lg_error *error)
{
    size_t size;
    char *text = lg_file_read(path, MOST_BYTES, &size, error);
    if (!text)
        return NULL;
    json_t *json = json_loadb(text, size, 0, NULL);
    free(text);
    if (question_from_json(self, json, kind, version, error))
        return json;
    json_decref(json);
    lg_error_prefix(error, "%s", path);
    return NULL;
}

bool job_write_question(const job *self, const char *path, const char *kind, int version,
                        json_t *more, lg_error *error)
{
    lg_rules rules = self->position.rules;
    json_t *json = json_joined(
        json_pack("{s:i, s:s, s:s, s:o, s:s}", kind, version, "variant",
                  lg_variant_name(rules.variant), "stalemate", lg_stalemate_name(rules.stalemate),
                  "fen", fen_to_json(&self->position), "attacker", lg_color_name(self->attacker)),
        more);
    lg_draft draft;
    bool written = json ? lg_draft_open(&draft, path, error) : lg_fail_memory(error);
    if (written) {
        json_dumpf(json, draft.stream, JSON_INDENT(1));
        (void)fputc('\n', draft.stream);
        written = lg_draft_commit(&draft, error);
    }
    json_decref(json);
    return written;
}

bool job_read(job *self, const char *path, lg_error *error)
{
    char folder[LG_PATH_SIZE], name[LG_PATH_SIZE];
    const char *file = lg_path_name(path), *ending = strrchr(file, '.');
    if (!ending || ending == file || strcmp(ending, ".job") != 0)
        return lg_fail(error, LG_ERROR_SYNTAX, "%s: a job's name ends in .job", path);
    *self = (job){0};
    json_t *json = job_read_question(self, path, "largesse-job", VERSION, error);
    json_decref(json);
    return json && lg_path_format(folder, error, "%.*s", (int)(file - path), path) &&
           lg_path_format(name, error, "%.*s", (int)(ending - file), file) &&
           job_place(self, folder, name, error);
}

bool job_write(const job *self, lg_error *error)
{
    char path[LG_PATH_SIZE];
    return job_write_question(self, job_path(self, ".job", path), "largesse-job", VERSION,
                              json_object(), error);
}

static job_state state_of_proof(const job *self, uint64_t *positions)
{
    char path[LG_PATH_SIZE];
    size_t size;
    lg_proof_file file;
    const void *bytes = lg_file_map(job_path(self, ".lgp", path), &size, NULL);
    bool fits = bytes && lg_stored_check(&lg_proof_format, bytes, size, NULL) &&
                lg_proof_file_open(&file, bytes, size, NULL) && file.claim == LG_CLAIM_WIN &&
                cli_win_serves(&file.root, &self->position);
    lg_file_unmap(bytes, size);
    if (fits && positions)
        *positions = file.size;
    return !fits ? JOB_DAMAGED : file.prover == self->attacker ? JOB_PROVED : JOB_REFUTED;
}

bool job_is_running(const job *self)
{
    char checkpoint[LG_PATH_SIZE];
    return annex_is_locked(job_path(self, ".checkpoint", checkpoint));
}

job_state job_state_of(const job *self, uint64_t *size)
{
    char checkpoint[LG_PATH_SIZE];
    job_state state = job_has(self, ".lgp")       ? state_of_proof(self, size)
                      : job_has(self, ".refuted") ? JOB_REFUTED
                                                  : JOB_MISSING;
    if (job_state_is_result(state))
        return state;
    if (job_has(self, ".json"))
        return JOB_SPLIT;
    if (job_is_running(self))
        return JOB_RUNNING;
    struct stat file;
    bool has_run = stat(job_path(self, ".checkpoint", checkpoint), &file) == 0 &&
                   file.st_nlink == 1; /* see job_seed() */
    return state == JOB_MISSING && has_run ? JOB_STOPPED : state;
}

job_effort job_effort_of(const job *self)
{
    char path[LG_PATH_SIZE];
    job asked = *self;
    json_t *json = annex_read(job_path(self, ".checkpoint", path), "status", NULL);
    if (!json)
        json = job_read_question(&asked, job_path(self, ".effort", path), "largesse-effort",
                                 VERSION, NULL);
    job_effort effort = {(double)node_count(node_number(json, "nodes")),
                         (double)node_count(node_number(json, "seconds") * 1000) / 1000};
    json_decref(json);
    return effort;
}

bool job_write_effort(const job *self, job_effort effort, lg_error *error)
{
    char path[LG_PATH_SIZE];
    json_t *more =
        json_pack("{s:o, s:f}", "nodes", count_to_json(effort.nodes), "seconds", effort.seconds);
    return job_write_question(self, job_path(self, ".effort", path), "largesse-effort", VERSION,
                              more, error);
}

/* A checkpoint is only ever replaced, so a link serves as a copy until the job has its own. */
void job_seed(const job *self, const job *parent)
{
    char from[LG_PATH_SIZE], to[LG_PATH_SIZE];
    job_path(self, ".checkpoint", to);
    if (link(job_path(parent, ".checkpoint", from), to) == 0 || errno == EEXIST)
        lg_make_folders(job_path(self, ".checkpoint" ANNEX_ENDING, to), NULL);
}

void job_remove_checkpoint(const job *self)
{
    char checkpoint[LG_PATH_SIZE];
    if (!job_is_running(self) &&
        lg_checkpoint_remove(job_path(self, ".checkpoint", checkpoint), NULL))
        annex_tidy(checkpoint);
}
