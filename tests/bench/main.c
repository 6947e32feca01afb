#include "tests/bench/bench.h"

#include "replay/base/file.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static const struct {
    const char *name;
    void (*measure)(bench *session);
} BENCHMARKS[] = {
    {"grids", bench_grids},         {"blocks", bench_blocks},     {"physics", bench_physics},
    {"fuzzing", bench_fuzzing},     {"jobs", bench_jobs},         {"area", bench_area},
    {"recording", bench_recording}, {"seeking", bench_seeking},   {"drawing", bench_drawing},
    {"searches", bench_searches},   {"strategy", bench_strategy}, {"growth", bench_growth},
    {"bakes", bench_bakes},         {"surfaces", bench_surfaces}, {"updates", bench_updates},
    {"pipeline", bench_pipeline},   {"audits", bench_audits},     {"terrain", bench_terrain},
    {"checks", bench_checks},
};

struct bench {
    const char *build, *data;
    const char *running;
    LIST(char *) scratch;
    json_writer json;
    size_t reported, missed;
};

void bench_fail(const problem *why)
{
    fprintf(stderr, "bench: %s\n", why->text);
    exit(2);
}

double bench_seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

const char *bench_scratch_path(bench *session)
{
    char *path = text_format("%s/bench-%zu.scratch", session->build, session->scratch.count);
    remove(path);
    return *LIST_ADD(&session->scratch) = path;
}

char *bench_build_path(const bench *session, const char *name)
{
    return text_format("%s/%s", session->build, name);
}

char *bench_data_path(const bench *session, const char *name)
{
    return *session->data ? text_format("%s/%s", session->data, name) : NULL;
}

static void print_figure(const char *benchmark, figure measured, bool holds)
{
    printf("%-10s %-15s %-28s %10.*f %s", benchmark, measured.subject, measured.measure,
           fabs(measured.value) < 1 ? 4 : 2, measured.value, measured.unit);
    if (measured.megabytes != 0)
        printf(", peak %.1f MB", measured.megabytes);
    if (measured.at_least != 0)
        printf("  (at least %.3g)", measured.at_least);
    if (measured.at_most != 0)
        printf("  (at most %.3g)", measured.at_most);
    puts(holds ? "" : "  MISSED");
    fflush(stdout);
}

static void write_figure(json_writer *json, const char *benchmark, figure measured, bool holds)
{
    json_begin_object(json, NULL, JSON_INLINE);
    json_write_string(json, "benchmark", benchmark);
    json_write_string(json, "subject", measured.subject);
    json_write_string(json, "measure", measured.measure);
    json_write_number(json, "value", measured.value);
    json_write_string(json, "unit", measured.unit);
    if (measured.at_least != 0)
        json_write_number(json, "at_least", measured.at_least);
    if (measured.at_most != 0)
        json_write_number(json, "at_most", measured.at_most);
    if (measured.megabytes != 0)
        json_write_number(json, "peak_megabytes", measured.megabytes);
    json_write_bool(json, "holds", holds);
    json_end(json);
}

void bench_report(bench *session, figure measured)
{
    const bool holds = (measured.at_least == 0 || measured.value >= measured.at_least) &&
                       (measured.at_most == 0 || measured.value <= measured.at_most);
    session->reported++;
    session->missed += !holds;
    print_figure(session->running, measured, holds);
    write_figure(&session->json, session->running, measured, holds);
}

int main(int argc, char **argv)
{
    if (argc != 4) {
        fputs("usage: make bench [DATA=folder] [ONLY=name]\n", stderr);
        return 2;
    }
    const char *only = argv[3];
    bench session = {.build = argv[1], .data = argv[2]};
    json_begin_array(&session.json, NULL, JSON_LINES);
    for (size_t i = 0; i < COUNT_OF(BENCHMARKS); i++) {
        session.running = BENCHMARKS[i].name;
        if (!*only || strcmp(only, session.running) == 0)
            BENCHMARKS[i].measure(&session);
    }
    json_end(&session.json);
    for (size_t i = 0; i < session.scratch.count; i++) {
        remove(session.scratch.items[i]);
        free(session.scratch.items[i]);
    }

    problem why;
    bench_require(session.reported > 0 || FAIL(&why, "no benchmark is named \"%s\"", only), &why);
    char *report = bench_build_path(&session, "bench.json");
    bench_require(file_write(report, session.json.out.bytes, session.json.out.size, &why), &why);
    if (!*session.data)
        puts("Real worlds were left out; DATA=folder adds them.");
    free(report);
    free(session.scratch.items);
    free(session.json.out.bytes);
    return session.missed > 0;
}
