#include "notation/pgn_tree.h"

#include "base/error.h"
#include "notation/utf8.h"

#include <largesse/fen.h>

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <time.h>

/* More than any position has moves, and few enough to walk past at every addition. */
enum { MOST_ALTERNATIVES = 1000 };

lg_pgn *lg_pgn_create(const lg_position *start, lg_error *error)
{
    lg_pgn *pgn = malloc(sizeof *pgn);
    lg_pgn_node *root = malloc(sizeof *root);
    if (!pgn || !root) {
        free(pgn);
        free(root);
        lg_fail_memory(error);
        return NULL;
    }
    *root = (lg_pgn_node){.position = *start};
    *pgn = (lg_pgn){.root = root, .node_count = 1};
    return pgn;
}

lg_pgn *lg_pgn_from_game(const lg_game *game, lg_error *error)
{
    lg_pgn *pgn = lg_pgn_create(&game->positions[0], error);
    lg_pgn_node *node = pgn ? pgn->root : NULL;
    for (int ply = 0; node && ply < game->plies; ply++)
        node = lg_pgn_add_move(pgn, node, game->moves[ply], error);
    if (!node) {
        lg_pgn_destroy(pgn);
        return NULL;
    }
    pgn->result = lg_game_outcome(game).result;
    return pgn;
}

void lg_pgn_destroy(lg_pgn *pgn)
{
    if (!pgn)
        return;
    /* Without recursion, since a line can be deeper than a thread's stack. */
    for (lg_pgn_node *node = pgn->root; node;) {
        lg_pgn_node *child = node->next, *parent = node->parent;
        if (child) {
            node->next = child->alternative;
        } else {
            free(node->preface);
            free(node->comment);
            free(node);
        }
        node = child ? child : parent;
    }
    for (int i = 0; i < pgn->tag_count; i++) {
        free(pgn->tags[i].name);
        free(pgn->tags[i].value);
    }
    free(pgn->tags);
    free(pgn);
}

const lg_pgn_node *lg_pgn_node_after(const lg_pgn_node *node)
{
    if (node->next)
        return node->next;
    while (node && !node->alternative)
        node = node->parent;
    return node ? node->alternative : NULL;
}

bool lg_pgn_main_line(const lg_pgn *pgn, lg_game *game, lg_error *error)
{
    if (!lg_game_init(game, &pgn->root->position, error))
        return false;
    for (const lg_pgn_node *node = pgn->root->next; node; node = node->next) {
        if (!lg_game_play(game, node->move, error)) {
            lg_game_destroy(game);
            return false;
        }
    }
    return true;
}

static lg_pgn_tag *find_tag(const lg_pgn *pgn, const char *name)
{
    for (int i = 0; i < pgn->tag_count; i++)
        if (strcasecmp(pgn->tags[i].name, name) == 0)
            return &pgn->tags[i];
    return NULL;
}

const char *lg_pgn_get_tag(const lg_pgn *pgn, const char *name)
{
    const lg_pgn_tag *tag = find_tag(pgn, name);
    return tag ? tag->value : NULL;
}

#define LETTERS "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz"

static lg_pgn_tag *add_tag(lg_pgn *pgn, const char *name, lg_error *error)
{
    if (!strspn(name, LETTERS) || name[strspn(name, LETTERS "0123456789_+#=:-")]) {
        lg_fail(error, LG_ERROR_SYNTAX, "'%s' cannot be the name of a tag", name);
        return NULL;
    }
    if (pgn->tag_count == LG_PGN_MAX_TAGS) {
        lg_fail(error, LG_ERROR_LIMIT, "a game is past the limit of %d tags", LG_PGN_MAX_TAGS);
        return NULL;
    }
    lg_pgn_tag *tags = realloc(pgn->tags, (size_t)(pgn->tag_count + 1) * sizeof *tags);
    if (tags)
        pgn->tags = tags;
    char *copy = tags ? strdup(name) : NULL;
    if (!copy) {
        lg_fail_memory(error);
        return NULL;
    }
    tags[pgn->tag_count] = (lg_pgn_tag){.name = copy};
    return &tags[pgn->tag_count++];
}

bool lg_pgn_set_tag(lg_pgn *pgn, const char *name, const char *value, lg_error *error)
{
    char *copy = lg_utf8_repaired(value);
    if (!copy)
        return lg_fail_memory(error);
    lg_pgn_tag *tag = find_tag(pgn, name);
    if (!tag)
        tag = add_tag(pgn, name, error);
    if (!tag) {
        free(copy);
        return false;
    }
    free(tag->value);
    tag->value = copy;
    return true;
}

