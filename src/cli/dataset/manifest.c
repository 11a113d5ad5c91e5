/* The parameters are stored under the names of their options. */
#include "cli/dataset/manifest.h"

#include "base/error.h"
#include "base/names.h"
#include "base/number.h"
#include "cli/dataset/record.h"

#include <errno.h>
#include <inttypes.h>

enum {
    MANIFEST_FORMAT = 1,
    MAX_MANIFEST_BYTES = 16384
};

static void put_set(struct json_writer *json, const char *key, unsigned set,
                    const char *const *names)
{
    json_open_array(json, key);
    for (unsigned member = 0; names[member]; member++) {
        if (set_has(set, member))
            json_put_string(json, NULL, names[member]);
    }
    json_close_array(json);
}

static void put_pair(struct json_writer *json, const char *key, uint64_t first, const char *between,
                     uint64_t second)
{
    char text[2 * HILO_VALUE_TEXT_SIZE];
    (void)snprintf(text, sizeof text, "%" PRIu64 "%s%" PRIu64, first, between, second);
    json_put_string(json, key, text);
}

static void put_search_parameters(struct json_writer *json, const struct recipe *recipe)
{
    json_put_string(json, "objective", objective_names[recipe->objective]);
    json_put_string(json, "rules", rules_names[recipe->rules]);
    json_put_string(json, "cost-family", cost_family_names[recipe->cost_family]);
    json_put_digits(json, "max-cost", recipe->max_cost);
    json_put_string(json, "weight-family", weight_family_names[recipe->weight_family]);
    put_set(json, "with", recipe->extras, extra_names);
    put_set(json, "defeat", recipe->defeats, wrong_names);
    if (recipe->defeats)
        json_put_count(json, "attempts", recipe->attempts);
}

static void put_parameters(struct json_writer *json, const struct recipe *recipe)
{
    json_put_count(json, "generator", recipe->generator);
    json_put_digits(json, "seed", recipe->seed);
    if (recipe->every)
        json_put_bool(json, "every", true);
    else if (recipe->count > 0)
        json_put_count(json, "count", recipe->count);
    if (recipe->edge_count > 0)
        json_put_bool(json, "edges", true);
    if (recipe->shard.n > 0)
        put_pair(json, "shard", recipe->shard.k, "/", recipe->shard.n);
    json_put_string(json, "game", game_names[recipe->game]);
    put_pair(json, "n", recipe->least_n, "..", recipe->most_n);
    if (recipe->game == GAME_SEARCH) {
        put_search_parameters(json, recipe);
    } else {
        put_counts(json, "take", recipe->moves, recipe->move_count);
        json_put_bool(json, "misere", recipe->misere);
        if (recipe->heaps > 0)
            json_put_count(json, "heaps", recipe->heaps);
    }
}

void dataset_manifest_add_text(struct buffer *out, const struct recipe *recipe, bool complete)
{
    struct json_writer json = {.out = out};
    json_open_object(&json, NULL);
    json_put_count(&json, "hilo_dataset", MANIFEST_FORMAT);
    json_put_bool(&json, "complete", complete);
    json_put_count(&json, "records", recipe_records(recipe));
    json_open_object(&json, "parameters");
    put_parameters(&json, recipe);
    json_close_object(&json);
    json_close_object(&json);
    json_end_line(&json);
}

bool recipes_match(const struct recipe *a, const struct recipe *b)
{
    return a->generator == b->generator && a->seed == b->seed && a->game == b->game &&
           a->least_n == b->least_n && a->most_n == b->most_n && a->objective == b->objective &&
           a->rules == b->rules && a->cost_family == b->cost_family &&
           a->weight_family == b->weight_family && a->max_cost == b->max_cost &&
           a->extras == b->extras && a->defeats == b->defeats && a->misere == b->misere &&
           a->move_count == b->move_count && memcmp(a->moves, b->moves, sizeof a->moves) == 0 &&
           a->heaps == b->heaps && a->every == b->every && a->edge_count == b->edge_count &&
           a->count == b->count && a->shard.k == b->shard.k && a->shard.n == b->shard.n;
}

