#include "cli/process/report.h"

#include "base/escape.h"
#include "cli/process/progress.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 2048
};

__attribute__((format(printf, 2, 0))) static void print_message(const char *kind,
                                                                const char *format, va_list values)
{
    char message[MESSAGE_SIZE];
    (void)vsnprintf(message, sizeof message, format, values);
    progress_clear();
    (void)fprintf(stderr, "hilo: %s", kind);
    write_terminal_text(stderr, message);
    (void)fputc('\n', stderr);
}

void report(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message("", format, values);
    va_end(values);
}

void report_warning(const char *format, ...)
{
    va_list values;
    va_start(values, format);
    print_message("warning: ", format, values);
    va_end(values);
}

void error_append(hilo_error *error, const char *format, ...)
{
    const size_t used = strlen(error->message);
    va_list values;
    va_start(values, format);
    (void)vsnprintf(error->message + used, sizeof error->message - used, format, values);
    va_end(values);
}