static bool check_addition(const lg_pgn *pgn, const lg_pgn_node *parent, lg_move move,
                           int alternatives, lg_error *error)
{
    char uci[LG_UCI_SIZE];
    if (move == LG_NULL_MOVE ? lg_in_check(&parent->position)
                             : !lg_is_legal(&parent->position, move))
        return lg_fail(error, LG_ERROR_ILLEGAL, "%s is not legal", lg_move_to_uci(move, uci));
    if (parent->ply >= LG_MAX_GAME_PLIES)
        return lg_fail(error, LG_ERROR_LIMIT, "a line is past the limit of %d plies",
                       LG_MAX_GAME_PLIES);
    if (pgn->node_count > LG_PGN_MAX_NODES)
        return lg_fail(error, LG_ERROR_LIMIT, "a game is past the limit of %d moves in all",
                       LG_PGN_MAX_NODES);
    return alternatives <= MOST_ALTERNATIVES ||
           lg_fail(error, LG_ERROR_LIMIT, "a move is past the limit of %d variations",
                   MOST_ALTERNATIVES);
}

lg_pgn_node *lg_pgn_add_move(lg_pgn *pgn, lg_pgn_node *parent, lg_move move, lg_error *error)
{
    lg_pgn_node **place = &parent->next;
    int alternatives = 0;
    for (; *place; place = &(*place)->alternative)
        alternatives++;
    if (!check_addition(pgn, parent, move, alternatives, error))
        return NULL;
    lg_pgn_node *node = malloc(sizeof *node);
    if (!node) {
        lg_fail_memory(error);
        return NULL;
    }
    *node = (lg_pgn_node){
        .parent = parent, .position = parent->position, .move = move, .ply = parent->ply + 1};
    lg_play(&node->position, move);
    pgn->node_count++;
    *place = node;
    return node;
}

lg_pgn_node *lg_pgn_add_line(lg_pgn *pgn, lg_pgn_node *parent, const lg_move *moves, int count,
                             lg_error *error)
{
    lg_pgn_node *first = parent;
    for (int i = 0; i < count; i++) {
        parent = lg_pgn_add_move(pgn, parent, moves[i], error);
        if (!parent)
            return NULL;
        first = i == 0 ? parent : first;
    }
    return first;
}

static bool is_blank(char byte) { return byte && ((unsigned char)byte <= ' ' || byte == 0x7F); }

bool lg_pgn_append_text(char **comment, const char *text, lg_error *error)
{
    while (is_blank(*text))
        text++;
    if (!*text)
        return true;
    size_t used = *comment ? strlen(*comment) : 0;
    char *words = lg_utf8_repaired(text);
    char *joined = words ? realloc(*comment, used + strlen(words) + 2) : NULL;
    if (!joined) {
        free(words);
        return lg_fail_memory(error);
    }
    bool space_due = used > 0;
    for (const char *at = words; *at; at++) {
        if (space_due && !is_blank(*at))
            joined[used++] = ' ';
        space_due = is_blank(*at);
        if (!space_due)
            joined[used++] = *at;
    }
    joined[used] = '\0';
    *comment = joined;
    free(words);
    return true;
}

bool lg_pgn_add_comment(lg_pgn_node *node, const char *text, lg_error *error)
{
    return lg_pgn_append_text(&node->comment, text, error);
}

bool lg_pgn_add_glyph(lg_pgn_node *node, int glyph, lg_error *error)
{
    if (glyph < 0 || glyph > UINT8_MAX)
        return lg_fail(error, LG_ERROR_SYNTAX, "there is no glyph $%d", glyph);
    if (memchr(node->glyphs, glyph, (size_t)node->glyph_count))
        return true;
    if (node->glyph_count == LG_PGN_MAX_GLYPHS)
        return lg_fail(error, LG_ERROR_LIMIT, "a move is past the limit of %d glyphs",
                       LG_PGN_MAX_GLYPHS);
    node->glyphs[node->glyph_count++] = (uint8_t)glyph;
    return true;
}

bool lg_pgn_date_today(lg_pgn *pgn, lg_error *error)
{
    char date[16];
    time_t now = time(NULL);
    struct tm today;
    strftime(date, sizeof date, "%Y.%m.%d", localtime_r(&now, &today));
    return lg_pgn_set_tag(pgn, "Date", date, error);
}
