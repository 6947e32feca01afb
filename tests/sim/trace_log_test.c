#include "sim/trace/clock.h"
#include "sim/trace/log.h"
#include "tests/support/check.h"
#include "tests/support/scenarios.h"

#include <stdlib.h>

static bool parse(const char *contents, trace_log *log, problem *why)
{
    return trace_log_parse("log", contents, strlen(contents), (trace_units){.tick_rate = 20}, log,
                           why);
}

TEST(one_log_in_many_spellings)
{
    static const char *const spellings[] = {
        "time,x,y,z\n3,1,2,3\n4.5,-1.5,2,3\n",
        "tick,x,y,z\n130,-1.5,2,3\n100,1,2,3",
        ("\xEF\xBB\xBFMy walk\r\n\r\n\"Z\";Time (s);X;Y;note\r\n"
         "3;0;1;2;\"a;b\"\r\n;;;;\r\n3;1,5;-1,5;2\r\n"),
        "# time x y z\n0  1 2 3\n# resting\ntime x y z\n1.5 -1.5 2 3\n",
        "time (ms)\tx\ty\tz\n1700000000000\t1\t2\t3\n1700000001500\t-1.5\t2\t3\n",
        "time,x,y,z\n23:59:59.5,1,2,3\n00:00:01,-1.5,2,3\n",
        "time,x,y,z\n2024-02-29T23:59:59Z,1,2,3\n2024-03-01 01:00:00.500+01:00,-1.5,2,3\n",
        ("{\"time\": 0, \"x\": 1, \"y\": 2, \"z\": 3}\n{\"time\": 1, \"chat\": \"hello\"}\n\n"
         "{\"time\": \"1.5\", \"x\": -1.5, \"y\": 2, \"z\": 3, \"agent\": null}\n"),
    };
    for (size_t i = 0; i < COUNT_OF(spellings); i++) {
        trace_log log;
        problem why;
        if (!parse(spellings[i], &log, &why))
            fail_msg("spelling %zu: %s", i, why.text);
        assert_int_equal(log.count, 1);
        assert_int_equal(log.items[0].samples.count, 2);
        const trace_sample *samples = log.items[0].samples.items;
        assert_near(samples[0].time, 0, 0);
        assert_near(samples[1].time, 1.5, 1e-6);
        assert_position(samples[0].position, 1, 2, 3);
        assert_position(samples[1].position, -1.5, 2, 3);
        trace_log_free(&log);
    }
}

TEST(agents_share_one_clock)
{
    trace_log log;
    problem why;
    assert_true(parse("agent,time,x,y,z\nb,12,0,0,0\na,10,0,0,0\nb,11,0,0,0\n", &log, &why));
    assert_int_equal(log.count, 2);
    assert_string_equal(log.items[0].id, "b");
    assert_near(log.items[0].samples.items[0].time, 1, 0);
    trace_log_free(&log);
}

TEST(a_quoted_name_is_kept_whole)
{
    trace_log log;
    problem why;
    assert_true(parse("agent,time,x,y,z\n\"a, \"\"b\"\"\nc\",0,1,2,3\nd,0,1,2,3\n", &log, &why));
    assert_string_equal(log.items[0].id, "a, \"b\"\nc");
    assert_int_equal(log.items[1].samples.items[0].line, 4);
    trace_log_free(&log);
}

TEST(clocks_read_alike_in_any_time_zone)
{
    static const struct {
        const char *field;
        double seconds;
    } times[] = {
        {"9:30:05", 34205},
        {"25:00:00,25", 90000.25},
        {"23:59:60", 86400},
        {"01:00:00+01", 0},
        {"00:00:00.5-0130", 5400.5},
        {"2000-01-01T00:00:00Z", 0},
        {"2000-07-01 0:00:00", 182 * 86400},
        {"1999-12-31T23:00:00.5-01:00", 0.5},
    };
    static const char *const others[] = {"12",
                                         "12:30",
                                         "12:60:00",
                                         "1.5",
                                         "12:30:05 pm",
                                         "2000-01-01",
                                         "2000-13-01 00:00:00",
                                         "01-02-03 00:00:00"};
    setenv("TZ", "EST5EDT", 1);
    double seconds;
    bool has_date;
    for (size_t i = 0; i < COUNT_OF(times); i++) {
        assert_true(clock_parse(times[i].field, &seconds, &has_date));
        assert_near(seconds, times[i].seconds, 0);
    }
    for (size_t i = 0; i < COUNT_OF(others); i++)
        assert_false(clock_parse(others[i], &seconds, &has_date));
}

TEST(a_mistake_is_named_with_its_line)
{
    static const char *const cases[][2] = {
        {"", "log: it has neither a header"},
        {"time,x,y,z\n", "log: the log has no row"},
        {"time,x,y\n0,1,2\n", "log:1: the header lacks the column \"z\""},
        {"x,y,z\n0,1,2\n", "log:1: the header lacks a column \"time\" or \"tick\""},
        {"time,x,y,z,X\n", "log:1: the header has \"x\" twice"},
        {"time,x,y,z\n0,1,2,3\n1,1,nan,3\n", "log:3: y is \"nan\", which is not a number"},
        {"time,x,y,z\n#DIV/0!,1,2,3\n", "log:2: time is \"#DIV/0!\""},
        {"n,time,x,y,z\n\"a\" b,0,1,2,\"3\"\n", "log:2: field 1 opens a quote"},
        {"[\n{}]", "log: it is a JSON list"},
        {"time,x,y,z\n0,1,2\n", "log:2: z is empty"},
        {"time,x,y,z\n0,5,1,5,2,3\n", "log:2: this row has 6 fields"},
        {"time,x,y,z\n1700000000000,1,2,3\n", "add --milliseconds"},
        {"{\"tick\":0,\"x\":1,\"y\":2,\"z\":3}\n{\"time\":1,\"x\":1,\"y\":2,\"z\":3}",
         "log:2: it has no \"tick\""},
        {"{\"tick\":0,\"x\":[1],\"y\":2,\"z\":3}", "log:1: x is a list"},
        {"{\"tick\":0,\"x\":1,\"y\":2,\"z\":3}\n{\"tick\":1,", "log:2: "},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        trace_log log;
        problem why;
        assert_false(parse(cases[i][0], &log, &why));
        assert_contains(why.text, cases[i][1]);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_log_in_many_spellings),
        cmocka_unit_test(agents_share_one_clock),
        cmocka_unit_test(a_quoted_name_is_kept_whole),
        cmocka_unit_test(clocks_read_alike_in_any_time_zone),
        cmocka_unit_test(a_mistake_is_named_with_its_line),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
