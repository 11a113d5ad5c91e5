/* Messages on standard error. They quote users' text, so control characters are shown escaped. */
#ifndef HILO_CLI_PROCESS_REPORT_H
#define HILO_CLI_PROCESS_REPORT_H

#include <hilo/core.h>

/* Prints "hilo: MESSAGE". */
__attribute__((format(printf, 1, 2))) void report(const char *format, ...);

/* Prints "hilo: warning: MESSAGE". */
#define report_warning(...) report("warning: " __VA_ARGS__)

/* Adds to the end of a failure's message. */
__attribute__((format(printf, 2, 3))) void error_append(hilo_error *error, const char *format, ...);

#endif
