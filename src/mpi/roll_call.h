/* The ranks of a job meet, before anything else is sent. */
#ifndef HILO_MPI_ROLL_CALL_H
#define HILO_MPI_ROLL_CALL_H

#include "machine/machine.h"

struct roll_call {
    struct crowd crowd;
    unsigned confined;       /* ranks that are bound to one core of many */
    unsigned first_confined; /* of those */
};

/* Every rank calls it, and all come to the same status. It fails unless all run one build. */
hilo_status roll_call(unsigned rank, unsigned ranks, struct roll_call *result, hilo_error *error);

#endif
