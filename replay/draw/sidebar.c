/* What is known of the selected block and the selected actor. */
#include "replay/draw/actors.h"
#include "replay/draw/panels.h"

#include <stdlib.h>
#include <string.h>

enum { NAME_WIDTH = 72, PLOT_HEIGHT = 56, PLOT_SECONDS = 8, VALUE_LINE_LIMIT = 5 };

/* Writes down the panel. */
typedef struct {
    const render_pass *pass;
    rectangle room; /* what is left */
    text value;     /* of the row being put together */
} column;

static void advance(column *pen, int height)
{
    pen->room.y += height;
    pen->room.height -= height;
}

static void put_heading(column *pen, const char *words)
{
    font *face = pen->pass->scene->fonts.strong;
    advance(pen, pass_pixels(pen->pass, 8));
    if (pen->room.height >= font_line_height(face))
        font_draw(face, pen->pass->image, pen->room.x, pen->room.y, pen->room.width, words,
                  THEME_INK);
    advance(pen, font_line_height(face) + pass_pixels(pen->pass, 2));
}

/* Puts `pen->value` beside the name, and empties it. */
static void put_row(column *pen, const char *name)
{
    font *face = pen->pass->scene->fonts.small;
    int indent = pass_pixels(pen->pass, NAME_WIDTH),
        most = VALUE_LINE_LIMIT * font_line_height(face);
    rectangle room = pen->room;
    rectangle beside = {room.x + indent, room.y, room.width - indent,
                        room.height < most ? room.height : most};
    int used =
        font_draw_wrapped(face, pen->pass->image, beside, text_string(&pen->value), THEME_INK);
    if (used)
        font_draw(face, pen->pass->image, room.x, room.y, indent, name, THEME_FAINT_INK);
    advance(pen, used);
    free(pen->value.bytes);
    pen->value = (text){0};
}

static void add_word_if(column *pen, bool holds, const char *word)
{
    if (holds)
        text_printf(&pen->value, "%s%s", pen->value.size ? ", " : "", word);
}

static void put_block(column *pen, nav_cell cell)
{
    const nav_world *world = pen->pass->world;
    nav_block_def block = replay_block(world, nav_world_block_at(world, cell));
    put_heading(pen, block.name);
    text_printf(&pen->value, "%d, %d, %d", cell.x, cell.y, cell.z);
    put_row(pen, "at");
    for (const char *letter = block.state; letter && *letter; letter++)
        text_append(&pen->value, *letter == ',' ? " " : letter, 1);
    put_row(pen, "state");
    double top = 0;
    for (uint32_t i = 0; i < block.box_count; i++)
        top = fmax(top, block.boxes[i].max.y);
    if (block.box_count)
        text_printf(&pen->value, "%u box%s, %g high", block.box_count,
                    block.box_count > 1 ? "es" : "", top);
    add_word_if(pen, block.box_count == 0, "none");
    put_row(pen, "collision");
    add_word_if(pen, block.traits & NAV_BLOCK_WATER, "water");
    add_word_if(pen, block.traits & NAV_BLOCK_FALLING, "falling");
    add_word_if(pen, block.traits & NAV_BLOCK_LIFT, "carries up");
    add_word_if(pen, block.traits & NAV_BLOCK_WHIRLPOOL, "drags down");
    add_word_if(pen, block.traits & NAV_BLOCK_SCAFFOLDING, "solid only from above");
    add_word_if(pen, block.traits & NAV_BLOCK_CLIMBABLE, "climbable");
    add_word_if(pen, block.traits & NAV_BLOCK_HATCH, "climbable over a ladder");
    add_word_if(pen, block.traits & (NAV_BLOCK_HARMS_INSIDE | NAV_BLOCK_HARMS_ON_TOP), "harmful");
    add_word_if(pen,
                block.traits &
                    (NAV_BLOCK_WEB | NAV_BLOCK_SLOWING | NAV_BLOCK_BUSH | NAV_BLOCK_POWDER_SNOW),
                "slowing");
    add_word_if(pen, block.traits & (NAV_BLOCK_BOUNCY | NAV_BLOCK_BED), "bouncy");
    add_word_if(pen, block.traits & (NAV_BLOCK_SOFT | NAV_BLOCK_BED), "softens a fall");
    add_word_if(pen, block.traits & NAV_BLOCK_SPIKE, "worsens a fall");
    put_row(pen, "traits");
}

static void put_grid_cell(column *pen, const nav_grid_def *grid, nav_cell cell)
{
    uint8_t letter = grid->cells[(size_t)cell.z * (size_t)grid->columns + (size_t)cell.x];
    put_heading(pen, grid->costs[letter] == 0 ? "wall" : "open cell");
    text_printf(&pen->value, "column %d, row %d", cell.x, cell.z);
    put_row(pen, "at");
    text_printf(&pen->value, "%c", letter);
    put_row(pen, "terrain");
    if (grid->costs[letter] != 0)
        text_printf(&pen->value, "%g×", grid->costs[letter]);
    put_row(pen, "cost");
}

static void put_controls(column *pen, const nav_controls *controls)
{
    explain_keys(controls, &pen->value);
    add_word_if(pen, controls->carried, "carried");
    add_word_if(pen, pen->value.size == 0 && !pen->pass->recording->observed, "none");
    if (controls->pitch != 0)
        text_printf(&pen->value, "%slooks %.0f° %s", pen->value.size ? "; " : "",
                    fabs(controls->pitch), controls->pitch > 0 ? "down" : "up");
    put_row(pen, "controls");
    if (controls->action.kind)
        explain_action(pen->pass->recording, &controls->action, &pen->value);
    put_row(pen, "hands");
}

