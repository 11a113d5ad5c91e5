/* Runs another program, with arguments and no shell. An exit code is 128 + signal if one ended it.
 */
#ifndef HILO_CLI_PROCESS_CHILD_H
#define HILO_CLI_PROCESS_CHILD_H

#include "base/buffer.h"

/* The user's own command, with this process's streams. A signal that stops hilo is passed on. */
hilo_status child_run(char *const *words, int *exit_code, hilo_error *error);

/* A tool that no signal may cut short. It reads nothing, and its output is kept, with a NUL after
 * it. */
hilo_status child_capture(const char *const *words, struct buffer *output, int *exit_code,
                          hilo_error *error);

#endif
