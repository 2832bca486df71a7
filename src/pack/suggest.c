// Finds the stored name that someone probably meant.
#include "pack/mount/name.h"

#include <kowaza/file.h>

#include <string.h>

enum {
    WRONG_FOLDER_COST = 2,
    WRONG_EXTENSION_COST = 1,
    LETTERS_PER_MISTAKE = 4, // of the file's own name, which is as many as still count as close
};

typedef struct search {
    char wanted[KW_NAME_SIZE];
    size_t best_cost;
    char *best;
} search;

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

// How many insertions, deletions, changes and swaps of neighbours turn `a` into `b`.
static size_t edit_distance(const char *a, const char *b) {
    enum { ROWS = 3 };
    size_t rows[ROWS][KW_NAME_SIZE];
    const size_t a_length = strlen(a);
    const size_t b_length = strlen(b);
    for (size_t j = 0; j <= b_length; j++) {
        rows[0][j] = j;
    }
    for (size_t i = 1; i <= a_length; i++) {
        size_t *row = rows[i % ROWS];
        const size_t *above = rows[(i - 1) % ROWS];
        row[0] = i;
        for (size_t j = 1; j <= b_length; j++) {
            const size_t changed = above[j - 1] + (a[i - 1] != b[j - 1]);
            row[j] = smaller(changed, smaller(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1]) {
                row[j] = smaller(row[j], rows[(i - 2) % ROWS][j - 2] + 1);
            }
        }
    }
    return rows[a_length % ROWS][b_length];
}

static size_t length_without_extension(const char *key) {
    const char *dot = strrchr(kw_path_name(key), '.');
    return dot ? (size_t)(dot - key) : strlen(key);
}

static size_t cost_of(const char *wanted, const char *key) {
    const size_t stem = length_without_extension(wanted);
    const bool same_stem = stem == length_without_extension(key) && memcmp(wanted, key, stem) == 0;
    const size_t elsewhere =
        edit_distance(kw_path_name(wanted), kw_path_name(key)) + WRONG_FOLDER_COST;
    const size_t cost = smaller(edit_distance(wanted, key), elsewhere);
    return same_stem ? smaller(cost, WRONG_EXTENSION_COST) : cost;
}

static bool consider(void *context, const char *name, const kw_vfs_info *info) {
    (void)info;
    search *state = context;
    char key[KW_NAME_SIZE];
    const size_t cost = kwi_name_key(name, key, NULL) ? cost_of(state->wanted, key) : SIZE_MAX;
    if (cost < state->best_cost) {
        state->best_cost = cost;
        memcpy(state->best, name, strlen(name) + 1);
    }
    return true;
}

bool kw_vfs_suggest(kw_vfs *vfs, const char *name, char out[KW_NAME_SIZE]) {
    search state = {.best = out};
    if (!kw_name_canonical(name, state.wanted, NULL)) {
        return false;
    }
    const size_t mistakes = strlen(kw_path_name(state.wanted)) / LETTERS_PER_MISTAKE;
    const size_t too_far = (mistakes > WRONG_FOLDER_COST ? mistakes : WRONG_FOLDER_COST) + 1;
    state.best_cost = too_far;
    return kw_vfs_list(vfs, NULL, consider, &state, NULL) && state.best_cost < too_far;
}
