// `kowaza mul` beside Python's decimal module, which is libmpdec: file to file, whole processes.
#include "mul.h"

#include <kowaza/system.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

enum { FILE_A, FILE_B, FILE_OURS, FILE_THEIRS, FILE_COUNT };
enum { MAX_WORDS = 10, EXIT_NOT_RUN = 127 };

// Importing _decimal fails rather than fall back on the slow module that is written in Python.
static const char decimal_script[] =
    "import sys, _decimal as d\n"
    "d.setcontext(d.Context(prec=d.MAX_PREC, Emax=d.MAX_EMAX, Emin=d.MIN_EMIN))\n"
    "a, b = (d.Decimal(open(path).read()) for path in sys.argv[1:3])\n"
    "with open(sys.argv[3], 'w') as out: print(a * b, file=out)\n";

typedef struct program {
    const char *words[MAX_WORDS];
    const char *output;
    double megabytes; // the most that was resident
    bool failed;
} program;

typedef struct contest {
    mul_workload workload;
    char folder[KW_PATH_SIZE];
    char paths[FILE_COUNT][KW_PATH_SIZE];
    char tool[KW_PATH_SIZE];
    char threads[sizeof "-2147483648"];
    mul_residues residues[2];
    program ours;
    program theirs;
} contest;

static void remove_output(void *context) {
    const program *p = context;
    kw_path_remove(p->output, NULL);
}

// Not posix_spawn, whose child would be charged with the most memory that this process ever held.
static void run_program(void *context) {
    program *p = context;
    const pid_t child = fork();
    if (child == 0) {
        execv(p->words[0], (char *const *)p->words);
        _exit(EXIT_NOT_RUN);
    }
    int status = 0;
    struct rusage usage = {0};
    p->failed |= child < 0 || wait4(child, &status, 0, &usage) < 0 || status != 0;
#ifdef __APPLE__
    const double megabytes = (double)usage.ru_maxrss / 1e6;
#else
    const double megabytes = (double)usage.ru_maxrss * 1024 / 1e6;
#endif
    p->megabytes = megabytes > p->megabytes ? megabytes : p->megabytes;
}

static bool check_ran(const program *p, kw_error *error) {
    return !p->failed || kw_error_set(error, KW_ERROR_IO, "%s failed", p->words[0]);
}

static bool set_up(contest *c, kw_error *error) {
    static const char *const names[FILE_COUNT] = {"a.txt", "b.txt", "ours.txt", "theirs.txt"};
    bool ok = kw_process_path(c->tool, error);
    kw_path_parent(c->tool, c->tool);
    ok = ok && kw_path_join(c->tool, "kowaza", c->tool, error);
    for (size_t i = 0; ok && i < FILE_COUNT; i++) {
        ok = kw_path_join(c->folder, names[i], c->paths[i], error);
    }
    snprintf(c->threads, sizeof c->threads, "%d", (int)c->workload.threads);
    c->ours = (program){.words = {c->tool, "mul", c->paths[FILE_A], c->paths[FILE_B], "-o",
                                  c->paths[FILE_OURS], "--threads", c->threads},
                        .output = c->paths[FILE_OURS]};
    c->theirs = (program){.words = {DECIMAL_PYTHON, "-I", "-S", "-c", decimal_script,
                                    c->paths[FILE_A], c->paths[FILE_B], c->paths[FILE_THEIRS]},
                          .output = c->paths[FILE_THEIRS]};
    return ok;
}

static bool write_factor(contest *c, size_t index, kw_error *error) {
    kw_buffer text = {0};
    bool ok = mul_make_factor(&c->workload, index, &text, error);
    c->residues[index] = mul_residues_of(&text);
    kw_buffer_text(&text, "\n");
    ok = ok && kw_file_write(c->paths[FILE_A + index], text.data, text.size, error);
    kw_buffer_free(&text);
    return ok;
}

static bool measure(contest *c, bench_result *result, kw_error *error) {
    const bench_side sides[] = {{run_program, remove_output, &c->ours},
                                {run_program, remove_output, &c->theirs}};
    double medians[KW_COUNT(sides)] = {0};
    bench_measure(sides, c->workload.alone ? 1 : KW_COUNT(sides), c->workload.rounds, medians);
    result->peer = c->workload.alone ? NULL : "libmpdec";
    result->ours_seconds = medians[0];
    result->peer_seconds = medians[1];
    snprintf(result->note, sizeof result->note,
             c->workload.alone ? "%.0f MB" : "%.0f MB; the peer %.0f MB", c->ours.megabytes,
             c->theirs.megabytes);
    if (c->workload.most_megabytes > 0 && c->ours.megabytes > c->workload.most_megabytes) {
        return kw_error_set(error, KW_ERROR_LIMIT, "used %s", result->note);
    }
    return check_ran(&c->ours, error) && check_ran(&c->theirs, error);
}

static bool check_equal(const kw_buffer *ours, const kw_buffer *expected, const char *what,
                        kw_error *error) {
    return (ours->size == expected->size && memcmp(ours->data, expected->data, ours->size) == 0) ||
           kw_error_set(error, KW_ERROR_MISMATCH, "the product differs from %s", what);
}

static bool check_product(const contest *c, kw_error *error) {
    kw_buffer ours = {0};
    kw_buffer theirs = {0};
    bool ok = kw_file_read(c->ours.output, 0, &ours, error) &&
              mul_check_residues(c->residues, mul_residues_of(&ours), error);
    if (ok && !c->workload.alone) {
        ok = kw_file_read(c->theirs.output, 0, &theirs, error) &&
             check_equal(&ours, &theirs, "libmpdec's", error);
    }
    kw_buffer_free(&ours);
    kw_buffer_free(&theirs);
    return ok;
}

// Nines give the largest coefficients and the longest carries: 999 squared is 998001.
static bool check_nines(contest *c, kw_error *error) {
    const size_t count = c->workload.digits[0];
    kw_buffer expected = {0};
    char *digits = kw_buffer_extend(&expected, 2 * count + 1);
    if (!digits) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    memset(digits, '9', count);
    bool ok = kw_file_write(c->paths[FILE_A], digits, count, error) &&
              kw_file_write(c->paths[FILE_B], digits, count, error);
    digits[count - 1] = '8';
    memset(digits + count, '0', count);
    digits[2 * count - 1] = '1';
    digits[2 * count] = '\n';
    if (ok) {
        run_program(&c->ours);
    }
    kw_buffer ours = {0};
    ok = ok && check_ran(&c->ours, error) && kw_file_read(c->ours.output, 0, &ours, error) &&
         check_equal(&ours, &expected, "the square of nines", error);
    kw_buffer_free(&ours);
    kw_buffer_free(&expected);
    return ok;
}

bool mul_run_text(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    contest c = {.workload = mul_workload_for(parameters, quick)};
    const char *temporary = getenv("TMPDIR");
    if (!kw_path_join(temporary ? temporary : "/tmp", "kowaza-mul-XXXXXX", c.folder, error)) {
        return false;
    }
    if (!mkdtemp(c.folder)) {
        return kw_error_set(error, KW_ERROR_IO, "%s: cannot be created", c.folder);
    }
    const bool ok = set_up(&c, error) && write_factor(&c, 0, error) && write_factor(&c, 1, error) &&
                    measure(&c, result, error) && check_product(&c, error) &&
                    check_nines(&c, error);
    for (size_t i = 0; i < FILE_COUNT; i++) {
        kw_path_remove(c.paths[i], NULL);
    }
    kw_path_remove(c.folder, NULL);
    return ok;
}
