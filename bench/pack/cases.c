// Packs beside PhysicsFS and zip.
#include "bench.h"
#include "corpus.h"
#include "readers.h"

#include <kowaza/pack.h>
#include <kowaza/random.h>

#include <stdio.h>
#include <string.h>

enum { OURS, PEER, SIDES };
enum { ZIP_LEVEL = 6, SEEKS = 100, SEEK_BYTES = 4096, SEED = 7 };

static const kw_key bench_key = {{1, 2, 3}};

typedef struct workload {
    void (*run)(void *context);
    corpus_kind corpus;
    size_t rounds;
    bool store;
    bool encrypt;
} workload;

typedef struct side {
    const workload *work;
    const corpus *files;
    const reader *with;
    char archive[KW_PATH_SIZE];
    kw_buffer bytes; // what was read
    bool keeps_all;  // for the comparison, which is not timed
    kw_error failure;
} side;

static bool check(side *self, bool ok, const char *what) {
    return ok || kw_error_set(&self->failure, KW_ERROR_IO, "%s: cannot %s", self->archive, what);
}

static void read_bytes(side *self, size_t size) {
    if (!self->keeps_all) {
        kw_buffer_clear(&self->bytes);
    }
    void *space = kw_buffer_extend(&self->bytes, size);
    check(self, space && self->with->read(space, size), "read");
}

static void read_file(side *self, const char *name) {
    uint64_t size = 0;
    if (check(self, self->with->open(name, &size), "open a file")) {
        read_bytes(self, (size_t)size);
        self->with->close();
    }
}

static bool mount(side *self) {
    return check(self, self->with->mount(self->archive, &bench_key), "mount");
}

static void unmount(void *context) {
    ((side *)context)->with->unmount();
}

static void run_read(void *context) {
    side *self = context;
    for (size_t i = 0; i < self->files->count; i++) {
        read_file(self, self->files->names[i]);
    }
}

static void run_seek(void *context) {
    side *self = context;
    kw_random random = {SEED};
    uint64_t size = 0;
    if (!check(self, self->with->open(self->files->largest, &size), "open a file")) {
        return;
    }
    for (int i = 0; i < SEEKS; i++) {
        check(self, self->with->seek(kw_random_bits(&random) % (size - SEEK_BYTES)), "seek");
        read_bytes(self, SEEK_BYTES);
    }
    self->with->close();
}

// A file is read too, since a mount that puts its work off is not ready until then.
static void run_mount(void *context) {
    side *self = context;
    if (mount(self)) {
        read_file(self, self->files->names[0]);
    }
}

static void run_create(void *context) {
    side *self = context;
    if (self->with == &physfs_reader) {
        corpus_zip(self->files, self->work->store ? 0 : ZIP_LEVEL, self->archive, &self->failure);
        return;
    }
    const kw_pack_desc desc = {.folder = self->files->folder,
                               .output = self->archive,
                               .key = self->work->encrypt ? &bench_key : NULL,
                               .store = self->work->store};
    kw_pack_write(&desc, NULL, &self->failure);
}

static uint64_t size_of(const char *path) {
    kw_path_info info;
    return kw_path_get_info(path, &info, NULL) ? info.size : 0;
}

// Cases share their archives. Only the creating of them is left to the case that times it.
static void set_up(side *self, bool is_ours) {
    const workload *work = self->work;
    const char *pack = work->store ? "stored.kwp" : work->encrypt ? "encrypted.kwp" : "kwp";
    const char *zip = work->store ? "stored.zip" : "zip";
    self->with = is_ours ? &kowaza_reader : &physfs_reader;
    corpus_archive_path(self->files, is_ours ? pack : zip, self->archive);
    if (work->run != run_create && size_of(self->archive) == 0) {
        run_create(self);
        corpus_warm(self->archive);
    }
    if (work->run == run_read || work->run == run_seek) {
        mount(self);
    }
}

