// A finding's scenario, set up apart from Wayproof. On purpose, nothing in this folder uses the
// adapters' code.
'use strict'

const { Vec3 } = require('vec3')
const { Health, harmAt } = require('./harm')
const { join } = require('./player')
const { Server } = require('./server')

const FALL_LIMIT = 8
const RESTING_SPEED = -0.0784 // a tick's gravity
const WALKING_SPEED = 4.317
const KINDS_OF_WHOLE_RUNS = ['stranded', 'invariant', 'false_arrival', 'deadlock', 'nondeterministic']
const USUAL_DISTANCES = { to: 0.5, to_nearest: 2.5, to_entity: 3, follow: 3 }

/** @typedef {{ends: () => Vec3[], distance: number, wait?: number}} Goal `wait` is in seconds */

/** @type {unknown} */
let thrown
process.on('unhandledRejection', error => { thrown = error })

class Trip {
  /**
   * Builds the world, and puts a bot at the start. Make a Clock first.
   * @param {any} scenario
   * @param {Vec3} shift by which everything is moved
   */
  constructor ({ world, check, agents, entities = [], events = [] }, shift) {
    const isWhole = KINDS_OF_WHOLE_RUNS.includes(check.kind)
    const player = this.player = isWhole ? agents[0] : { ...check, at: check.from, goals: [{ to: check.to }] }
    this.shift = shift
    this.server = new Server(player.inventory ?? {}, (player.latency ?? 0) * 1000)
    /** @type {any[]} those to come. A check of one trip makes all of its edits first */
    this.events = isWhole ? events.map((/** @type {object} */ event) => ({ ...event })) : []
    for (const { fill = [] } of [world, ...isWhole ? [] : events]) this.fill(fill)

    /** @type {{id: string, at: Vec3, way: Vec3[], speed: number}[]} one with a path patrols it, in straight lines */
    this.entities = entities.map((/** @type {any} */ { id, at, path = [], speed = WALKING_SPEED }) => {
      const there = path.map((/** @type {number[]} */ point) => this.place(point))
      const back = [this.place(at), ...there].reverse().slice(1)
      return { id, at: this.place(at), way: [...there, ...back], speed }
    })
    /** @type {Goal[]} */
    this.goals = player.goals.map((/** @type {any} */ goal) => this.goalOf(goal))
    if (player.start_time) this.goals.unshift(this.goalOf({ wait: player.start_time }))
    this.depths = this.server.lowest - FALL_LIMIT
    this.health = new Health(player.health ?? 20)
    this.seconds = 0
    this.bot = join(this.server, this.place(player.at), { ...player.effects, jump_boost: player.jump_boost })
    thrown = undefined
  }

  /**
   * Lets the bot feel where it is. It is held there until the library has had its first look.
   * @type {(clock: import('./player').Clock, milliseconds: number) => Promise<void>}
   */
  async settle (clock, milliseconds) {
    await clock.pass(100 + milliseconds)
    this.putAtStart()
    this.bot.prependOnceListener('physicsTick', () => this.putAtStart())
  }

  putAtStart () {
    const { server, bot } = this
    server.teleport(bot, this.place(this.player.at))
    bot.entity.onGround = server.supportOf(bot.entity.position) !== undefined
    bot.entity.velocity.y = bot.entity.onGround ? RESTING_SPEED : 0
  }

  /** @type {(point: number[]) => Vec3} */
  place ([x, y, z]) {
    return new Vec3(x, y, z).plus(this.shift)
  }

  /** @param {import('./server').Fill[]} fills */
  fill (fills) {
    for (const fill of fills) this.server.fill(fill, point => this.place(point))
  }

  /** @type {(goal: any) => Goal} */
  goalOf (goal) {
    const [, usual] = Object.entries(USUAL_DISTANCES).find(([key]) => key in goal) ?? ['', 0]
    const quarry = this.entities.find(({ id }) => id === (goal.to_entity ?? goal.follow))
    const places = (goal.to ? [goal.to] : goal.to_nearest ?? []).map((/** @type {number[]} */ point) => this.place(point))
    return { ends: () => quarry ? [quarry.at] : places, distance: goal.distance ?? goal.attack_range ?? usual, wait: goal.wait }
  }

  /** @param {any} event */
  apply ({ fill = [], teleport, to }) {
    this.fill(fill)
    const entity = this.entities.find(({ id }) => id === teleport)
    if (entity) entity.at = this.place(to)
    if (teleport && teleport === this.player.id) {
      this.server.teleport(this.bot, this.place(to))
      this.health.peak = -Infinity
    }
  }

  /** Call it after each tick. It returns what has gone wrong for good, if anything has. */
  tick () {
    const { server, bot: { entity, controlState } } = this
    this.seconds += 0.05
    for (const event of this.events.filter(({ time = 0, isDone }) => time <= this.seconds && !isDone)) {
      const isEntered = [event.enters ?? []].flat().some(({ min, max }) =>
        entity.position.max(this.place(min)).min(this.place(max)).equals(entity.position))
      if (!event.enters || isEntered) event.due ??= this.seconds + (event.delay ?? 0)
      event.isDone = event.due <= this.seconds
      if (event.isDone) this.apply(event)
    }
    for (const each of this.entities.filter(({ way }) => way.length > 0)) {
      const ahead = each.way[0].minus(each.at)
      if (ahead.norm() > each.speed / 20) each.at = each.at.plus(ahead.unit().scaled(each.speed / 20))
      else each.way.push(each.at = each.way.splice(0, 1)[0])
    }

    const harm = !this.player.invulnerable &&
      (harmAt(server, entity.position, entity.onGround && !controlState.sneak) ?? this.health.tick(server, entity))
    if (thrown) return `throws ${thrown}`
    if (harm) return `is harmed by ${harm}`
    if (server.spilt) return `lets ${server.spilt} loose`
    return entity.position.y < this.depths ? 'falls off' : undefined
  }

  /** @type {(ends: Vec3[], distance: number, slack: number) => boolean} the slack is level */
  isWithin (ends, distance, slack) {
    const { position, onGround, isInWater } = this.bot.entity
    const isHeld = onGround || isInWater || this.server.isClimbable(position)
    return isHeld && ends.some(end => Math.hypot(Math.max(position.xzDistanceTo(end) - slack, 0), position.y - end.y) <= distance)
  }

  where () {
    return String(this.bot.entity.position.minus(this.shift).toArray().map((/** @type {number} */ n) => n.toFixed(2)))
  }
}

module.exports = { Trip }
