// A save that survives a crash, and shows when it has been edited. This one counts the program's
// runs. It is readable: change the number in it, run again, and the backup is used instead.
// Usage: saves FILE
#include <kowaza/save.h>
#include <kowaza/system.h>

#include <stdio.h>
#include <stdlib.h>

// `kowaza keygen` makes one. A key that ships within a game only deters.
static const char key_text[] = "6b6f77617a61206578616d706c65206b65792c206e6f74206120736563726574";

// Having no save yet is no failure.
static bool load(const kw_save_desc *save, int *runs, kw_error *error) {
    kw_buffer payload = {0};
    const bool found = kw_save_read(save, &payload, NULL, error);
    *runs = payload.size > 0 ? (int)strtol((const char *)payload.data, NULL, 10) : 0;
    kw_buffer_free(&payload);
    return found || error->code == KW_ERROR_NOT_FOUND;
}

static bool store(const kw_save_desc *save, int runs, kw_error *error) {
    char payload[32];
    const int size = snprintf(payload, sizeof payload, "%d runs\n", runs);
    return kw_save_write(save, payload, size, error);
}

int main(int argc, char **argv) {
    kw_process_use_utf8(&argc, &argv);
    if (argc != 2 || argv[1][0] == '-') {
        fprintf(stderr, "usage: saves FILE\n");
        return 2;
    }
    kw_key key;
    // A game gives `.game = "name"` instead of a path, for the system's folder of user data.
    const kw_save_desc save = {.path = argv[1], .key = &key, .readable = true};
    int runs;
    kw_error error;
    if (!kw_key_parse(key_text, &key, &error) || !load(&save, &runs, &error) ||
        !store(&save, runs + 1, &error)) {
        fprintf(stderr, "saves: %s\n", error.message);
        return 1;
    }
    printf("This is run %d.\n", runs + 1);
    return 0;
}
