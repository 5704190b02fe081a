/*
 * The book is a set of proofs, built in or from a library, most of them rooted after some opening
 * line. What they do not store is worked out when it is asked for: the loser's turns, forced moves,
 * and the trunk above the roots.
 */
#include "proof/book.h"

#include "proof/extract.h"
#include "proof/library.h"
#include "proof/strategy.h"
#include "rules/variant.h"

enum {
    MAX_LOADED_ENTRIES = 1 << 19, /* about 30 MB */
    MAX_INQUIRY_STEPS = 50000,
    MAX_INQUIRY_DEPTH = 160,
};

/* Giveaway and suicide are antichess but for castling rights, which are part of a position. */
static lg_book_section *section_of(lg_book *book, lg_rules rules)
{
    lg_variant variant = lg_is_plain_antichess(rules.variant) ? LG_ANTICHESS : rules.variant;
    return &book->sections[variant][rules.stalemate];
}

static bool add_file(lg_book *book, const lg_book_file *file, lg_error *error)
{
    const lg_position *root = &file->header.root;
    lg_book_section *section = section_of(book, root->rules);
    if (!section->trunk && !(section->trunk = lg_proof_create(root, LG_CLAIM_WIN, LG_WHITE, error)))
        return false;
    lg_position position = lg_position_start(root->rules);
    for (int ply = 0; ply < file->length; lg_play(&position, file->line[ply++]))
        if (!lg_proof_set_table(section->trunk, &position, error))
            return false;
    section->has_bare_roots |= file->length == 0;
    return lg_proof_set_table(section->trunk, root, error) &&
           LG_ARRAY_PUSH(&section->files, *file, error);
}

lg_book *lg_book_open_files(const lg_embedded_file *files, lg_stub_solver *solve, lg_error *error)
{
    lg_book *book = calloc(1, sizeof *book);
    bool ok = book || lg_fail_memory(error);
    if (ok)
        section_of(book, lg_rules_of(LG_ANTICHESS))->finisher.solve = solve;
    for (lg_book_file file; ok && files->name; files++)
        ok = lg_book_file_open(&file, files, error) && add_file(book, &file, error);
    if (ok)
        return book;
    lg_book_close(book);
    return NULL;
}

void lg_book_use_library(lg_book *book, lg_library *library)
{
    book->library = book->library ? book->library : library;
}

void lg_book_use_tables(lg_book *book, lg_tables *tables) { book->tables = tables; }

static void unload(lg_book_section *section)
{
    for (size_t i = 0; i < section->files.count; i++)
        lg_book_file_unload(&section->files.items[i]);
}

void lg_book_close(lg_book *book)
{
    for (int variant = 0; book && variant <= LG_CHESS; variant++)
        for (int rule = 0; rule <= LG_STALEMATE_DRAW; rule++) {
            lg_book_section *section = &book->sections[variant][rule];
            unload(section);
            lg_proof_destroy(section->trunk);
            lg_finisher_clear(&section->finisher);
            free(section->files.items);
        }
    free(book);
}

static void limit_memory(lg_book_section *section)
{
    uint64_t entries = 0;
    for (size_t i = 0; i < section->files.count; i++)
        entries += section->files.items[i].loaded ? section->files.items[i].loaded->count : 0;
    if (entries > MAX_LOADED_ENTRIES)
        unload(section);
}

/* Only before a stub is finished and after many were, so that a game keeps the one that it is in.
 */
static void limit_finished(lg_book_section *section)
{
    if (lg_finisher_size(&section->finisher) > MAX_LOADED_ENTRIES)
        lg_finisher_clear(&section->finisher);
}

/* A file for which there is no memory is tried again at the next call. */
lg_book_section *lg_book_section_for(lg_book *book, lg_rules rules)
{
    size_t count = book->library ? lg_library_refresh(book->library) : 0;
    for (; book->library_files < count; book->library_files++) {
        lg_book_file file = lg_library_file(book->library, book->library_files);
        if (!add_file(book, &file, NULL))
            break;
    }
    return section_of(book, rules);
}

/* No line leads to a bare root, so the trunk is also taken to reach one ply above itself. */
static bool is_on_trunk(const lg_book_section *section, const lg_position *position)
{
    if (section->trunk && lg_proof_has(section->trunk, position))
        return true;
    lg_move_list moves;
    if (!section->has_bare_roots || lg_proof_moves(position, &moves) != LG_ONGOING)
        return false;
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves.moves[i]);
        if (lg_proof_has(section->trunk, &after))
            return true;
    }
    return false;
}

