/**
 * @file Records of games: a tree of moves with tags and notes, read from and written as PGN.
 *
 *     while (lg_pgn_reader_has_more(reader)) {
 *         lg_pgn *pgn = lg_pgn_read(reader, &error);
 *         if (pgn) use(pgn); else report(&error);
 *         lg_pgn_destroy(pgn);
 *     }
 */
#ifndef LARGESSE_PGN_H
#define LARGESSE_PGN_H

#include <largesse/san.h>

#include <stdio.h>

/** Limits of one record. Each of its lines also ends within LG_MAX_GAME_PLIES. */
enum {
    LG_PGN_MAX_NODES = 1000000,
    LG_PGN_MAX_NESTING = 1000,
    LG_PGN_MAX_TAGS = 1000,
    LG_PGN_MAX_GLYPHS = 8,      /**< on one move */
    LG_PGN_MAX_TEXT = 1 << 20,  /**< bytes of one comment or tag, as read */
    LG_PGN_MAX_BYTES = 1 << 25, /**< of the whole record, as read */
};

/** The numbers of the glyphs that judge a move. */
enum {
    LG_GLYPH_GOOD = 1,
    LG_GLYPH_MISTAKE,
    LG_GLYPH_BRILLIANT,
    LG_GLYPH_BLUNDER,
    LG_GLYPH_INTERESTING,
    LG_GLYPH_DUBIOUS,
    LG_GLYPH_FORCED,
};

/** A move and where it leads. Read its fields freely; change them only through these functions. */
typedef struct lg_pgn_node {
    struct lg_pgn_node *parent;      /**< NULL at the root */
    struct lg_pgn_node *next;        /**< the main reply, or NULL */
    struct lg_pgn_node *alternative; /**< the next variation in place of this move, or NULL */
    lg_position position;            /**< after the move */
    lg_move move;                    /**< LG_NO_MOVE at the root */
    int ply;                         /**< 0 at the root */
    char *preface;                   /**< the comment before a variation's first move, or NULL */
    char *comment;                   /**< the one after the move (at the root, before the game) */
    int glyph_count;
    uint8_t glyphs[LG_PGN_MAX_GLYPHS];
} lg_pgn_node;

typedef struct lg_pgn_tag {
    char *name;
    char *value;
} lg_pgn_tag;

/** One game. All its text is valid UTF-8. */
typedef struct lg_pgn {
    lg_pgn_node *root; /**< holds the start position, and so the rules */
    lg_pgn_tag *tags;
    int tag_count;
    int node_count;
    lg_result result; /**< as recorded, perhaps by resignation or time; set it freely */
    long line;        /**< where it began in the text that it was read from, or 0 */
} lg_pgn;

/** A record with no moves yet. */
LG_API lg_pgn *lg_pgn_create(const lg_position *start, lg_error *error);

/** A record whose main line is the game, and whose result is that of the rules. */
LG_API lg_pgn *lg_pgn_from_game(const lg_game *game, lg_error *error);

/** Also safe on NULL. */
LG_API void lg_pgn_destroy(lg_pgn *pgn);

/** Initialises `game` with the main line. */
LG_API bool lg_pgn_main_line(const lg_pgn *pgn, lg_game *game, lg_error *error);

/** A tag's value, whatever the case of its name, or NULL. */
LG_API const char *lg_pgn_get_tag(const lg_pgn *pgn, const char *name);

/** Adds or replaces a tag. The value may be any text. */
LG_API bool lg_pgn_set_tag(lg_pgn *pgn, const char *name, const char *value, lg_error *error);

/** Adds a legal or null move after `parent`: the first is its main reply, later ones variations. */
LG_API lg_pgn_node *lg_pgn_add_move(lg_pgn *pgn, lg_pgn_node *parent, lg_move move,
                                    lg_error *error);

/** Appends any text to the comment after the move. */
LG_API bool lg_pgn_add_comment(lg_pgn_node *node, const char *text, lg_error *error);

/** Adds a glyph from 0 to 255, unless the move has it already. */
LG_API bool lg_pgn_add_glyph(lg_pgn_node *node, int glyph, lg_error *error);

/**
 * Writes the game and a blank line. The seven usual tags always appear. Result, Variant,
 * Stalemate, SetUp and FEN are made from the record, whatever its tags say; an odds start gets
 * `[Variant "From Position"]`, which lichess needs, and an Odds tag.
 */
LG_API bool lg_pgn_write(const lg_pgn *pgn, lg_language language, FILE *stream, lg_error *error);

/** The same as a string, which the caller frees with free(). */
LG_API char *lg_pgn_to_text(const lg_pgn *pgn, lg_language language, lg_error *error);

/** Start from lg_pgn_defaults(): chess, with the letters worked out. */
typedef struct lg_pgn_options {
    lg_rules rules;       /**< of a game that names no variant */
    bool force_stalemate; /**< `rules.stalemate` also holds for games that name a variant */
    bool guess_language;  /**< settle the letters from each whole game */
    lg_language language; /**< the letters, when they are not guessed */
} lg_pgn_options;

LG_API lg_pgn_options lg_pgn_defaults(void);

/** Holds one game at a time, however long its input is. */
typedef struct lg_pgn_reader lg_pgn_reader;

/** `stream` stays the caller's. `name` begins each message. NULL `options` are the defaults. */
LG_API lg_pgn_reader *lg_pgn_reader_create(FILE *stream, const char *name,
                                           const lg_pgn_options *options, lg_error *error);

/** The same for bytes in memory, which must outlive the reader. */
LG_API lg_pgn_reader *lg_pgn_reader_from_memory(const void *bytes, size_t size, const char *name,
                                                const lg_pgn_options *options, lg_error *error);
LG_API void lg_pgn_reader_destroy(lg_pgn_reader *reader);

/** Names the text's encoding as iconv does ("windows-1251"). Call it before any reading. */
LG_API bool lg_pgn_reader_set_encoding(lg_pgn_reader *reader, const char *encoding,
                                       lg_error *error);

/** Puts the options' rules before a variant that the Event names. A Variant tag still holds. */
LG_API void lg_pgn_reader_prefer_rules(lg_pgn_reader *reader);

/** Whether lg_pgn_read() has anything left to give, be it a game or an error. */
LG_API bool lg_pgn_reader_has_more(lg_pgn_reader *reader);

/**
 * Reads the next game, which the caller destroys. A bad game gives NULL and a message such as
 * "club.pgn, line 12: 3. a3: a capture is compulsory: Bxb5"; the next call reads the next game.
 */
LG_API lg_pgn *lg_pgn_read(lg_pgn_reader *reader, lg_error *error);

/**
 * What is doubtful in the game just read, such as a Result tag that contradicts its moves; or
 * NULL. It names the place as an error does, and lasts until the next game is read.
 */
LG_API const char *lg_pgn_reader_warning(const lg_pgn_reader *reader);

#endif
