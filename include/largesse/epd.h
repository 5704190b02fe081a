/** @file Files of positions, one to a line, as FEN or as EPD with operations. */
#ifndef LARGESSE_EPD_H
#define LARGESSE_EPD_H

#include <largesse/fen.h>

#include <stdio.h>

/** The longest line, with the terminator. */
enum { LG_EPD_SIZE = 8192 };

typedef struct lg_epd {
    lg_position position;         /**< its clocks come from the FEN, or from `hmvc` and `fmvn` */
    char operations[LG_EPD_SIZE]; /**< what follows the position: `bm e3; id "one";` */
    long line;                    /**< where it stood in the file that it was read from, or 0 */
} lg_epd;

/** Reads a FEN of four to six fields, and any operations after it. */
LG_API bool lg_epd_from_text(lg_epd *epd, lg_rules rules, const char *text, lg_error *error);

/** Copies an operation's operands, unquoted and cut to fit. False if there is no such operation. */
LG_API bool lg_epd_operand(const lg_epd *epd, const char *opcode, char *operand, size_t size);

/** Appends an operation. `operand` may be NULL, and is quoted where EPD needs that. */
LG_API bool lg_epd_add(lg_epd *epd, const char *opcode, const char *operand, lg_error *error);

/** Writes one line: four fields, `hmvc` and `fmvn` if the clocks have run, and the operations. */
LG_API bool lg_epd_write(const lg_epd *epd, FILE *stream, lg_error *error);

/** Reads any common encoding and line end. Lines that start with #, %, ; or // are comments. */
typedef struct lg_epd_reader lg_epd_reader;

/** `stream` stays the caller's. `name` begins each message: "openings.epd, line 3: ...". */
LG_API lg_epd_reader *lg_epd_reader_create(FILE *stream, const char *name, lg_rules rules,
                                           lg_error *error);
LG_API void lg_epd_reader_destroy(lg_epd_reader *reader);

/** Names the text's encoding as iconv does ("windows-1251"). Call it before any reading. */
LG_API bool lg_epd_reader_set_encoding(lg_epd_reader *reader, const char *encoding,
                                       lg_error *error);

/** Whether lg_epd_read() has anything left to give, be it a position or an error. */
LG_API bool lg_epd_reader_has_more(lg_epd_reader *reader);

/** Reads the next position. After a bad line, the next call goes on with the line that follows. */
LG_API bool lg_epd_read(lg_epd_reader *reader, lg_epd *epd, lg_error *error);

#endif
