/* From a file's bytes to UTF-8 text. */
#ifndef HILO_CLI_COSTS_ENCODING_H
#define HILO_CLI_COSTS_ENCODING_H

#include "base/buffer.h"

/* Appends the text, with no byte-order mark, and with one NUL: the one that ends it. `encoding` is
 * a name that iconv knows, or NULL to tell UTF-8, UTF-16, UTF-32 and Windows-1252 apart. Nothing
 * tells the last from other one-byte encodings, so guessing it sets `doubtful`. If `doubtful` is
 * NULL, a stray byte of UTF-8 becomes `?`, to spoil only its line. */
hilo_status decode_text(const char *bytes, size_t size, const char *encoding, struct buffer *text,
                        bool *doubtful, hilo_error *error);

#endif
