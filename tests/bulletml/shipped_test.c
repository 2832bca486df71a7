// Compares `kowaza bulletml trace` with libbulletml, on the patterns of seven shipped games and on
// those in patterns/. In each frame the counts must be equal, and the order is free.
#include "reference.h"
#include "shipped.h"
#include "support/support.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 600, MOST_SHOTS = 20000, LINE_SIZE = 256, PATTERNS_THAT_ONLY_MOVE = 39 };

static const kw_vec2 EMITTER = {240, 120};
static const kw_vec2 TARGET = {200, 560};

// A position may be off by a fixed amount, plus a share of its distance from the emitter's start.
static const double SPEED_TOLERANCE = 0.002;
static const double DIRECTION_TOLERANCE = 0.1;
static const double POSITION_TOLERANCE = 0.25;
static const double DRIFT_TOLERANCE = 0.0002;

// These fractions are exact in binary, so both sides drop the same fractions from waits.
static const struct {
    double rank, rand;
} settings[] = {{0.28125, 0.71875}, {0.90625, 0.15625}, {0, 0.40625}, {1, 0.84375}};

typedef struct trace {
    reference_shot shots[MOST_SHOTS];
    size_t count;
} trace;

static trace ours, theirs;

static void trace_ours(const char *path, double rank, double fixed_rand) {
    char command[KW_PATH_SIZE];
    snprintf(
        command, sizeof command,
        "\"$KOWAZA_BIN_DIR/kowaza\" bulletml trace \"$PATTERN\" --frames %d --rank %g --rand %g",
        FRAMES, rank, fixed_rand);
    test_set_environment("PATTERN", path);
    FILE *output = popen(command, "r");
    assert_non_null(output);
    ours.count = 0;
    for (char line[LINE_SIZE]; fgets(line, sizeof line, output);) {
        assert_true(ours.count < MOST_SHOTS);
        reference_shot *shot = &ours.shots[ours.count++];
        char *at = line;
        shot->frame = (int32_t)strtod(at, &at);
        shot->x = strtod(at, &at);
        shot->y = strtod(at, &at);
        shot->direction = strtod(at, &at);
        shot->speed = strtod(at, &at);
        assert_string_equal(at, "\n");
    }
    assert_int_equal(pclose(output), 0);
}

static void trace_theirs(const char *path, double rank, double fixed_rand) {
    kw_vec2 targets[FRAMES];
    for (size_t i = 0; i < FRAMES; i++) {
        targets[i] = TARGET;
    }
    const reference_desc desc = {.rank = rank,
                                 .rand = fixed_rand,
                                 .frames = FRAMES,
                                 .emitter = EMITTER,
                                 .targets = targets,
                                 .shots = theirs.shots,
                                 .shot_capacity = MOST_SHOTS};
    reference_pattern *pattern = reference_load(path);
    theirs.count = reference_run(&pattern, 1, &desc).shots;
    reference_free(pattern);
}

static bool is_match(const reference_shot *shot, const reference_shot *wanted) {
    const double distance = hypot(wanted->x - EMITTER.x, wanted->y - EMITTER.y);
    return fabs(shot->speed - wanted->speed) <= SPEED_TOLERANCE &&
           fabs(remainder(shot->direction - wanted->direction, 360)) <= DIRECTION_TOLERANCE &&
           hypot(shot->x - wanted->x, shot->y - wanted->y) <=
               POSITION_TOLERANCE + DRIFT_TOLERANCE * distance;
}

// Brings a match for the reference's shot to the same place in our trace, from later in its frame.
static bool take_match(size_t place) {
    const reference_shot *wanted = &theirs.shots[place];
    for (size_t i = place; i < ours.count && ours.shots[i].frame == wanted->frame; i++) {
        if (is_match(&ours.shots[i], wanted)) {
            ours.shots[i] = ours.shots[place];
            return true;
        }
    }
    return false;
}

// Returns how many of the settings gave different traces.
static int32_t count_differences(const char *path) {
    int32_t differences = 0;
    for (size_t i = 0; i < KW_COUNT(settings); i++) {
        trace_ours(path, settings[i].rank, settings[i].rand);
        trace_theirs(path, settings[i].rank, settings[i].rand);
        size_t matched = 0;
        while (matched < theirs.count && take_match(matched)) {
            matched++;
        }
        if (matched != theirs.count || matched != ours.count) {
            const reference_shot *shot = &theirs.shots[matched < MOST_SHOTS ? matched : 0];
            print_error("%s at rank %g: %zu shots for %zu; line %zu should be %d %g %g %g %g\n",
                        path, settings[i].rank, ours.count, theirs.count, matched + 1,
                        (int)shot->frame, shot->x, shot->y, shot->direction, shot->speed);
            differences++;
        }
    }
    return differences;
}

// Writes a copy of a pattern with one more top action, whose shots show how the emitter moves.
static const char *add_shots(const kw_buffer *file) {
    const char *text = (const char *)file->data;
    const char *end = strstr(text, "</bulletml>");
    assert_non_null(end);
    kw_buffer copy = {0};
    kw_buffer_append(&copy, text, (size_t)(end - text));
    kw_buffer_text(&copy, "<action label=\"topshots\"><repeat><times>600</times><action><fire>"
                          "<direction type=\"relative\">0</direction>"
                          "<speed type=\"relative\">0</speed><bullet/></fire>"
                          "<wait>1</wait></action></repeat></action></bulletml>");
    kw_error error;
    assert_ok(kw_file_write("with-shots.xml", copy.data, copy.size, &error), &error);
    kw_buffer_free(&copy);
    return "with-shots.xml";
}

static void shipped_patterns_agree(void **state) {
    (void)state;
    static shipped_patterns found;
    kw_error error;
    if (!shipped_find(&found, &error)) {
        print_message("%s\n", error.message);
        skip();
    }
    int32_t differences = 0;
    int32_t only_moving = 0;
    for (size_t i = 0; i < found.count; i++) {
        differences += count_differences(found.paths[i]);
        if (theirs.count == 0) {
            kw_buffer file = {0};
            assert_ok(kw_file_read(found.paths[i], 0, &file, &error), &error);
            differences += count_differences(add_shots(&file));
            assert_true(theirs.count > 0);
            only_moving++;
            kw_buffer_free(&file);
        }
    }
    assert_int_equal(differences, 0);
    assert_int_equal(only_moving, PATTERNS_THAT_ONLY_MOVE);
}

static bool compare_own(void *context, const char *name) {
    char path[KW_PATH_SIZE];
    assert_true(kw_path_join(test_source_path("tests/bulletml/patterns"), name, path, NULL));
    *(int32_t *)context += count_differences(path);
    assert_true(theirs.count > 0);
    return true;
}

// These cover what no shipped pattern does, such as horizontal files and bullets of many actions.
static void own_patterns_agree(void **state) {
    (void)state;
    char folder[KW_PATH_SIZE];
    snprintf(folder, sizeof folder, "%s", test_source_path("tests/bulletml/patterns"));
    int32_t differences = 0;
    kw_error error;
    assert_ok(kw_folder_list(folder, compare_own, &differences, &error), &error);
    assert_int_equal(differences, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(own_patterns_agree),
        cmocka_unit_test(shipped_patterns_agree),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
