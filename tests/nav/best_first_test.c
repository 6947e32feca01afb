/* The parts that every search is built from: the loop, its open lists, and the pool. */
#include "nav/base/heap.h"
#include "nav/base/radix_heap.h"
#include "tests/support/check.h"
#include "tests/support/grids.h"
#include "tests/support/ledger.h"

typedef struct {
    nav_allocator allocator;
    min_heap heap;
    radix_heap radix;
    uint64_t work;
    uint32_t goal;
} numbers;

static numbers *numbers_create(const nav_allocator *allocator)
{
    numbers *self = pool_create(allocator, sizeof *self);
    assert_non_null(self);
    radix_clear(&self->radix);
    return self;
}

TEST(the_two_heaps_give_the_same_priorities)
{
    numbers *self = numbers_create(NULL);
    nav_random random = {1};
    open_entry best = {0}, same = {0};
    for (uint32_t i = 0; i < 20000; i++) {
        if (!self->heap.count || nav_random_below(&random, 5) < 3) {
            uint64_t rise = nav_random_next(&random) >> (20 + nav_random_below(&random, 44));
            nav_cost priority = best.priority + (nav_cost)rise;
            assert_true(heap_push(&self->allocator, &self->heap, (heap_entry){priority, 0, i}));
            assert_true(radix_push(&self->allocator, &self->radix, priority, i));
            continue;
        }
        assert_true(heap_peek(&self->heap, &best) && radix_peek(&self->radix, &same));
        assert_int_equal(best.priority, same.priority);
        heap_pop(&self->heap);
        radix_pop(&self->radix);
    }
    pool_destroy(self);
}

TEST(the_binary_heap_orders_equal_priorities_by_their_ties)
{
    static const heap_entry entries[] = {{5, 9, 2}, {6, 0, 3}, {5, 1, 1}, {4, 99, 0}};
    numbers *self = numbers_create(NULL);
    for (size_t i = 0; i < COUNT_OF(entries); i++)
        assert_true(heap_push(&self->allocator, &self->heap, entries[i]));
    uint32_t count = 0;
    for (open_entry best; heap_peek(&self->heap, &best); heap_pop(&self->heap))
        assert_int_equal(best.item, count++);
    assert_int_equal(count, COUNT_OF(entries));
    pool_destroy(self);
}

static bool is_goal(void *context, open_entry entry)
{
    return entry.item == ((const numbers *)context)->goal;
}

static bool count_on(void *context, open_entry entry)
{
    numbers *self = context;
    self->work++;
    return radix_push(&self->allocator, &self->radix, entry.priority + 10, entry.item + 1);
}

TEST(the_loop_goes_on_from_a_budget_a_limit_and_a_goal)
{
    numbers *self = numbers_create(NULL);
    assert_true(radix_push(&self->allocator, &self->radix, 0, 0));
    best_first loop = {RADIX_LIST(&self->radix), NULL, is_goal, count_on, self};
    self->goal = 7;
    assert_int_equal(best_first_run(loop, 70, &self->work, 3), NAV_SEARCH_RUNNING);
    assert_int_equal(self->work, 3);
    assert_int_equal(best_first_run(loop, 69, &self->work, 99), NAV_SEARCH_UNREACHABLE);
    assert_int_equal(best_first_run(loop, 70, &self->work, 7), NAV_SEARCH_FOUND);
    self->goal = 9;
    assert_int_equal(best_first_run(loop, 90, &self->work, 99), NAV_SEARCH_FOUND);
    assert_int_equal(self->work, 9);
    pool_destroy(self);
}

TEST(a_pool_frees_what_has_grown_and_what_could_not)
{
    ledger book = {.allowed = 12};
    numbers *self = numbers_create(&(nav_allocator){counted_resize, &book});
    void *first = memory_zeroed(&self->allocator, 1);
    assert_true(radix_push(&self->allocator, &self->radix, 0, 0));
    memory_free(&self->allocator, first);
    assert_int_equal(book.live, 2);
    while (heap_push(&self->allocator, &self->heap, (heap_entry){1, 0, self->heap.count}))
        assert_int_equal(book.live, 3);
    assert_int_equal(self->heap.items[self->heap.count - 1].item, self->heap.count - 1);
    pool_destroy(self);
    assert_int_equal(book.live, 0);
}

