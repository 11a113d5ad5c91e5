/* The thread that carries a link's messages over MPI. While it runs, no other makes MPI calls. */
#ifndef HILO_MPI_NETWORK_H
#define HILO_MPI_NETWORK_H

#include "cluster/link.h"

/* Runs until the link has ended and every rank has said so, which leaves no message on its way. It
 * ends the whole job at once if that cannot be: a rank is silent for too long, or memory is short.
 */
void network_run(struct link *link);

/* The seconds for which a rank may be silent. */
double network_patience(void);

/* Prints a message, and ends every rank with exit code 3. */
__attribute__((format(printf, 1, 2))) _Noreturn void network_abort(const char *format, ...);

#endif