static void put_body(column *pen, const replay_actor *who, const nav_body *body)
{
    add_word_if(pen, body->grounded, "grounded");
    add_word_if(pen, body->climbing, "climbing");
    add_word_if(pen, body->wet, "in water");
    add_word_if(pen, body->webbed, "webbed");
    add_word_if(pen, pen->value.size == 0, "in the air");
    add_word_if(pen, body->sprinting, "sprinting");
    add_word_if(pen, body->bumped, "bumped");
    put_row(pen, "body");
    if (nav_world_kind_of(pen->pass->world) == NAV_WORLD_BLOCKS)
        explain_condition(who, body, true, &pen->value);
    put_row(pen, "condition");
}

static void put_agent_state(column *pen, const replay_actor *who, const replay_state *state)
{
    const render_pass *pass = pen->pass;
    const nav_agent_state *agent = &state->agent;
    text_add(&pen->value, nav_status_name(agent->status));
    put_row(pen, "status");
    if (!pass->recording->observed) {
        const replay_goal *goal =
            replay_goal_at(pass->recording, pass->view->agent, pass->view->tick);
        if (goal)
            explain_goal(pass->recording, goal, &pen->value);
        put_row(pen, "goal");
        text_add(&pen->value, nav_move_name(agent->move));
        put_row(pen, "move");
        text_printf(&pen->value, "%u; recoveries %u", agent->repaths, agent->recoveries);
        put_row(pen, "repaths");
    }
    put_controls(pen, &agent->controls);
    put_body(pen, who, &state->body);
}

static void put_speed_plot(column *pen)
{
    const render_pass *pass = pen->pass;
    const history *past = &pass->scene->past;
    size_t last = past->samples.count - 1, now = pass->view->tick / past->stride;
    char *heading =
        text_format("speed %.2f, of at most %.2f", past->samples.items[now].speed, past->top_speed);
    put_heading(pen, heading);
    free(heading);
    rectangle plot = pen->room;
    plot.height = pass_pixels(pass, PLOT_HEIGHT);
    advance(pen, plot.height);
    if (pen->room.height < 0)
        return;

    /* A window of time that keeps the present in its middle, as far as the ends allow. */
    size_t length =
        (size_t)fmin(ceil(PLOT_SECONDS * pass->recording->tick_rate / past->stride), (double)last);
    size_t first = now < length / 2 ? 0 : now - length / 2;
    first = first + length > last ? last - length : first;
    double step = plot.width / fmax((double)length, 1), unit = pass->view->ui_scale;
    double rise = (plot.height - 8 * unit) / fmax(past->top_speed, 1e-3);
    double floor = plot.y + plot.height - 3 * unit;
    canvas_fill(pass->image, plot, THEME_INSET, 1);
    for (size_t i = 0; i < length; i++) {
        const history_sample *sample = &past->samples.items[first + i];
        raster_line(pass->image,
                    screen_overlay(plot.x + (double)i * step, floor - sample[0].speed * rise),
                    screen_overlay(plot.x + (double)(i + 1) * step, floor - sample[1].speed * rise),
                    &(stroke){first + i < now ? HUE_SKY : HUE_BLUE, 1.5 * unit, 1, 1, 0});
    }
    canvas_fill(pass->image,
                (rectangle){plot.x + (int)((double)(now - first) * step), plot.y,
                            pass_pixels(pass, 1), plot.height},
                HUE_WHITE, 1);
}

/* The latest first, for as many as there is room. */
static void put_events(column *pen)
{
    const render_pass *pass = pen->pass;
    const replay *recording = pass->recording;
    bool has_heading = false;
    for (size_t i = recording->events.count; i-- > 0 && pen->room.height > 0;) {
        const replay_event *event = &recording->events.items[i];
        if (event->tick > pass->view->tick ||
            (event->actor != pass->view->agent && event->actor != REPLAY_NO_ACTOR))
            continue;
        if (!has_heading)
            put_heading(pen, "latest events");
        has_heading = true;
        char *time = text_format("%.2f s", event->tick / recording->tick_rate);
        explain_event(recording, event, &pen->value);
        put_row(pen, time);
        free(time);
    }
}

static void put_actor(column *pen, int32_t actor)
{
    const replay_actor *who = &pen->pass->recording->actors.items[actor];
    const replay_state *state = &pen->pass->states[actor];
    char *heading = text_format("%s %s", replay_actor_kind_name(who->kind), who->id);
    put_heading(pen, heading);
    free(heading);
    nav_vec3 at = state->body.position;
    text_printf(&pen->value, "%.2f, %.2f, %.2f", at.x, at.y, at.z);
    add_word_if(pen, state->absent, "absent");
    put_row(pen, "at");
    if (who->kind == REPLAY_ACTOR_AGENT)
        put_agent_state(pen, who, state);
    put_speed_plot(pen);
}

void sidebar_draw(const render_pass *pass)
{
    const view *seen = pass->view;
    canvas_clip(pass->image, pass->panels.sidebar);
    canvas_fill(pass->image, pass->panels.sidebar, THEME_PANEL, 1);
    column pen = {.pass = pass,
                  .room = rectangle_inset(pass->panels.sidebar, pass_pixels(pass, 12))};
    advance(&pen, -pass_pixels(pass, 16));
    const nav_grid_def *grid = nav_world_grid(pass->world);
    if (seen->has_cell && grid)
        put_grid_cell(&pen, grid, seen->cell);
    else if (seen->has_cell)
        put_block(&pen, seen->cell);
    if (seen->agent != REPLAY_NO_ACTOR)
        put_actor(&pen, seen->agent);
    put_events(&pen);
    canvas_unclip(pass->image);
}
