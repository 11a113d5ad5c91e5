#include "cli/batch/search_request.h"

#include "base/error.h"
#include "base/escape.h"
#include "cli/costs/labels.h"
#include "cli/options/count.h"
#include "cli/options/names.h"
#include "cli/problem/candidate.h"

#include <inttypes.h>

/* Leaves `choice` as it is if the key is absent. */
static hilo_status read_choice(const struct request *request, enum key key,
                               const char *const *names, uint64_t *choice, hilo_error *error)
{
    const char *word;
    if (!request_has(request, key))
        return HILO_OK;
    TRY(request_word(request, key, &word, error));
    return parse_choice(word, key_names[key], names, choice, error);
}

static hilo_status read_rules(const struct request *request, struct decimal_problem *source,
                              hilo_error *error)
{
    uint64_t objective = source->objective;
    uint64_t rules = source->rules;
    TRY(read_choice(request, KEY_OBJECTIVE, objective_names, &objective, error));
    TRY(read_choice(request, KEY_RULES, rules_names, &rules, error));
    source->objective = (hilo_objective)objective;
    source->rules = (hilo_rules)rules;

    const char *word;
    if (!request_has(request, KEY_OVERHEAD))
        return HILO_OK;
    TRY(request_word(request, KEY_OVERHEAD, &word, error));
    const enum decimal_fault fault = decimal_parse(word, &source->overhead);
    if (fault != DECIMAL_OK)
        return FAIL(error, HILO_INVALID, "overhead: %s %s", quoted(word).text,
                    decimal_fault_text(fault));
    return HILO_OK;
}

/* The number of candidates, on which `n` and all lists must agree. */
static hilo_status read_count(const struct request *request, uint64_t *count, hilo_error *error)
{
    static const enum key lists[] = {KEY_COSTS, KEY_WEIGHTS, KEY_LABELS};
    const char *word;
    *count = request->fields[KEY_COSTS].count;
    if (request_has(request, KEY_N)) {
        TRY(request_word(request, KEY_N, &word, error));
        TRY(parse_count(word, "n", 1, HILO_MAX_POSITION, count, error));
    } else if (!request_has(request, KEY_COSTS)) {
        return FAIL(error, HILO_INVALID, "a problem needs n, costs or heaps");
    }
    for (size_t i = 0; i < COUNT_OF(lists); i++) {
        const struct field *list;
        if (!request_has(request, lists[i]))
            continue;
        TRY(request_list(request, lists[i], &list, error));
        if (list->count != *count)
            return FAIL(error, HILO_INVALID,
                        "%s: the list's length is %zu, but the number of candidates is %" PRIu64,
                        key_names[lists[i]], list->count, *count);
    }
    return HILO_OK;
}

static hilo_status read_decimals(const struct request *request, enum key key, bool last_is_unpaid,
                                 struct decimal *numbers, hilo_error *error)
{
    const struct field *list = &request->fields[key];
    for (size_t i = 0; i < list->count; i++) {
        const enum decimal_fault fault = decimal_parse(list->words[i], &numbers[i]);
        if (fault == DECIMAL_OK ||
            (fault == DECIMAL_EMPTY && last_is_unpaid && i + 1 == list->count))
            continue;
        return FAIL(error, HILO_INVALID, "%s, entry %zu: %s %s", key_names[key], i + 1,
                    quoted(list->words[i]).text, decimal_fault_text(fault));
    }
    return HILO_OK;
}

static hilo_status read_numbers(const struct request *request, struct buffer *scratch,
                                struct decimal_problem *source, hilo_error *error)
{
    const size_t cost_count = request->fields[KEY_COSTS].count;
    const size_t weight_count = request->fields[KEY_WEIGHTS].count;
    struct decimal *numbers =
        (void *)buffer_reserve(scratch, (cost_count + weight_count) * sizeof *numbers);
    if (!numbers) {
        buffer_free(scratch); /* so that the next line starts afresh */
        return FAIL_ALLOCATION(error);
    }
    source->costs = cost_count > 0 ? numbers : NULL;
    source->weights = weight_count > 0 ? numbers + cost_count : NULL;
    TRY(read_decimals(request, KEY_COSTS, source->rules == HILO_BISECT, numbers, error));
    return read_decimals(request, KEY_WEIGHTS, false, numbers + cost_count, error);
}

static hilo_status read_labels(const struct request *request, struct decimal_problem *source,
                               hilo_error *error)
{
    const struct field *list = &request->fields[KEY_LABELS];
    size_t original;
    size_t repeat;
    source->labels = list->words;
    TRY(labels_find_duplicate(list->words, list->count, &original, &repeat, error));
    if (repeat < list->count)
        return FAIL(error, HILO_INVALID, "labels: entries %zu and %zu are both %s", original + 1,
                    repeat + 1, quoted(list->words[repeat]).text);
    return HILO_OK;
}

/* Leaves `position` as it is if neither the line nor `word` names one. */
static hilo_status read_position(const struct request *request, enum key key, const char *word,
                                 hilo_problem_spec among, uint64_t *position, hilo_error *error)
{
    if (request_has(request, key))
        TRY(request_word(request, key, &word, error));
    if (request->fields[key].shape == SHAPE_NUMBER)
        among.labels = NULL;
    return word ? candidate_find(&among, word, key_names[key], position, error) : HILO_OK;
}

static hilo_status read_range(const struct request *request, const struct search_defaults *defaults,
                              uint64_t count, struct decimal_problem *source, hilo_error *error)
{
    const hilo_problem_spec whole = {.from = 1, .to = count, .labels = source->labels};
    const bool own_start = request_has(request, KEY_FROM) || request_has(request, KEY_AFTER);
    if (request_has(request, KEY_FROM) && request_has(request, KEY_AFTER))
        return FAIL(error, HILO_INVALID, "from and after cannot be used together");
    uint64_t after = 0;
    TRY(read_position(request, KEY_AFTER, own_start ? NULL : defaults->after, whole, &after,
                      error));
    source->from = after + 1;
    source->to = count;
    TRY(read_position(request, KEY_FROM, own_start ? NULL : defaults->from, whole, &source->from,
                      error));
    return read_position(request, KEY_TO, defaults->to, whole, &source->to, error);
}

hilo_status search_request_read(const struct request *request,
                                const struct search_defaults *defaults, struct buffer *scratch,
                                hilo_problem **problem, hilo_error *error)
{
    struct decimal_problem source = defaults->problem;
    uint64_t count;
    *problem = NULL;
    TRY(read_rules(request, &source, error));
    TRY(read_count(request, &count, error));
    TRY(read_numbers(request, scratch, &source, error));
    TRY(read_labels(request, &source, error));
    TRY(read_range(request, defaults, count, &source, error));
    return scale_problem(&source, problem, error);
}