bool lg_book_leads_on(lg_book *book, const lg_position *position)
{
    return is_on_trunk(lg_book_section_for(book, position->rules), position);
}

static lg_book_file *file_rooted_at(const lg_book_section *section, const lg_position *position)
{
    for (size_t i = 0; i < section->files.count; i++) {
        const lg_position *root = &section->files.items[i].header.root;
        if (root->key == position->key && lg_position_same(root, position) &&
            position->halfmove_clock <= root->halfmove_clock)
            return &section->files.items[i];
    }
    return NULL;
}

/* Does the book prove that `winner` wins? */
typedef struct lookup {
    lg_book_section *section;
    lg_color winner;
    int steps;
    int depth;
} lookup;

typedef struct finding {
    lg_move move;       /* the winner's, LG_TABLE_MOVE or a stub's */
    lg_book_file *file; /* one that holds the rest of the proof, or NULL */
} finding;

static bool wins(lookup *q, const lg_position *position, finding *found);

static bool wins_after(lookup *q, const lg_position *position, lg_move move)
{
    lg_position after = *position;
    lg_proof_play(&after, move);
    q->depth++;
    bool won = wins(q, &after, NULL);
    q->depth--;
    return won;
}

/* The first file that has a position always answers for it, so play cannot go in circles. */
static bool wins_by_file(lookup *q, const lg_position *position, finding *found)
{
    int clock = position->halfmove_clock;
    for (size_t i = 0; i < q->section->files.count; i++) {
        lg_book_file *file = &q->section->files.items[i];
        if (file->header.prover != q->winner || !lg_book_file_fetch(file, position, NULL) ||
            !file->loaded)
            continue;
        const lg_proof_entry *entry = lg_proof_find(file->loaded, position, LG_CHOICE_MOVE);
        if (!entry || (entry->move == LG_TABLE_MOVE && clock > 0))
            continue;
        if (lg_is_stub(entry->move) && clock + LG_STUB_RUN > LG_LAST_LIVE_CLOCK)
            continue;
        bool in_time = lg_is_stub(entry->move) || clock <= entry->clock ||
                       clock + file->header.longest_quiet_run <= LG_LAST_LIVE_CLOCK;
        *found = (finding){entry->move, in_time ? file : NULL};
        if (in_time || wins_after(q, position, found->move))
            return true;
    }
    return false;
}

static bool wins_by_trunk(lookup *q, const lg_position *position, const lg_move_list *moves,
                          finding *found)
{
    bool may_lead_on = q->section->has_bare_roots || is_on_trunk(q->section, position);
    for (int i = 0; i < moves->count && (may_lead_on || moves->count == 1); i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves->moves[i]);
        *found = (finding){moves->moves[i], NULL};
        if ((moves->count == 1 || is_on_trunk(q->section, &after)) &&
            wins_after(q, position, found->move))
            return true;
    }
    return false;
}

/* `found` may be NULL, which spares reading a file for the sake of its root. */
static bool wins(lookup *q, const lg_position *position, finding *found)
{
    lg_move_list moves;
    lg_result result = lg_proof_moves(position, &moves);
    if (result != LG_ONGOING)
        return result == lg_win_for(q->winner);
    if (position->halfmove_clock > LG_LAST_LIVE_CLOCK || ++q->steps > MAX_INQUIRY_STEPS ||
        q->depth > MAX_INQUIRY_DEPTH)
        return false;
    bool proving = position->turn == q->winner;
    const lg_book_file *rooted = file_rooted_at(q->section, position);
    if (rooted && found && !lg_embedded_load(rooted->source, NULL))
        return false;
    if (rooted && !(found && proving))
        return rooted->header.prover == q->winner;

    finding ignored;
    bool needs_move = found != NULL;
    found = found ? found : &ignored;
    lg_move stub;
    lg_move finished = lg_finisher_move(&q->section->finisher, position, q->winner, &stub);
    *found = (finding){finished == LG_TABLE_MOVE ? finished : stub, NULL};
    if (finished != LG_NO_MOVE)
        return true;
    bool indexed = (proving && moves.count > 1) || lg_proof_is_ending(position);
    /* The trunk gives a value without reading any file. */
    if (proving && !needs_move && is_on_trunk(q->section, position))
        return wins_by_trunk(q, position, &moves, found) ||
               (indexed && wins_by_file(q, position, found));
    if (indexed && wins_by_file(q, position, found))
        return true;
    if (proving)
        return wins_by_trunk(q, position, &moves, found);
    *found = (finding){0};
    for (int i = 0; i < moves.count; i++)
        if (!wins_after(q, position, moves.moves[i]))
            return false;
    return true;
}

