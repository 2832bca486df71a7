// Folders of files to pack. They are made when first asked for, in a temporary folder that is
// removed at exit.
#ifndef KOWAZA_BENCH_PACK_CORPUS_H
#define KOWAZA_BENCH_PACK_CORPUS_H

#include <kowaza/file.h>

typedef enum corpus_kind {
    CORPUS_GAMES, // Debian's neverball-data and pingus-data
    CORPUS_SMALL_FILES,
    CORPUS_KINDS,
} corpus_kind;

typedef struct corpus {
    char folder[KW_PATH_SIZE];
    char **names; // in random order
    size_t count;
    const char *largest;
    size_t largest_size;
} corpus;

// NULL on failure.
const corpus *corpus_get(corpus_kind kind, bool quick, kw_error *error);

// The path of an archive beside the folder, such as "games.kwp".
void corpus_archive_path(const corpus *files, const char *extension, char out[KW_PATH_SIZE]);

// Runs `zip`, which replaces `path`.
bool corpus_zip(const corpus *files, int level, const char *path, kw_error *error);

// Brings a new archive into the system's cache by reading it, as a game would. What its writer
// left there is in pieces whose size, and so whose speed, depends on the writer.
void corpus_warm(const char *path);

#endif
