#include "bignum/parallel.h"

#include "base/cpu.h"
#include "base/os.h"
#include "bignum/limbs.h"

typedef struct task_queue {
    const kwi_parallel_work *tasks;
    kwi_mutex mutex;
    size_t next;
    bool failed;
} task_queue;

typedef struct task_worker {
    task_queue *queue;
    size_t index;
    kwi_thread thread;
} task_worker;

static bool run_task(const kwi_parallel_work *tasks, size_t task, size_t worker) {
    const kwi_job_progress *progress = &tasks->progress;
    if (worker == 0 && progress->report) {
        const double done = (double)task / (double)tasks->count;
        progress->report(progress->context, progress->start + progress->span * done);
    }
    const kwi_float_mode mode = kwi_float_mode_enter();
    const bool ok = tasks->run(tasks->context, task, worker);
    kwi_float_mode_leave(mode);
    return ok;
}

static bool take_task(task_queue *queue, bool last_succeeded, size_t *task) {
    kwi_mutex_lock(&queue->mutex);
    queue->failed |= !last_succeeded;
    *task = queue->next++;
    const bool taken = !queue->failed && *task < queue->tasks->count;
    kwi_mutex_unlock(&queue->mutex);
    return taken;
}

static void work(void *context) {
    const task_worker *worker = context;
    bool ok = true;
    size_t task = 0;
    while (take_task(worker->queue, ok, &task)) {
        ok = run_task(worker->queue->tasks, task, worker->index);
    }
}

static bool run_on_threads(const kwi_parallel_work *tasks, size_t worker_count) {
    task_queue queue = {.tasks = tasks};
    kwi_mutex_init(&queue.mutex);
    task_worker workers[KWI_MAX_WORKERS];
    workers[0] = (task_worker){.queue = &queue};
    size_t started = 1;
    for (; started < worker_count; started++) {
        workers[started] = (task_worker){.queue = &queue, .index = started};
        if (!kwi_thread_start(&workers[started].thread, work, &workers[started])) {
            break;
        }
    }
    work(&workers[0]);
    for (size_t i = 1; i < started; i++) {
        kwi_thread_join(&workers[i].thread);
    }
    kwi_mutex_destroy(&queue.mutex);
    return !queue.failed;
}

bool kwi_parallel_run(const kwi_parallel_work *tasks) {
    const size_t workers = kwi_min_size(tasks->workers, tasks->count);
    if (workers > 1) {
        return run_on_threads(tasks, workers);
    }
    for (size_t task = 0; task < tasks->count; task++) {
        if (!run_task(tasks, task, 0)) {
            return false;
        }
    }
    return true;
}

size_t kwi_workers_for(int32_t threads, size_t size, size_t size_per_worker) {
    const size_t useful = kwi_min_size(size / size_per_worker, KWI_MAX_WORKERS);
    if (useful <= 1) {
        return 1;
    }
    return kwi_min_size(useful, (size_t)(threads > 0 ? threads : kw_cpu_count()));
}
