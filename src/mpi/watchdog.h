/* Ends the process when something takes too long, wherever its other threads are stuck. */
#ifndef HILO_MPI_WATCHDOG_H
#define HILO_MPI_WATCHDOG_H

#include <stdbool.h>

/* False if its thread cannot be started. */
bool watchdog_start(void);

/* Takes the place of any earlier limit; 0 seconds sets none. `message` may be NULL. */
void watchdog_set(double seconds, int exit_code, const char *message);

#endif
