#include "tablebase/material.h"

#include "base/error.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static const char letters[] = "PNBRQK";

lg_material lg_material_of(const lg_position *position)
{
    lg_material material;
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            material.count[color][piece] = (uint8_t)lg_count(lg_men(position, color, piece));
    return material;
}

bool lg_material_from_name(const char *name, lg_material *material, lg_error *error)
{
    *material = (lg_material){0};
    lg_color color = LG_WHITE;
    for (const char *next = name; *next; next++) {
        int letter = toupper((unsigned char)*next);
        const char *found = strchr(letters, letter);
        if (letter == 'V' && color == LG_WHITE)
            color = LG_BLACK;
        else if (found)
            material->count[color][found - letters] += next - name < UINT8_MAX;
        else
            return lg_fail(error, LG_ERROR_SYNTAX,
                           "'%.40s' is no class: write the letters KQRBNP and one v, as in KRvNP",
                           name);
    }
    lg_class key;
    return lg_class_from_material(*material, &key, error) || lg_fail_within(error, "'%.40s'", name);
}

bool lg_class_from_material(lg_material material, lg_class *key, lg_error *error)
{
    int men = 0;
    *key = 0;
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++) {
            men += material.count[color][piece];
            *key += material.count[color][piece] * lg_class_man(color, piece);
        }
    if (men > LG_TABLES_MAX_MEN)
        return lg_fail(error, LG_ERROR_LIMIT, "tables have at most %d men, not %d",
                       LG_TABLES_MAX_MEN, men);
    if (!lg_class_is_live(*key))
        return lg_fail(error, LG_ERROR_ILLEGAL, "a table needs men on both sides, as in KRvNP");
    *key = lg_class_stored(*key);
    return true;
}

lg_material lg_class_material(lg_class key)
{
    lg_material material;
    for (int color = LG_WHITE; color <= LG_BLACK; color++)
        for (int piece = LG_PAWN; piece <= LG_KING; piece++)
            material.count[color][piece] = (uint8_t)lg_class_count(key, color, piece);
    return material;
}

const char *lg_class_name(lg_class key, char name[LG_CLASS_NAME_SIZE])
{
    char *next = name;
    for (int color = LG_WHITE; color <= LG_BLACK; color++) {
        for (int piece = LG_KING; piece >= LG_PAWN; piece--)
            for (int i = lg_class_count(key, color, piece); i > 0; i--)
                *next++ = letters[piece];
        *next++ = color == LG_WHITE ? 'v' : '\0';
    }
    return name;
}

static void add_captures(lg_class *list, int *count, lg_class key, lg_color victim)
{
    for (int piece = LG_PAWN; piece <= LG_KING; piece++)
        if (lg_class_count(key, victim, piece) && lg_class_army_size(key, victim) > 1)
            list[(*count)++] = key - lg_class_man(victim, piece);
}

int lg_class_successors(lg_class key, lg_color mover, bool pushes,
                        lg_class successors[LG_MAX_SUCCESSORS])
{
    int count = 0;
    add_captures(successors, &count, key, !mover);
    for (int piece = LG_KNIGHT; piece <= LG_KING && lg_class_count(key, mover, LG_PAWN); piece++) {
        lg_class promoted = key - lg_class_man(mover, LG_PAWN) + lg_class_man(mover, piece);
        if (pushes)
            successors[count++] = promoted;
        add_captures(successors, &count, promoted, !mover);
    }
    return count;
}

static void add_once(lg_class *list, int *count, lg_class key)
{
    key = lg_class_stored(key);
    for (int i = 0; i < *count; i++)
        if (list[i] == key)
            return;
    list[(*count)++] = key;
}

static int compare_build_order(const void *first, const void *second)
{
    lg_class a = *(const lg_class *)first, b = *(const lg_class *)second;
    if (lg_class_men(a) != lg_class_men(b))
        return lg_class_men(a) - lg_class_men(b);
    if (lg_class_pawns(a) != lg_class_pawns(b))
        return lg_class_pawns(a) - lg_class_pawns(b);
    return (a > b) - (a < b);
}

int lg_class_add_family(lg_class family[LG_MAX_CLASSES], int count, lg_class key)
{
    int done = count;
    for (add_once(family, &count, key); done < count; done++)
        for (int mover = LG_WHITE; mover <= LG_BLACK; mover++) {
            lg_class successors[LG_MAX_SUCCESSORS];
            for (int i = lg_class_successors(family[done], mover, true, successors); i-- > 0;)
                add_once(family, &count, successors[i]);
        }
    qsort(family, (size_t)count, sizeof *family, compare_build_order);
    return count;
}

/* Adds up to `spare` more men, of the kinds from `kind` on, in every way. */
static void add_supersets(lg_class *list, int *count, lg_class key, int kind, int spare)
{
    if (lg_class_is_live(key) && key == lg_class_stored(key))
        list[(*count)++] = key;
    for (; spare > 0 && kind < 12; kind++)
        add_supersets(list, count, key + lg_class_man(kind / 6, kind % 6), kind, spare - 1);
}

int lg_classes_up_to(int men, lg_class classes[LG_MAX_CLASSES])
{
    int count = 0;
    add_supersets(classes, &count, 0, 0, men);
    qsort(classes, (size_t)count, sizeof *classes, compare_build_order);
    return count;
}
