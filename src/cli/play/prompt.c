#include "cli/play/prompt.h"

#include "protocol/words.h"

#include <histedit.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

enum { HISTORY_LINES = 500 };

static prompt *prompt_of(EditLine *editor)
{
    void *self = NULL;
    el_get(editor, EL_CLIENTDATA, &self);
    return self;
}

static char *label_of(EditLine *editor) { return prompt_of(editor)->label; }

static size_t shared_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    while (length > 0 && (a[length] & 0xC0) == 0x80) /* not into the middle of a figurine */
        length--;
    return length;
}

/* Adds what all the matching words share, or lists them if that is nothing. */
static unsigned char complete(EditLine *editor, int key)
{
    (void)key;
    const prompt *self = prompt_of(editor);
    const LineInfo *line = el_line(editor);
    size_t typed = (size_t)(line->cursor - line->buffer);
    const char *matches[MAX_COMPLETIONS];
    int count = 0;
    for (int i = 0; i < self->completion_count; i++)
        if (strncmp(self->completions[i], line->buffer, typed) == 0)
            matches[count++] = self->completions[i];
    if (count == 0)
        return CC_REFRESH_BEEP;

    char common[LG_SAN_SIZE];
    snprintf(common, sizeof common, "%s", matches[0]);
    for (int i = 1; i < count; i++)
        common[shared_length(common, matches[i])] = '\0';
    if (strlen(common) > typed)
        return el_insertstr(editor, common + typed) == 0 ? CC_REFRESH : CC_ERROR;
    for (int i = 0; i < count; i++)
        printf("%s%-7s", i % 10 ? " " : "\n", matches[i]);
    putchar('\n');
    return CC_REDISPLAY;
}

void prompt_open(prompt *self)
{
    if (!isatty(STDIN_FILENO) || !isatty(STDOUT_FILENO))
        return;
    self->history = history_init();
    self->editor = self->history ? el_init("largesse", stdin, stdout, stderr) : NULL;
    if (!self->editor)
        return;
    HistEvent event;
    history(self->history, &event, H_SETSIZE, HISTORY_LINES);
    el_set(self->editor, EL_CLIENTDATA, self);
    el_set(self->editor, EL_PROMPT, label_of);
    el_set(self->editor, EL_EDITOR, "emacs");
    el_set(self->editor, EL_SIGNAL, 1);
    el_set(self->editor, EL_HIST, history, self->history);
    el_set(self->editor, EL_ADDFN, "complete", "Complete a move or a command", complete);
    el_set(self->editor, EL_BIND, "^I", "complete", NULL);
    el_source(self->editor, NULL);
}

void prompt_close(prompt *self)
{
    if (self->editor)
        el_end(self->editor);
    if (self->history)
        history_end(self->history);
}

void prompt_offer(prompt *self, const char *word)
{
    if (self->completion_count < MAX_COMPLETIONS)
        snprintf(self->completions[self->completion_count++], LG_SAN_SIZE, "%s", word);
}

/* The rest of an overlong line is dropped, so that it is not taken for further lines. */
static const char *read_plainly(const char *label, char buffer[PROMPT_LINE_SIZE])
{
    fputs(label, stdout);
    fflush(stdout);
    size_t length = 0;
    int byte;
    while ((byte = getchar()) != EOF && byte != '\n')
        if (length < PROMPT_LINE_SIZE - 1)
            buffer[length++] = (char)byte;
    buffer[length] = '\0';
    if (byte == EOF && length == 0)
        return NULL;
    if (!isatty(STDIN_FILENO))
        puts(buffer);
    return buffer;
}

const char *prompt_read(prompt *self, const char *label)
{
    snprintf(self->label, sizeof self->label, "%s> ", label);
    char buffer[PROMPT_LINE_SIZE];
    int length;
    fflush(stdout);
    const char *line =
        self->editor ? el_gets(self->editor, &length) : read_plainly(self->label, buffer);
    self->completion_count = 0;
    if (!line) {
        putchar('\n');
        return NULL;
    }
    copy_trimmed(self->line, sizeof self->line, line, NULL);
    HistEvent event;
    if (self->editor && self->line[0])
        history(self->history, &event, H_ENTER, self->line);
    return self->line;
}
