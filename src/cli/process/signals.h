/* Stopping on SIGINT, SIGTERM and SIGHUP. The handler only takes a note, so that the command can
 * stop at the end of a line or a tile; a blocked read fails with EINTR. If the command has not
 * returned after a short grace, or at a second SIGINT, or when a pipe closes, the process removes
 * its temporary file and exits on the spot. The exit code is 128 + signal either way. */
#ifndef HILO_CLI_PROCESS_SIGNALS_H
#define HILO_CLI_PROCESS_SIGNALS_H

#include <hilo/core.h>

enum {
    EXIT_SIGNAL_BASE = 128
};

void signals_install(void);

/* Instead of half a second. Call it before any thread is started. */
void signals_set_grace(unsigned seconds);

/* The signal that asked to stop, or 0. */
int signals_received(void);

/* Whether it was a Ctrl-C, which the terminal sends to every process of the job. */
bool signals_reached_children(void);

/* The cancel callback of hilo_options. */
bool signals_cancel(void *user);

/* Fails with HILO_CANCELLED once a signal has come. Cheap enough for an inner loop. */
hilo_status signals_check(hilo_error *error);

/* Names the file to remove at a sudden exit, or NULL. `path` must last until the next call. */
void signals_remove_on_exit(const char *path);

#endif
