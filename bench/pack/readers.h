// Kowaza and PhysicsFS behind one interface, so that both run the same workloads.
#ifndef KOWAZA_BENCH_PACK_READERS_H
#define KOWAZA_BENCH_PACK_READERS_H

#include <kowaza/vfs.h>

// Each holds one archive and one open file at a time.
typedef struct reader {
    bool (*mount)(const char *path, const kw_key *key);
    void (*unmount)(void); // fine when nothing is mounted
    bool (*open)(const char *name, uint64_t *size);
    bool (*seek)(uint64_t position);
    bool (*read)(void *bytes, size_t size);
    void (*close)(void);
} reader;

extern const reader kowaza_reader;
extern const reader physfs_reader;

#endif
