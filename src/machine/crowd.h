/* The processes of one job that are on this machine, with the caller. */
#ifndef HILO_MACHINE_CROWD_H
#define HILO_MACHINE_CROWD_H

struct crowd {
    unsigned on_machine;    /* they divide its memory */
    unsigned on_processors; /* of those, the ones that may run where the caller may */
};

#endif