static bool inquire(lg_book *book, const lg_position *position, lg_color winner, finding *found)
{
    lookup q = {.section = section_of(book, position->rules), .winner = winner};
    return wins(&q, position, found);
}

static lg_move finishing_move(lg_book *book, const lg_position *position, lg_move stub)
{
    lg_book_section *section = section_of(book, position->rules);
    lg_finisher *finisher = &section->finisher;
    if (lg_finisher_move(finisher, position, position->turn, NULL) == LG_NO_MOVE) {
        limit_finished(section);
        lg_finisher_add(finisher, position, stub, &(lg_verify_options){.tables = book->tables},
                        NULL);
    }
    return lg_finisher_move(finisher, position, position->turn, NULL);
}

lg_value lg_book_probe(lg_book *book, const lg_position *position, lg_move *move)
{
    finding found = {0};
    if (move)
        *move = LG_NO_MOVE;
    lg_book_section *section = lg_book_section_for(book, position->rules);
    if (section->files.count == 0)
        return LG_UNKNOWN;
    limit_memory(section);
    if (!inquire(book, position, position->turn, move ? &found : NULL))
        return inquire(book, position, lg_opponent(position->turn), NULL) ? LG_LOSS : LG_UNKNOWN;
    if (!move || found.move == LG_TABLE_MOVE)
        return LG_WIN;
    *move = lg_is_stub(found.move) ? finishing_move(book, position, found.move) : found.move;
    return *move == LG_NO_MOVE && lg_is_stub(found.move) ? LG_UNKNOWN : LG_WIN;
}

void lg_book_follow(lg_book *book, const lg_game *game)
{
    int last = book->way_out.ply;
    if (last <= game->plies && game->positions[last].key == book->way_out.key)
        return;
    for (int ply = 0; ply < game->plies; ply++) {
        const lg_position *position = &game->positions[ply];
        bool is_above_files = lg_book_leads_on(book, position) &&
                              !file_rooted_at(section_of(book, position->rules), position);
        if (!is_above_files && lg_book_probe(book, position, &(lg_move){0}) == LG_UNKNOWN) {
            book->way_out.ply = ply;
            book->way_out.key = position->key;
            return;
        }
    }
}

/* Copies into `proof` what shows a position, which the book knows, to be won. */
static bool gather(lg_book *book, lg_proof *proof, const lg_position *position, uint64_t limit,
                   const lg_cancel *cancel, lg_error *error)
{
    lg_move_list moves;
    finding found = {0};
    if (lg_proof_moves(position, &moves) != LG_ONGOING || lg_proof_has(proof, position))
        return true;
    if (!inquire(book, position, proof->prover, &found))
        return lg_proof_fault(error, position, "the book could not be read here");
    if (lg_ends_line(found.move))
        return lg_proof_set_move(proof, position, found.move, error);
    if (found.file) {
        lg_extraction from = {found.file->loaded, lg_book_file_fetch, found.file, limit, cancel};
        return lg_proof_copy_reached(proof, position, &from, error);
    }
    if (found.move != LG_NO_MOVE && !lg_proof_set_move(proof, position, found.move, error))
        return false;
    if (!lg_proof_branches(proof, position, found.move, &moves, error))
        return false;
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves.moves[i]);
        if (!gather(book, proof, &after, limit, cancel, error))
            return false;
    }
    return true;
}

/* An empty proof of what the book says of the position. */
static lg_proof *claim_of(lg_book *book, const lg_position *position, lg_error *error)
{
    lg_value value = lg_book_probe(book, position, NULL);
    if (value == LG_UNKNOWN) {
        lg_error_set(error, LG_ERROR_UNSUPPORTED, "the book has no proof of this position");
        return NULL;
    }
    lg_color winner = value == LG_WIN ? position->turn : lg_opponent(position->turn);
    return lg_proof_create(position, LG_CLAIM_WIN, winner, error);
}

