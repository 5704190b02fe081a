#include "api/qr.h"

#include <qrencode.h>
#include <string.h>

enum { MAX_TEXT = 1000, MAX_WIDTH = 177 };

json_t *qr_to_json(const char *text, refusal *why)
{
    QRcode *code = strlen(text) <= MAX_TEXT ? QRcode_encodeString8bit(text, 0, QR_ECLEVEL_M) : NULL;
    if (!code) {
        refuse(why, REFUSED_INPUT, "bad-input", "\"text\" must have 1 to %d bytes", MAX_TEXT);
        return NULL;
    }
    json_t *rows = json_array();
    for (int y = 0; y < code->width; y++) {
        char row[MAX_WIDTH];
        for (int x = 0; x < code->width; x++)
            row[x] = code->data[y * code->width + x] & 1 ? '1' : '0';
        json_array_append_new(rows, json_stringn(row, (size_t)code->width));
    }
    QRcode_free(code);
    return json_pack("{so}", "rows", rows);
}
