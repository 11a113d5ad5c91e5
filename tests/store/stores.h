/* A temporary working folder, and stores filled in it under tight limits. */
#ifndef HILO_TESTS_STORE_STORES_H
#define HILO_TESTS_STORE_STORES_H

#include "support/problems.h"

#define STORE "t.zarr"

/* The setup and teardown of a group. */
int enter_folder(void **state);
int leave_folder(void **state);

void remove_store(void);

/* With the least memory that still lets all of the engine's threads run. */
hilo_context *tight_context(const hilo_problem *problem, struct engine engine, uint32_t chunk);

hilo_solution *fill_store(const hilo_problem *problem, struct engine engine, uint32_t chunk);

/* In every cell and in the sum. */
void assert_same_and_destroy(hilo_solution *store, hilo_solution *expected);

uint32_t random_chunk(uint64_t *state);

/* Hashes all chunk files, and then removes `percent` of them. */
uint64_t hash_and_remove(size_t count, uint32_t chunk, unsigned percent, uint64_t *state,
                         uint64_t *kept);

#endif
