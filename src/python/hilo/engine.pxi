# Contexts, their callbacks, and statuses as exceptions.

cdef dict EXCEPTIONS = {HILO_INVALID: ValueError, HILO_NO_MEMORY: MemoryError, HILO_IO: OSError,
                        HILO_LIMIT: LimitError, HILO_DAMAGED: DamagedError}


cdef int check(hilo_status status, const hilo_error *error) except -1:
    if status != HILO_OK:
        raise EXCEPTIONS[status](error.message.decode(errors="replace"))
    return 0


cdef struct Limits:
    uint32_t threads
    uint64_t memory


cdef Limits read_limits(threads, memory) except *:
    cdef Limits limits = Limits(0, 0)
    cdef u128 size = 0
    if threads is not None:
        limits.threads = read_count(threads, "threads", 1, HILO_MAX_THREADS)
    if isinstance(memory, str):
        if count_read_size(encode(memory, "memory"), &size) != 0 or size == 0:
            raise ValueError(f"memory: {memory!r} is not a size such as '512M' or '8G'")
        limits.memory = saturate_to_u64(size)
    elif memory is not None:
        limits.memory = read_count(memory, "memory", 1, HILO_MAX_POSITION)
    return limits


cdef struct Watch:
    void *engine
    double share
    double next_poll


cdef void note_progress(void *watch, const hilo_progress *progress) noexcept nogil:
    (<Watch *>watch).share = progress.share


# Seldom, since another thread may take milliseconds to give up the GIL.
cdef flag should_stop(void *user) noexcept nogil:
    cdef Watch *watch = <Watch *>user
    cdef double now = monotonic_seconds()
    if watch.next_poll == 0:
        watch.next_poll = now + POLL_SECONDS
    if now < watch.next_poll:
        return False
    with gil:
        if (<Engine>watch.engine).poll():
            return True
    watch.next_poll = monotonic_seconds() + POLL_SECONDS
    return False


@cython.final
cdef class Engine:
    """A context, for one call at a time."""

    cdef hilo_context *context
    cdef Limits limits
    cdef Watch watch
    cdef object progress
    cdef object interruption

    def __dealloc__(self):
        hilo_context_destroy(self.context)

    cdef bint poll(self) noexcept:
        try:
            if self.interruption is None:
                PyErr_CheckSignals()
                if self.progress is not None:
                    self.progress(self.watch.share)
        except BaseException as exception:
            self.interruption = exception
        return self.interruption is not None

    cdef int finish(self, hilo_status status, const hilo_error *error) except -1:
        global idle_engine
        progress, self.progress = self.progress, None
        interruption, self.interruption = self.interruption, None
        idle_engine = self
        if interruption is not None:
            raise interruption
        check(status, error)
        if progress is not None:
            progress(1.0)
        return 0


# The last one is kept, since reading the machine's topology takes longer than many a solve.
cdef Engine idle_engine = None


cdef Engine start_engine(Limits limits, progress):
    global idle_engine
    cdef Engine engine
    cdef hilo_options options
    cdef hilo_error error
    if progress is not None and not callable(progress):
        raise TypeError(f"progress must be callable, not {type(progress).__name__}")
    engine, idle_engine = idle_engine, None
    if (engine is None or engine.limits.threads != limits.threads
            or engine.limits.memory != limits.memory):
        engine = Engine.__new__(Engine)
        engine.limits = limits
        memset(&options, 0, sizeof(options))
        options.size = sizeof(options)
        options.threads, options.memory = limits.threads, limits.memory
        options.progress, options.cancel, options.user = note_progress, should_stop, &engine.watch
        check(hilo_context_create(&options, &engine.context, &error), &error)
    engine.watch = Watch(<void *>engine, 0, 0)
    engine.progress = progress
    return engine


def _prepare_fork():
    global idle_engine
    idle_engine = None  # the child may be given other processors
    hilo_prepare_fork()


cdef unsigned long forks = 0


def _count_fork():
    global forks
    forks += 1


os.register_at_fork(before=_prepare_fork, after_in_child=_count_fork)
