#include "cli/costs/cost_file.h"

#include "cli/costs/encoding.h"
#include "cli/costs/layout.h"

#include <stdlib.h>

static hilo_status read_text(const char *start, const struct cost_format *format,
                             struct cost_file *file, hilo_error *error)
{
    const struct cursor text = {start, 1};
    struct row row;
    struct header header;
    row_init(&row);
    hilo_status status = header_find(text, format, &row, &header)
                             ? read_table(text, &header, format, &row, file, error)
                             : read_list(text, format, &row, file, error);
    if (row.out_of_memory)
        status = FAIL_ALLOCATION(error);
    row_free(&row);
    return status;
}

static hilo_status refuse_empty(const struct column *column, struct place place, const char *hint,
                                hilo_error *error)
{
    return FAIL(error, HILO_INVALID, "%s: the %s is empty%s", place_text(place, &column->name).text,
                column->noun, hint);
}

static hilo_status check_weights(const struct column *weights, hilo_error *error)
{
    if (weights->empty[0].line)
        return refuse_empty(weights, weights->empty[0], "", error);
    for (size_t i = 0; i < weights->count; i++) {
        if (column_values(weights)[i].digits != 0)
            return HILO_OK;
    }
    return FAIL(error, HILO_INVALID,
                "%s: this weight and all below it are zero, so the total weight is 0",
                place_text(weights->first, &weights->name).text);
}

static hilo_status fill_unit_costs(struct column *costs, size_t count, hilo_error *error)
{
    const struct decimal one = decimal_from_integer(1);
    for (; costs->count < count; costs->count++)
        buffer_add(&costs->values, (const char *)&one, sizeof one);
    return costs->values.failed ? FAIL_ALLOCATION(error) : HILO_OK;
}

hilo_status cost_file_parse(const char *bytes, size_t size, const struct cost_format *format,
                            struct cost_file *file, hilo_error *error)
{
    *file = (struct cost_file){
        .costs = {.noun = role_names[ROLE_COST], .notation.mark = format->mark},
        .weights = {.noun = role_names[ROLE_WEIGHT], .notation.mark = format->mark},
    };
    struct buffer text = {0};
    hilo_status status =
        decode_text(bytes, size, format->encoding, &text, &file->doubtful_encoding, error);
    if (status == HILO_OK)
        status = read_text(text.data, format, file, error);
    buffer_free(&text);
    TRY(status);
    if (file->weights.count > 0)
        TRY(check_weights(&file->weights, error));
    return fill_unit_costs(&file->costs, file->count, error);
}

hilo_status cost_file_check_empty(const struct cost_file *file, size_t unpaid, hilo_error *error)
{
    /* Two are enough to look at: if both are allowed, the second is in the last row. */
    for (size_t i = 0; i < COUNT_OF(file->costs.empty); i++) {
        const struct place place = file->costs.empty[i];
        const bool last = place.position == file->count;
        if (place.line && !(unpaid && (last || place.position == unpaid)))
            return refuse_empty(&file->costs, place,
                                last ? "; only under --rules bisect may the last one be" : "",
                                error);
    }
    return HILO_OK;
}

void cost_file_free(struct cost_file *file)
{
    column_free(&file->costs);
    column_free(&file->weights);
    buffer_free(&file->label_text);
    free(file->labels);
}
