/* Users' text, kept as text in every output. Control characters, characters that reorder a line
 * and bytes that are not UTF-8 are shown as escapes such as \x1b and \u202e. */
#ifndef HILO_BASE_ESCAPE_H
#define HILO_BASE_ESCAPE_H

#include <stdio.h>

/* The writers leave any error on the stream. */
void write_terminal_text(FILE *out, const char *text);

/* The inside of a quoted Graphviz string; the caller writes the quotes. It is cut short after 500
 * characters. */
void write_graphviz_text(FILE *out, const char *text);

struct quoted_text {
    char text[96];
};

/* For messages: safe for a terminal, in single quotes, and cut short if it is long. */
struct quoted_text quoted(const char *text);

#endif