static nav_way go_straight(void *user, const nav_trip *trip)
{
    (void)user;
    return (nav_way){0, trip->targets, .count = 1};
}

TEST(a_search_that_asks_a_pathfinder_frees_only_its_own_memory)
{
    nav_world *world = grid_create_open(8, 8);
    nav_graph_def def = nav_graph_defaults(world);
    def.pathfinder = &(nav_pathfinder){.route = go_straight};
    nav_graph *graph = nav_graph_create(&def);
    ledger book = {.allowed = SIZE_MAX};
    nav_search *search = nav_search_create(&(nav_allocator){counted_resize, &book});
    const nav_vec3 to = {6.5, 0, 6.5};
    nav_search_def trip = grid_trip((nav_vec3){1.5, 0, 1.5}, &to);
    assert_int_equal(nav_search_run(search, graph, &trip).status, NAV_SEARCH_FOUND);
    nav_search_destroy(search);
    assert_int_equal(book.live, 0);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
}

TEST(a_repaired_field_gives_all_its_memory_back)
{
    ledger book = {.allowed = SIZE_MAX};
    nav_grid_def grid = nav_grid_defaults();
    grid.allocator = (nav_allocator){counted_resize, &book};
    grid.columns = grid.rows = 4;
    grid.cells = (const uint8_t *)"................";
    nav_world *world = nav_world_create_grid(&grid);
    nav_graph_def def = nav_graph_defaults(world);
    nav_graph *graph = nav_graph_create(&def);
    nav_search *search = nav_search_create(NULL);
    const nav_vec3 to = {3.5, 0, 3.5};
    nav_search_def trip = grid_trip((nav_vec3){0.5, 0, 0.5}, &to);
    trip.algorithm = NAV_ALGORITHM_DSTAR;
    trip.field = nav_field_create(graph);
    assert_int_equal(nav_search_run(search, graph, &trip).path.count, 4);
    nav_world_paint(world, (nav_cell){1, 0, 1}, (nav_cell){2, 0, 2}, '@');
    assert_int_equal(nav_search_run(search, graph, &trip).path.count, 7);
    nav_search_destroy(search);
    nav_field_destroy(trip.field);
    nav_graph_destroy(graph);
    nav_world_destroy(world);
    assert_int_equal(book.live, 0);
}

TEST(a_search_forgets_the_cells_that_it_closed_on_another_grid)
{
    static const int32_t sides[] = {40, 9, 70, 40};
    nav_search *search = nav_search_create(NULL);
    for (size_t i = 0; i < COUNT_OF(sides); i++) {
        nav_world *world = grid_create_open(sides[i], sides[i]);
        nav_graph *graph = grid_graph_for(world, 0.3, 0);
        const nav_vec3 to = {sides[i] - 0.5, 0, sides[i] - 0.5};
        nav_search_def trip = grid_trip((nav_vec3){0.5, 0, 0.5}, &to);
        trip.algorithm = NAV_ALGORITHM_DIJKSTRA;
        assert_int_equal(nav_search_run(search, graph, &trip).expanded, sides[i] * sides[i] - 1);
        nav_graph_destroy(graph);
        nav_world_destroy(world);
    }
    nav_search_destroy(search);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_two_heaps_give_the_same_priorities),
        cmocka_unit_test(the_binary_heap_orders_equal_priorities_by_their_ties),
        cmocka_unit_test(the_loop_goes_on_from_a_budget_a_limit_and_a_goal),
        cmocka_unit_test(a_pool_frees_what_has_grown_and_what_could_not),
        cmocka_unit_test(a_search_that_asks_a_pathfinder_frees_only_its_own_memory),
        cmocka_unit_test(a_repaired_field_gives_all_its_memory_back),
        cmocka_unit_test(a_search_forgets_the_cells_that_it_closed_on_another_grid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