static void read_for_comparison(side *self) {
    kw_buffer_clear(&self->bytes);
    self->keeps_all = true;
    unmount(self);
    if (self->work->run == run_mount) {
        run_mount(self);
    } else if (mount(self)) {
        (self->work->run == run_seek ? run_seek : run_read)(self);
    }
}

static bool has_failed(const side sides[SIDES], kw_error *error) {
    for (size_t i = 0; i < SIDES; i++) {
        if (sides[i].failure.code != KW_OK) {
            *error = sides[i].failure;
            return true;
        }
    }
    return false;
}

static bool compare(side sides[SIDES], kw_error *error) {
    read_for_comparison(&sides[OURS]);
    read_for_comparison(&sides[PEER]);
    const kw_buffer *ours = &sides[OURS].bytes;
    const kw_buffer *peer = &sides[PEER].bytes;
    return !has_failed(sides, error) &&
           ((ours->size == peer->size && memcmp(ours->data, peer->data, ours->size) == 0) ||
            kw_error_set(error, KW_ERROR_MISMATCH, "the two sides read different bytes"));
}

static bool measure(side sides[SIDES], bool quick, bench_result *result, kw_error *error) {
    const workload *work = sides[OURS].work;
    void (*prepare)(void *) = work->run == run_mount ? unmount : NULL;
    const bench_side timed[SIDES] = {{work->run, prepare, &sides[OURS]},
                                     {work->run, prepare, &sides[PEER]}};
    double medians[SIDES] = {0};
    bench_measure(timed, work->run == run_mount ? 1 : SIDES, quick ? 1 : work->rounds, medians);
    const double units = work->run == run_seek ? SEEKS : 1;
    result->peer = work->run == run_create ? "zip -6" : "PhysicsFS";
    if (work->run == run_mount) {
        result->peer = NULL; // ours is lazy and the peer's is eager, so a ratio would mean nothing
    }
    result->ours_seconds = medians[OURS] / units;
    result->peer_seconds = medians[PEER] / units;
    const uint64_t pack_size = size_of(sides[OURS].archive);
    const uint64_t zip_size = size_of(sides[PEER].archive);
    snprintf(result->note, sizeof result->note, "pack %.2f MB, ZIP %.2f MB",
             (double)pack_size / 1e6, (double)zip_size / 1e6);
    const bool may_be_larger = quick || work->store || work->corpus != CORPUS_GAMES;
    return compare(sides, error) &&
           (may_be_larger || pack_size <= zip_size ||
            kw_error_set(error, KW_ERROR_LIMIT, "the pack is larger: %s", result->note));
}

static bool run_case(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    const workload *work = parameters;
    const corpus *files = corpus_get(work->corpus, quick, error);
    if (!files) {
        return false;
    }
    side sides[SIDES] = {{.work = work, .files = files}, {.work = work, .files = files}};
    set_up(&sides[OURS], true);
    set_up(&sides[PEER], false);
    const bool ok = !has_failed(sides, error) && measure(sides, quick, result, error);
    for (size_t i = 0; i < SIDES; i++) {
        unmount(&sides[i]);
        kw_buffer_free(&sides[i].bytes);
    }
    return ok;
}

static const workload reading = {.run = run_read, .rounds = 5};
static const workload reading_encrypted = {.run = run_read, .rounds = 5, .encrypt = true};
static const workload reading_stored = {.run = run_read, .rounds = 15, .store = true};
static const workload seeking = {.run = run_seek, .rounds = 5};
static const workload mounting = {.run = run_mount, .corpus = CORPUS_SMALL_FILES, .rounds = 3};
static const workload creating = {.run = run_create, .rounds = 3};

const bench_case pack_cases[] = {
    {"pack/read", 2.5, run_case, &reading, false},
    {"pack/read-encrypted", 1.8, run_case, &reading_encrypted, false},
    {"pack/read-stored", 1.25, run_case, &reading_stored, false},
    {"pack/seek", 20, run_case, &seeking, false},
    {"pack/mount-100k", 0, run_case, &mounting, false},
    {"pack/create", 3, run_case, &creating, false},
    {0},
};
