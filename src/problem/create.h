/* Every problem is made here, from integers: checked, copied and bounded. */
#ifndef HILO_PROBLEM_CREATE_H
#define HILO_PROBLEM_CREATE_H

#include <hilo/search.h>

/* The checks of hilo_problem_create, for a spec whose `from` is at least 1. */
hilo_status problem_check_spec(const hilo_problem_spec *spec, hilo_error *error);

#endif
