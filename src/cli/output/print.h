/* Printing what a buffer holds. Each call reports a failed allocation or write. */
#ifndef HILO_CLI_OUTPUT_PRINT_H
#define HILO_CLI_OUTPUT_PRINT_H

#include "base/json_writer.h"

#include <stdio.h>

/* Writes the text and empties the buffer. `name` is the stream's, for a message. */
hilo_status buffer_write(struct buffer *buffer, FILE *stream, const char *name, hilo_error *error);

/* The same, to standard output. */
hilo_status buffer_print(struct buffer *buffer, hilo_error *error);
hilo_status buffer_print_and_free(struct buffer *buffer, hilo_error *error);

/* Closes the top-level object, prints it as a line of standard output, and frees the buffer. */
hilo_status json_print_object(struct json_writer *json, hilo_error *error);

#endif
