/* FEN and EPD: an accepted position can be played from, and reads back as it was written. */
#include "fuzz/fuzz.h"

#include <largesse/epd.h>

static void check_position(const lg_position *position)
{
    char fen[LG_FEN_SIZE];
    lg_position copy;
    require(lg_position_from_fen(&copy, position->rules, lg_position_to_fen(position, fen), NULL));
    require(lg_position_same(&copy, position) && copy.key == position->key);
    require(lg_position_outcome(position).result != LG_ONGOING || lg_perft(position, 1) > 0);
    lg_perft(position, 2);
}

static void read_as_file(char *text, size_t size)
{
    FILE *input = fmemopen(text, size, "rb"), *output = fopen("/dev/null", "w");
    lg_epd_reader *reader = lg_epd_reader_create(input, "input", rules_for(size), NULL);
    for (size_t lines = 0; lg_epd_reader_has_more(reader); lines++) {
        require(lines <= size);
        lg_epd epd;
        char operand[8];
        if (!lg_epd_read(reader, &epd, NULL))
            continue;
        check_position(&epd.position);
        require(!lg_epd_operand(&epd, "id", operand, sizeof operand) ||
                strlen(operand) < sizeof operand);
        lg_epd_add(&epd, "c0", text, NULL);
        require(lg_epd_write(&epd, output, NULL));
    }
    lg_epd_reader_destroy(reader);
    fclose(input);
    fclose(output);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *text = text_of(data, size);
    lg_position position;
    if (lg_position_from_fen(&position, rules_for(size), text, NULL))
        check_position(&position);
    if (size > 0)
        read_as_file(text, size);
    free(text);
    return 0;
}