/* With a `limit` on its positions, it is also not worth a second stub, or building tablebases. */
static bool gather_whole(lg_book *book, lg_proof *proof, uint64_t limit,
                         const lg_verify_options *options, lg_error *error)
{
    lg_book_section *section = section_of(book, proof->root.rules);
    bool ok = gather(book, proof, &proof->root, limit, &options->hooks.cancel, error) &&
              (limit || lg_proof_stub_move(proof) != LG_LEANING_STUB_MOVE ||
               lg_stubs_prepare(options, error)) &&
              lg_outline_expand(proof, &section->finisher, limit ? 1 : SIZE_MAX, options, error);
    limit_memory(section);
    if (!limit)
        limit_finished(section);
    return ok;
}

lg_proof *lg_book_gather(lg_book *book, const lg_position *position,
                         const lg_verify_options *options, lg_error *error)
{
    lg_proof *proof = claim_of(book, position, error);
    if (proof && gather_whole(book, proof, 0, options, error))
        return proof;
    lg_proof_destroy(proof);
    return NULL;
}

lg_proof *lg_book_proof(lg_book *book, const lg_position *position, lg_tables *tables,
                        const lg_cancel *cancel, lg_error *error)
{
    lg_verify_options options = lg_verify_options_of(tables, cancel);
    lg_proof *proof = lg_book_gather(book, position, &options, error);
    if (proof && lg_proof_finish_with(proof, &options, error))
        return proof;
    lg_proof_destroy(proof);
    return NULL;
}

/* The size of the largest file that the trunk leads to from a won position, by the headers. */
static uint64_t largest_part(lookup *q, const lg_position *position)
{
    const lg_book_file *file = file_rooted_at(q->section, position);
    if (file)
        return file->header.size;
    lg_move_list moves;
    finding found;
    if (!is_on_trunk(q->section, position) || lg_proof_moves(position, &moves) != LG_ONGOING ||
        ++q->steps > MAX_INQUIRY_STEPS || q->depth > MAX_INQUIRY_DEPTH)
        return 0;
    if (position->turn == q->winner) {
        if (!wins_by_trunk(q, position, &moves, &found))
            return 0;
        moves = (lg_move_list){.count = 1, .moves = {found.move}};
    }
    uint64_t largest = 0;
    q->depth++;
    for (int i = 0; i < moves.count; i++) {
        lg_position after = *position;
        lg_proof_play(&after, moves.moves[i]);
        uint64_t size = largest_part(q, &after);
        largest = size > largest ? size : largest;
    }
    q->depth--;
    return largest;
}

bool lg_book_proof_size(lg_book *book, const lg_position *position, uint64_t limit, uint64_t *size)
{
    lg_book_section *section = section_of(book, position->rules);
    const lg_book_file *file = file_rooted_at(section, position);
    if (file) {
        *size = file->header.size;
        return true;
    }
    lg_proof *proof = claim_of(book, position, NULL);
    *size = 0;
    if (!proof)
        return false;
    *size = largest_part(&(lookup){.section = section, .winner = proof->prover}, position);
    bool counted = false;
    if (!limit || *size <= limit) {
        counted =
            gather_whole(book, proof, limit, &(lg_verify_options){.tables = book->tables}, NULL);
        *size = counted ? proof->count : limit + proof->count;
    }
    lg_proof_destroy(proof);
    return counted;
}

bool lg_book_starts_outline(lg_book *book, const lg_position *position)
{
    const lg_book_file *file = file_rooted_at(section_of(book, position->rules), position);
    return file && lg_is_outline(&file->header);
}

lg_move lg_book_defence(lg_book *book, const lg_position *position, uint64_t limit)
{
    lg_move_list moves;
    lg_proof_moves(position, &moves);
    lg_move best = moves.count == 1 ? moves.moves[0] : LG_NO_MOVE;
    uint64_t largest = 0;
    for (int i = 0; moves.count > 1 && i < moves.count && largest <= 2 * limit; i++) {
        lg_position after = *position;
        uint64_t size;
        lg_proof_play(&after, moves.moves[i]);
        if (lg_book_probe(book, &after, NULL) != LG_WIN)
            continue;
        lg_book_proof_size(book, &after, limit, &size);
        if (best == LG_NO_MOVE || size > largest) {
            best = moves.moves[i];
            largest = size;
        }
    }
    return best;
}
