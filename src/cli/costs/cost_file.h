/* Reading a cost file: a bare list of costs, or a table with a header. The file's encoding,
 * separator and decimal mark are worked out from its contents. Whatever could be read in two ways
 * is refused, with the option that settles it. */
#ifndef HILO_CLI_COSTS_COST_FILE_H
#define HILO_CLI_COSTS_COST_FILE_H

#include "cli/costs/contents.h"

#define MAX_COST_FILE_BYTES ((size_t)256 << 20)

/* Free the file even after a failure. The message gives the line, but not the file's name.
 * Empty numbers and repeated labels are left for the library to judge. */
hilo_status cost_file_parse(const char *bytes, size_t size, const struct cost_format *format,
                            struct cost_file *file, hilo_error *error);

void cost_file_free(struct cost_file *file);

#endif