/* The value as an option has it. A list's entries are joined in `*room`, which moves on. */
static const char *option_value(const struct json_value *value, char **room)
{
    if (value->kind != JSON_ARRAY)
        return value->kind == JSON_BOOL ? NULL : value->text;
    char *text = *room;
    JSON_FOR_EACH (entry, value)
        *room = stpcpy(stpcpy(*room, entry == value + 1 ? "" : ","), entry->text);
    ++*room;
    return text;
}

/* The tables of the options hold the limits and the defaults, for a manifest too. */
static hilo_status read_parameters(const struct json_value *parameters, struct recipe *recipe,
                                   hilo_error *error)
{
    const struct command manifest = {
        .name = "it", .groups = GROUPS(&recipe_group, &search_recipe_group, &coins_recipe_group)};
    struct arguments arguments = {.command = &manifest};
    char lists[3 * MAX_MANIFEST_BYTES]; /* no byte of the source becomes more than U+FFFD */
    char *room = lists;
    JSON_FOR_EACH (value, parameters) {
        const bool unset = value->kind == JSON_ARRAY
                               ? value->count == 0
                               : value->kind == JSON_BOOL && strcmp(value->text, "false") == 0;
        if (!unset && value == json_member(parameters, value->key))
            TRY(arguments_add(&arguments, value->key, option_value(value, &room), error));
    }
    TRY(arguments_check(&arguments, error));
    return recipe_read(&arguments, recipe, error);
}

static hilo_status read_text(struct json_reader *reader, const char *text,
                             struct dataset_manifest *manifest, hilo_error *error)
{
    static const struct json_rules rules = {.lenient = true, .ignores_rest = true};
    const struct json_value *root;
    const hilo_status status = json_read(reader, &rules, text, strlen(text), &root, error);
    if (status == HILO_NO_MEMORY)
        return status;
    const struct json_value *parameters =
        status == HILO_OK ? json_member(root, "parameters") : NULL;
    if (!parameters || parameters->kind != JSON_OBJECT || !json_member(root, "hilo_dataset"))
        return FAIL(error, HILO_INVALID, "it is not the manifest of a dataset");
    uint64_t number;
    const char *format = json_member_text(root, "hilo_dataset");
    if (!count_parse(format, &number) || number != MANIFEST_FORMAT)
        return FAIL(error, HILO_INVALID, "its format, %.20s, needs a later version of hilo",
                    format);
    manifest->complete = strcmp(json_member_text(root, "complete"), "true") == 0;
    TRY(read_parameters(parameters, &manifest->recipe, error));
    if (!count_parse(json_member_text(root, "records"), &number) ||
        number != recipe_records(&manifest->recipe))
        return FAIL(error, HILO_INVALID, "its number of records does not fit its parameters");
    return HILO_OK;
}

hilo_status dataset_manifest_read(const char *path, struct dataset_manifest *manifest,
                                  hilo_error *error)
{
    char text[MAX_MANIFEST_BYTES];
    FILE *file = fopen(path, "re");
    if (!file && errno == ENOENT)
        return FAIL(error, HILO_DAMAGED, "%s is missing", path);
    if (!file)
        return FAIL(error, HILO_IO, "cannot read %s: %s", path, strerror(errno));
    text[fread(text, 1, sizeof text - 1, file)] = '\0';
    (void)fclose(file);

    hilo_error cause;
    struct json_reader reader = {0};
    const hilo_status status = read_text(&reader, text, manifest, &cause);
    json_reader_free(&reader);
    if (status == HILO_OK)
        return HILO_OK;
    return FAIL(error, status == HILO_INVALID ? HILO_DAMAGED : status, "%s: %s", path,
                cause.message);
}
