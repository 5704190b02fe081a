#include "http/qr.h"

#include <qrencode.h>
#include <string.h>

enum { MAX_TEXT = 200, MAX_WIDTH = 177, MARGIN = 2 };

static QRcode *encode(const char *text)
{
    return strlen(text) <= MAX_TEXT ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;
}

static bool is_dark(const QRcode *code, int x, int y)
{
    return x >= 0 && y >= 0 && x < code->width && y < code->width &&
           (code->data[y * code->width + x] & 1);
}

json_t *qr_to_json(const char *text, refusal *why)
{
    QRcode *code = encode(text);
    if (!code) {
        refuse(why, REFUSED_INPUT, "bad-input", "\"text\" must have 1 to %d bytes", MAX_TEXT);
        return NULL;
    }
    json_t *rows = json_array();
    for (int y = 0; y < code->width; y++) {
        char row[MAX_WIDTH];
        for (int x = 0; x < code->width; x++)
            row[x] = is_dark(code, x, y) ? '1' : '0';
        json_array_append_new(rows, json_stringn(row, (size_t)code->width));
    }
    QRcode_free(code);
    return json_pack("{so}", "rows", rows);
}

void qr_print(const char *text, FILE *stream)
{
    static const char *const halves[] = {" ", "▀", "▄", "█"};
    QRcode *code = encode(text);
    for (int y = -MARGIN; code && y < code->width + MARGIN; y += 2) {
        fputs("\033[30;107m", stream);
        for (int x = -MARGIN; x < code->width + MARGIN; x++)
            fputs(halves[is_dark(code, x, y) + 2 * is_dark(code, x, y + 1)], stream);
        fputs("\033[0m\n", stream);
    }
    QRcode_free(code);
}
