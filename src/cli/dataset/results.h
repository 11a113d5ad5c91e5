/* What a record says about a solved search problem. */
#ifndef HILO_CLI_DATASET_RESULTS_H
#define HILO_CLI_DATASET_RESULTS_H

#include "base/json_writer.h"
#include "cli/dataset/recipe.h"

/* Adds `answer`, and the fields of `extras`, a set of enum extra. */
hilo_status results_put(struct json_writer *json, hilo_solution *solution, unsigned extras,
                        hilo_error *error);

#endif
