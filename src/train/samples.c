#include "train/samples.h"

#include "base/error.h"
#include "base/stored.h"
#include "rules/bitboard.h"

#include <math.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static const lg_format format = {"file of samples", "LGSAMP\r\n", 8, 4, 1};

typedef struct {
    char stamp[12]; /* the magic and the version */
    uint32_t variant;
    char padding[16];
} header;

_Static_assert(sizeof(sample) == 32 && sizeof(header) == 32, "the format is fixed");

static unsigned man_code(const sample *labelled, int index)
{
    return labelled->men[index / 2] >> index % 2 * 4 & 15;
}

sample sample_of(const lg_position *position, double searched, double outlook)
{
    sample labelled = {.occupied = lg_occupied(position),
                       .searched = (uint16_t)lround(searched * SAMPLE_CERTAIN),
                       .outlook = (uint16_t)lround(outlook * SAMPLE_CERTAIN),
                       .turn = position->turn,
                       .is_chess = position->rules.variant == LG_CHESS};
    int index = 0;
    LG_EACH_SQUARE (square, labelled.occupied) {
        unsigned code =
            8 * lg_has(position->by_color[LG_BLACK], square) + lg_man_on(position, square);
        labelled.men[index / 2] |= (uint8_t)(code << index % 2 * 4);
        index++;
    }
    return labelled;
}

lg_position sample_position(const sample *labelled, bool mirrored)
{
    lg_position position = {.turn = labelled->turn,
                            .en_passant = LG_NO_SQUARE,
                            .rules.variant = labelled->is_chess ? LG_CHESS : LG_ANTICHESS};
    int index = 0;
    LG_EACH_SQUARE (square, labelled->occupied) {
        unsigned code = man_code(labelled, index++);
        lg_bitboard bit = lg_bit((lg_square)square ^ 7 * mirrored);
        position.by_piece[code % 8] |= bit;
        position.by_color[code / 8] |= bit;
    }
    return position;
}

static bool is_sound(const sample *labelled)
{
    int men = lg_count(labelled->occupied), black = 0;
    if (men > 32 || labelled->turn > LG_BLACK)
        return false;
    for (int i = 0; i < men; i++) {
        if (man_code(labelled, i) % 8 > LG_KING)
            return false;
        black += (int)man_code(labelled, i) / 8;
    }
    lg_position position = sample_position(labelled, false);
    return black <= 16 && men - black <= 16 && !(position.by_piece[LG_PAWN] & LG_BACK_RANKS) &&
           (!labelled->is_chess ||
            (lg_men(&position, LG_WHITE, LG_KING) && lg_men(&position, LG_BLACK, LG_KING)));
}

static bool read_header(FILE *file, const char *path, header *top, uint64_t *count, lg_error *error)
{
    struct stat status;
    if (fstat(fileno(file), &status) != 0)
        return lg_fail_errno(error, "cannot read %s", path);
    rewind(file);
    size_t size = fread(top, 1, sizeof *top, file);
    if (!lg_stored_version(&format, top, size, error) ||
        (size < sizeof *top && !lg_stored_damaged(&format, error)))
        return lg_fail_within(error, "%s", path);
    *count = ((uint64_t)status.st_size - sizeof *top) / sizeof(sample);
    return true;
}

static bool start_or_resume(FILE *file, const char *path, lg_variant variant, uint64_t *count,
                            lg_error *error)
{
    header top = {.variant = variant};
    lg_stored_stamp(&format, &top);
    fseek(file, 0, SEEK_END);
    if (ftell(file) == 0 && (fwrite(&top, sizeof top, 1, file) != 1 || fflush(file) != 0))
        return lg_fail_errno(error, "cannot write %s", path);
    if (!read_header(file, path, &top, count, error))
        return false;
    if (top.variant != variant)
        return lg_fail(error, LG_ERROR_UNSUPPORTED, "%s holds samples of another variant", path);
    return (ftruncate(fileno(file), (off_t)(sizeof top + *count * sizeof(sample))) == 0 &&
            fseek(file, 0, SEEK_END) == 0) ||
           lg_fail_errno(error, "cannot write %s", path);
}

FILE *samples_open(const char *path, lg_variant variant, uint64_t *count, lg_error *error)
{
    FILE *file = fopen(path, "a+b");
    if (!file) {
        lg_fail_errno(error, "cannot write %s", path);
    } else if (!start_or_resume(file, path, variant, count, error)) {
        fclose(file);
        file = NULL;
    }
    return file;
}

static bool read_samples(sample_set *set, FILE *file, const char *path, lg_error *error)
{
    header top;
    uint64_t count;
    if (!read_header(file, path, &top, &count, error))
        return false;
    sample *grown = realloc(set->samples, (set->count + count + 1) * sizeof *grown);
    if (!grown)
        return lg_fail_memory(error);
    set->samples = grown;
    if (fread(grown + set->count, sizeof *grown, count, file) != count)
        return lg_fail_errno(error, "cannot read %s", path);
    if (count > 0 && grown[set->count].is_chess != grown[0].is_chess)
        return lg_fail(error, LG_ERROR_UNSUPPORTED,
                       "%s: chess and antichess cannot share a network", path);
    for (size_t i = 0; i < count; i++)
        if (!is_sound(&grown[set->count + i]))
            return lg_fail(error, LG_ERROR_DAMAGED, "%s: sample %zu is damaged", path, i + 1);
    set->count += count;
    return true;
}

bool samples_load(sample_set *set, const char *path, lg_error *error)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        return lg_fail_errno(error, "cannot open %s", path);
    bool read = read_samples(set, file, path, error);
    fclose(file);
    return read;
}
