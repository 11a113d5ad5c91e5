/* The parameters are stored under the names of their options. */
#include "cli/dataset/manifest.h"

#include "base/error.h"
#include "base/number.h"
#include "cli/dataset/record.h"
#include "cli/options/count.h"
#include "cli/options/names.h"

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
    json_put_count(json, "count", recipe->count);
    if (recipe->shards > 0)
        put_pair(json, "shard", recipe->shard, "/", recipe->shards);
    json_put_string(json, "game", game_names[recipe->game]);
    put_pair(json, "n", recipe->least_n, "..", recipe->most_n);
    if (recipe->game == GAME_SEARCH) {
        put_search_parameters(json, recipe);
    } else {
        put_counts(json, "take", recipe->moves, recipe->move_count);
        json_put_bool(json, "misere", recipe->misere);
    }
}

void dataset_manifest_add_text(struct buffer *out, const struct dataset_manifest *manifest)
{
    struct json_writer json = {.out = out};
    json_open_object(&json, NULL);
    json_put_count(&json, "hilo_dataset", MANIFEST_FORMAT);
    json_put_bool(&json, "complete", manifest->complete);
    json_put_count(&json, "records", recipe_records(&manifest->recipe));
    json_open_object(&json, "parameters");
    put_parameters(&json, &manifest->recipe);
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
           a->count == b->count && a->shard == b->shard && a->shards == b->shards;
}

/* Reading goes on after a failure, and the first one is reported. */
struct parameters {
    const struct json_value *object;
    size_t taken;
    hilo_status status;
    hilo_error *error;
};

static const struct json_value *take(struct parameters *self, const char *key)
{
    const struct json_value *value = json_member(self->object, key);
    self->taken += value != NULL;
    return value;
}

static uint64_t count_of(struct parameters *self, const struct json_value *value, uint64_t least,
                         uint64_t most, uint64_t otherwise)
{
    if (value && self->status == HILO_OK)
        self->status = parse_count(value->text, value->key ? value->key : "take", least, most,
                                   &otherwise, self->error);
    return otherwise;
}

static unsigned choice_of(struct parameters *self, const struct json_value *value,
                          const char *const *names)
{
    uint64_t index = 0;
    if (value && self->status == HILO_OK)
        self->status = parse_choice(value->text, value->key ? value->key : "a list", names, &index,
                                    self->error);
    return (unsigned)index;
}

static unsigned set_of(struct parameters *self, const struct json_value *list,
                       const char *const *names)
{
    if (!list || list->kind != JSON_ARRAY)
        return list ? 1U << choice_of(self, list, names) : 0;
    unsigned set = 0;
    JSON_FOR_EACH (entry, list)
        set |= 1U << choice_of(self, entry, names);
    return set;
}

static void read_search_parameters(struct parameters *self, struct recipe *recipe)
{
    recipe->objective = choice_of(self, take(self, "objective"), objective_names);
    recipe->rules = choice_of(self, take(self, "rules"), rules_names);
    recipe->cost_family = choice_of(self, take(self, "cost-family"), cost_family_names);
    recipe->max_cost = count_of(self, take(self, "max-cost"), 1, MAX_COST, DEFAULT_MAX_COST);
    recipe->weight_family = choice_of(self, take(self, "weight-family"), weight_family_names);
    recipe->extras = set_of(self, take(self, "with"), extra_names);
    recipe->defeats = set_of(self, take(self, "defeat"), wrong_names);
    recipe->attempts = count_of(self, take(self, "attempts"), 1, MAX_COUNT, 0);
}

static void read_coin_parameters(struct parameters *self, struct recipe *recipe)
{
    const struct json_value *misere = take(self, "misere");
    recipe->misere = misere && strcmp(misere->text, "true") == 0;
    const struct json_value *list = take(self, "take");
    if (!list)
        return;
    if (list->kind != JSON_ARRAY || list->count > MAX_MOVES) {
        self->status =
            FAIL(self->error, HILO_INVALID, "take: must list at most %d amounts", MAX_MOVES);
        return;
    }
    uint64_t amount = 0;
    JSON_FOR_EACH (entry, list) {
        amount = count_of(self, entry, amount + 1, MAX_AMOUNT, 0);
        recipe->moves[recipe->move_count++] = amount;
    }
}

static hilo_status read_parameters(const struct json_value *object, struct recipe *recipe,
                                   hilo_error *error)
{
    struct parameters self = {.object = object, .error = error};
    const struct json_value *seed = take(&self, "seed");
    const struct json_value *count = take(&self, "count");
    const struct json_value *sizes = take(&self, "n");
    const struct json_value *shard = take(&self, "shard");
    if (!seed || !count || !sizes)
        return FAIL(error, HILO_INVALID, "it lacks seed, count or n");
    *recipe = (struct recipe){.max_cost = DEFAULT_MAX_COST};
    recipe->generator = count_of(&self, take(&self, "generator"), 1, LAST_GENERATOR, 1);
    recipe->seed = count_of(&self, seed, 0, UINT64_MAX, 0);
    recipe->count = count_of(&self, count, 1, MAX_COUNT, 0);
    recipe->game = choice_of(&self, take(&self, "game"), game_names);
    if (recipe->game == GAME_SEARCH)
        read_search_parameters(&self, recipe);
    else
        read_coin_parameters(&self, recipe);
    TRY(self.status);
    if (self.taken != object->count)
        return FAIL(error, HILO_INVALID, "a parameter is unknown, repeated or of the other game");
    return recipe_complete(recipe, sizes->text, shard ? shard->text : NULL, error);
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
