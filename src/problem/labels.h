/* Naming candidates: by label, by a unique prefix of one, or by position. Labels are UTF-8. */
#ifndef HILO_PROBLEM_LABELS_H
#define HILO_PROBLEM_LABELS_H

#include <hilo/input.h>

/* As hilo_problem_find. Only the spec's range and labels are read. */
hilo_status candidates_find(const hilo_problem_spec *among, const char *word, uint64_t *position,
                            hilo_error *error);

/* Sets `repeat` to the index of the first label that equals an earlier one, and `original` to the
 * earlier one's; or both to `count` if all differ. Fails only for lack of memory. */
hilo_status labels_find_duplicate(const char *const *labels, size_t count, size_t *original,
                                  size_t *repeat, hilo_error *error);

#endif
