// All the examples in one program. The first flag chooses one: --example=breakout.
#include <stdio.h>
#include <string.h>

#define EXAMPLE(name, entry) int entry(int argc, char **argv);
#include "example_table.h"
#undef EXAMPLE

static const struct {
    const char *name;
    int (*run)(int argc, char **argv);
} examples[] = {
#define EXAMPLE(name, entry) {name, entry},
#include "example_table.h"
#undef EXAMPLE
};

#define FLAG "--example="

int main(int argc, char **argv) {
    if (argc > 1 && strncmp(argv[1], FLAG, strlen(FLAG)) == 0) {
        argv[1] += strlen(FLAG); // the example takes its name for the program's
        for (size_t i = 0; i < sizeof examples / sizeof *examples; i++) {
            if (strcmp(argv[1], examples[i].name) == 0) {
                return examples[i].run(argc - 1, argv + 1);
            }
        }
    }
    fputs("Name an example in the address, as in ?example=breakout\n", stderr);
    return 2;
}
