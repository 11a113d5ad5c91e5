/* The C library's heap under a limit on address space. */
#ifndef HILO_CLI_PROCESS_HEAP_H
#define HILO_CLI_PROCESS_HEAP_H

/* glibc reserves 64 MiB for each thread that allocates, where it happens to find them. Under
 * `ulimit -v` that would come out of the table's room, so all threads then share one heap. */
void heap_respect_address_limit(void);

#endif
