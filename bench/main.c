// Runs the benchmarks whose name starts with a prefix, each beside its peer.
#include "bench.h"

#include <stdio.h>
#include <string.h>

#define BENCH_SUITE(name) extern const bench_case name##_cases[];
#include "bench_suites.inc"
#undef BENCH_SUITE

#define BENCH_SUITE(name) name##_cases,
static const bench_case *const suites[] = {
#include "bench_suites.inc"
    NULL};

static const char usage[] = "Usage: kowaza-bench [--json] [--quick] [PREFIX]\n"
                            "  --json   print one JSON object a line\n"
                            "  --quick  small sizes: checks that both sides agree, not speed\n"
                            "Example: kowaza-bench swarm/\n";

typedef struct settings {
    const char *prefix;
    bool json;
    bool quick;
} settings;

static void print_json(const bench_case *ran, const bench_result *result) {
    if (result->peer) {
        printf("{\"case\": \"%s\", \"peer\": \"%s\", \"ours_s\": %.6g, \"peer_s\": %.6g, "
               "\"ratio\": %.4g}\n",
               ran->name, result->peer, result->ours_seconds, result->peer_seconds,
               result->peer_seconds / result->ours_seconds);
    } else {
        printf("{\"case\": \"%s\", \"peer\": null, \"ours_s\": %.6g, \"peer_s\": null, "
               "\"ratio\": null}\n",
               ran->name, result->ours_seconds);
    }
}

static void print_row(const bench_case *ran, const bench_result *result, bool quick) {
    printf("%-22s ours %10.4f ms", ran->name, result->ours_seconds * 1000);
    if (result->peer) {
        const double ratio = result->peer_seconds / result->ours_seconds;
        printf("  peer %10.4f ms  ratio %7.2f", result->peer_seconds * 1000, ratio);
        if (ran->target > 0 && !quick) {
            printf("  target %g%s", ran->target, ratio < ran->target ? " MISSED" : "");
        }
        printf("  (%s)", result->peer);
    }
    printf("%s%s\n", result->note[0] ? "  " : "", result->note);
}

static bool run_case(const bench_case *chosen, const settings *with) {
    bench_result result = {0};
    kw_error error = {0};
    if (!chosen->run(chosen->parameters, with->quick, &result, &error)) {
        fprintf(stderr, "%s: FAILED: %s\n", chosen->name, error.message);
        return false;
    }
    if (with->json) {
        print_json(chosen, &result);
    } else {
        print_row(chosen, &result, with->quick);
    }
    fflush(stdout);
    return true;
}

static bool is_chosen(const bench_case *candidate, const char *prefix) {
    if (candidate->on_request) {
        return strcmp(candidate->name, prefix) == 0;
    }
    return strncmp(candidate->name, prefix, strlen(prefix)) == 0;
}

static int run_chosen(const settings *with) {
    int ran = 0;
    int failed = 0;
    for (size_t suite = 0; suites[suite]; suite++) {
        for (const bench_case *candidate = suites[suite]; candidate->name; candidate++) {
            if (is_chosen(candidate, with->prefix)) {
                ran++;
                failed += !run_case(candidate, with);
            }
        }
    }
    if (ran == 0) {
        fprintf(stderr, "kowaza-bench: no case starts with '%s'\n", with->prefix);
        return 2;
    }
    return failed > 0;
}

int main(int argc, char **argv) {
    settings with = {.prefix = ""};
    for (int i = 1; i < argc; i++) {
        if (strcmp(argv[i], "--json") == 0) {
            with.json = true;
        } else if (strcmp(argv[i], "--quick") == 0) {
            with.quick = true;
        } else if (strcmp(argv[i], "--help") == 0) {
            fputs(usage, stdout);
            return 0;
        } else if (argv[i][0] == '-' || with.prefix[0] != '\0') {
            fprintf(stderr, "kowaza-bench: unexpected argument '%s'\n%s", argv[i], usage);
            return 2;
        } else {
            with.prefix = argv[i];
        }
    }
    return run_chosen(&with);
}
