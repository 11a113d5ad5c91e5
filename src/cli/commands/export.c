/* hilo export: writes a stored table, or a part of it, in another format. */
#include "cli/export/export.h"

#include "base/error.h"
#include "cli/commands/command.h"
#include "cli/output/print.h"
#include "cli/output/rows.h"
#include "cli/problem/engine.h"
#include "cli/problem/task.h"

static const struct option_group export_group = {
    "Export", OPTIONS(&export_path_option, &export_force_option, &guesses_option, &scaled_option,
                      &from_option, &after_option, &to_option, &threads_option, &memory_option)};

static hilo_status export_store(struct task *task, hilo_error *error)
{
    struct export export;
    TRY(task_open_store(task, task->arguments->operands[0], error));
    TRY(export_choose(task, &export, error));
    if (export.format == FORMAT_ZARR)
        return FAIL(error, HILO_INVALID,
                    "-o: export writes .csv, .npy or .png; 'hilo table --table STORE -o NAME.zarr' "
                    "fills another store");
    TRY(export_write(task, &export, error));
    struct buffer text = {0};
    if (export.scaled)
        ADD_ROW(&text, "scale", "%s", amount_text(export_scale(task)).text);
    return buffer_print_and_free(&text, error);
}

static hilo_status run(const struct arguments *arguments, hilo_error *error)
{
    if (!argument_given(arguments, &export_path_option))
        return FAIL(error, HILO_INVALID, "export needs -o PATH");
    struct task task = {.arguments = arguments};
    TRY(engine_open(arguments, &task.context, error));
    const hilo_status status = export_store(&task, error);
    hilo_solution_destroy(task.solution);
    hilo_context_destroy(task.context);
    return status;
}

const struct command export_command = {
    .name = "export",
    .usage = "STORE -o PATH [--from X] [--to Y] [OPTIONS]",
    .summary = "write a stored table as CSV, .npy or a PNG heat map",
    .description =
        "Writes the ranges that lie within --from and --to, reading only the chunks that "
        "hold them. PATH ends in .csv, .npy or .png.",
    .least_operands = 1,
    .most_operands = 1,
    .path_operands = true,
    .groups = GROUPS(&export_group),
    .examples = EXAMPLES({"hilo export t.zarr -o t.png", "Draw the whole table."},
                         {"hilo export t.zarr --from 10 --to 20 --guesses -o -",
                          "Print the costs and first guesses within 10..20."}),
    .run = run,
};
